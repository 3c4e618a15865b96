//! What goes with a collider: its visual mesh, its names and its paths.

use std::fs;

use bolt_cook::{Batch, CookOptions, ImportOptions, Mode, OutputFormat, Weight, cook_file, import};

use crate::files::{Folder, OBJ, assert_fails};

fn one_hull() -> CookOptions {
    CookOptions::default().with_mode(Mode::Hull)
}

fn cooked_text(input: &str, output: &str, options: &CookOptions) -> String {
    let folder = Folder::with(&[(input, OBJ)]);
    cook_file(folder.at(input), folder.at(output), options).unwrap();
    fs::read_to_string(folder.at(output)).unwrap()
}

#[test]
fn the_visual_has_a_part_for_each_material_and_leaves_no_file_behind() {
    let faces = OBJ
        .replace("f 1 3 2", "usemtl red\nf 1 3 2\nusemtl none")
        .replace("f 2", "usemtl red\nf 2");
    let folder = Folder::with(&[
        ("a.obj", &format!("mtllib a.mtl\n{faces}")),
        ("a.mtl", "newmtl red\nKd 1 0 0"),
    ]);
    let cook = |options| cook_file(folder.at("a.obj"), folder.at("b.urdf"), &options).unwrap();
    cook(one_hull().with_visual(true));
    assert_eq!(
        folder.list("b_urdf"),
        ["b_hull_0.obj", "b_visual.mtl", "b_visual_0.obj", "b_visual_1.obj"]
    );
    let area =
        |part| import(folder.at(part), &ImportOptions::default()).unwrap().model().unwrap().area();
    assert!(
        (area("b_urdf/b_visual_0.obj") + area("b_urdf/b_visual_1.obj") - area("a.obj")).abs()
            < 1e-5
    );
    let urdf = fs::read_to_string(folder.at("b.urdf")).unwrap();
    assert!(urdf.contains(r#"rgba="1.0 0.0 0.0 1.0""#) && urdf.matches("hull_0.obj").count() == 1);

    fs::write(folder.at("b_urdf/own_visual.obj"), OBJ).unwrap();
    cook(one_hull().with_mesh_format(OutputFormat::Stl));
    assert_eq!(folder.list("b_urdf"), ["b_hull_0.stl", "own_visual.obj"]);
    assert_eq!(area("b_urdf/b_hull_0.stl"), area("a.obj"));
}

#[test]
fn no_name_is_a_reserved_one() {
    assert!(
        cooked_text("__x__.obj", "a.sdf", &one_hull()).contains(r#"<model name="__x___model">"#)
    );
    let named = |name| cooked_text("a.obj", "a.xml", &one_hull().with_name(name));
    assert!(named("world").contains(r#"<body name="world_model">"#));
    assert!(named("<mug>").contains(r#"<freejoint name="&lt;mug&gt;_joint"/>"#));
}

#[test]
fn a_folder_gives_equal_stems_distinct_names_and_counts_what_it_passes_over() {
    let models =
        ["bowl/model.obj", "bowl_model.obj", "cup.obj", "mug/Model.obj", "mug/Model.ply.obj"];
    let files = Vec::from_iter(models.iter().chain(&["a.fbx", "r.urdf"]).map(|&name| (name, OBJ)));
    let (folder, options) = (Folder::with(&files), one_hull().with_base_uri("package://kit/"));
    let batch = Batch::new(folder.at(""), folder.at("out"), OutputFormat::Urdf, &options).unwrap();
    assert!(batch.passed_over().map(|(_, format)| format).eq(["FBX", "URDF"]));
    let texts = batch
        .run(|_| {})
        .into_iter()
        .map(|it| fs::read_to_string(&it.result.unwrap().unwrap().files[0]));
    let texts = Vec::from_iter(texts.map(Result::unwrap));
    let names = texts.iter().map(|text| text.split('"').nth(3).unwrap());
    assert_eq!(Vec::from_iter(names), ["1_model", "2_bowl_model", "cup", "mug_Model", "Model.ply"]);
    assert!(texts[3].contains("package://kit/mug/Model_urdf/mug_Model_hull_0.obj"));
    let named =
        Batch::new(folder.at(""), folder.at("out"), OutputFormat::Urdf, &options.with_name("a"));
    assert_fails(named, "is for one model");
}

#[test]
fn options_about_mesh_files_need_a_format_that_has_them() {
    let folder = Folder::with(&[("a.obj", OBJ)]);
    let cook = |output, options| cook_file(folder.at("a.obj"), folder.at(output), &options);
    assert_fails(cook("a.xml", one_hull().with_base_uri("package://kit")), "for .urdf and .sdf");
    assert_fails(
        cook("a.sdf", one_hull().with_mesh_format(OutputFormat::Glb)),
        "must be obj or stl",
    );
}

#[test]
fn an_absurd_mass_gets_a_hint_about_units() {
    let folder = Folder::with(&[("a.obj", OBJ)]);
    let notes = |scale, weight| {
        let options =
            one_hull().with_import(ImportOptions::default().with_scale(scale)).with_weight(weight);
        cook_file(folder.at("a.obj"), folder.at("a.xml"), &options).unwrap().notes.concat()
    };
    assert!(notes(1.0, Weight::Density(7800.0)).contains("11700 kg; if its units are millimeters"));
    assert!(notes(1e-4, Weight::Density(1000.0)).contains("check `--scale`"));
    assert_eq!(notes(0.01, Weight::Density(7800.0)) + &notes(1.0, Weight::Mass(9000.0)), "");
}
