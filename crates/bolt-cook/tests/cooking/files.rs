//! One file into another.

use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use bolt_cook::{
    CookOptions, FileError, ImportOptions, Inertia, Limits, MassMode, Mode, cook_file,
    cook_file_with_progress, import,
};
use tempfile::TempDir;

/// A tetrahedron with a volume of 1.5.
pub const OBJ: &str = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T, FileError>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

pub struct Folder(TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.at(name).parent().unwrap()).unwrap();
            fs::write(folder.at(name), text).unwrap();
        }
        folder
    }

    pub fn at(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn list(&self, name: &str) -> Vec<String> {
        let names = fs::read_dir(self.at(name)).unwrap().map(|it| it.unwrap().file_name());
        let mut names = Vec::from_iter(names.map(|it| it.into_string().unwrap()));
        names.sort();
        names
    }
}

fn in_mode(mode: Mode) -> CookOptions {
    CookOptions::default().with_mode(mode)
}

#[test]
fn what_is_written_reads_back_as_the_same_solid() {
    let folder = Folder::with(&[("a.obj", OBJ)]);
    for name in ["b.blth", "b.rbxm", "b.rbxmx", "b.OBJ", "new/b.glb"] {
        let report =
            cook_file(folder.at("a.obj"), folder.at(name), &CookOptions::default()).unwrap();
        assert_eq!(
            (report.hulls, report.vertices, report.inertia),
            (1, 4, Inertia::Model(MassMode::Exact))
        );
        assert!((report.mass.mass() - 1500.0).abs() < 1e-2);
        let cooked = import(folder.at(name), &ImportOptions::default()).unwrap();
        assert!((cooked.model().unwrap().volume().unwrap() - 1.5).abs() < 1e-5, "{name}");
    }
}

#[test]
fn an_inside_out_model_cooks_as_the_clean_one() {
    let faces = "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n";
    let inverted = OBJ[..OBJ.find('f').unwrap()].to_owned() + faces;
    for mode in [Mode::Hull, Mode::Decompose, Mode::TriMesh] {
        let [clean, inverted] = [OBJ, &inverted].map(|text| {
            let folder = Folder::with(&[("a.obj", text)]);
            cook_file(folder.at("a.obj"), folder.at("b.obj"), &in_mode(mode)).unwrap();
            fs::read_to_string(folder.at("b.obj")).unwrap()
        });
        assert_eq!(clean, inverted, "{mode:?}");
    }
}

#[test]
fn a_failure_writes_nothing() {
    let folder = Folder::with(&[("a.obj", OBJ), ("b.urdf", "old"), ("b_urdf", "in the way")]);
    let cook = |output, mode| cook_file(folder.at("a.obj"), folder.at(output), &in_mode(mode));
    for output in ["b.blth", "b.rbxm", "b.rbxmx", "b.xml"] {
        assert_fails(cook(output, Mode::TriMesh), "can only hold hulls");
    }
    assert_fails(cook("b.fbx", Mode::Hull), "\"fbx\" is no output format");
    assert_fails(cook("./a.obj", Mode::Hull), "never written over");
    assert_fails(cook("new/../a.obj", Mode::Hull), "never written over");
    assert_fails(cook("b.urdf", Mode::Hull), "cannot write it");
    let (input, stop) = (folder.at("a.obj"), |_| ControlFlow::Break(()));
    let stopped = cook_file_with_progress(input, folder.at("b.glb"), &CookOptions::default(), stop);
    assert_fails(stopped, "cancelled");
    assert_eq!(folder.list("."), ["a.obj", "b.urdf", "b_urdf"]);
    assert_eq!(fs::read_to_string(folder.at("b.urdf")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.at("a.obj")).unwrap(), OBJ);
}

#[test]
fn meshes_replace_those_of_an_earlier_output_but_never_an_input() {
    let meshes = ["b_sdf/b_hull_0.obj", "b_sdf/b_hull_1.obj"];
    let folder = Folder::with(&[("a.obj", OBJ), (meshes[0], OBJ), (meshes[1], OBJ)]);
    let cook = |input| cook_file(folder.at(input), folder.at("b.sdf"), &CookOptions::default());
    assert_fails(cook(meshes[0]), "never written over");
    assert_eq!(cook("a.obj").unwrap().files, ["b.sdf", meshes[0]].map(|it| folder.at(it)));
    assert_eq!(folder.list("b_sdf"), ["b_hull_0.obj"]);
}

#[test]
fn a_rerun_clears_what_a_killed_run_left_but_not_what_a_live_one_holds() {
    let left = [".bolt-dead01", ".bolt-dead01-0", ".bolt-gone02-7"];
    let kept = [".bolt-live03", ".bolt-live03-0", ".bolt-notes.txt", "a.obj"];
    let folder = Folder::with(&Vec::from_iter(left.iter().chain(&kept).map(|&name| (name, OBJ))));
    let lock = fs::File::open(folder.at(kept[0])).unwrap();
    lock.lock().unwrap();
    cook_file(folder.at("a.obj"), folder.at("b.blth"), &CookOptions::default()).unwrap();
    assert_eq!(folder.list("."), [&kept[..], &["b.blth"]].concat());
}

#[test]
fn work_past_the_memory_limit_is_refused() {
    let folder = Folder::with(&[("a.obj", &(OBJ.to_owned() + &"f 1 2 3\n".repeat(10_000)))]);
    let limited =
        ImportOptions::default().with_limits(Limits::default().with_memory_bytes(1 << 20));
    let model = import(folder.at("a.obj"), &limited).unwrap().into_model().unwrap();
    assert_fails(model.check_memory(limited.limits()), "`memory_bytes`");
    let options = CookOptions::default().with_import(limited);
    assert_fails(cook_file(folder.at("a.obj"), folder.at("b.blth"), &options), "`memory_bytes`");
}
