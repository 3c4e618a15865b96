//! Whole robots.

use std::fs;
use std::ops::ControlFlow::{Break, Continue};

use bolt_cook::{
    CookOptions, ImportOptions, Mode, Weight, cook_file, cook_file_with_progress, cook_robot,
    import, link_shapes,
};
use bolt_mesh::Shape;

use crate::files::{Folder, OBJ, assert_fails};

const ROBOT: &str = r#"<?xml version="1.0"?>
<!-- as it was -->
<robot name="r">
  <link name="base">
    <inertial><mass value='2.50'/></inertial>
    <visual><geometry><mesh filename="package://kit/looks/a.obj" scale="2 2 2"/></geometry></visual>
    <collision name="c"><origin xyz="0 0 1"/><geometry><mesh filename="package://kit/two.obj" scale="2 -1 1"/></geometry></collision>
    <collision><geometry><box size="1 1 1"/></geometry></collision>
  </link>
  <link name="arm">
    <visual><origin rpy="0 1 0"/><geometry><mesh filename="../looks/a.obj"/></geometry></visual>
  </link>
  <joint name="j" type="continuous"><parent link="base"/><child link="arm"/><drake:note/></joint>
</robot>
"#;

fn kit() -> Folder {
    let second = "v 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 0 1\nf 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n";
    Folder::with(&[
        ("kit/urdf/r.urdf", ROBOT),
        ("kit/two.obj", &format!("{OBJ}{second}")),
        ("kit/looks/a.obj", &format!("mtllib a.mtl\n{OBJ}")),
        ("kit/looks/a.mtl", "newmtl a\nmap_Kd ../images/a.png\nmap_Ks ../private.txt"),
        ("kit/images/a.png", ""),
        ("kit/private.txt", ""),
    ])
}

#[test]
fn only_the_meshes_of_a_robot_change_and_its_output_stands_alone() {
    let (folder, options) = (kit(), CookOptions::default());
    let open =
        |name| import(folder.at(name), &ImportOptions::default()).unwrap().into_model().unwrap();
    let report =
        cook_robot(folder.at("kit/urdf/r.urdf"), folder.at("out/r.urdf"), &options, |_| {
            Continue(())
        })
        .unwrap();
    assert!(
        report
            .meshes
            .iter()
            .map(|mesh| (&*mesh.links[0], mesh.hulls))
            .eq([("base", 2), ("arm", 1)])
    );

    let old = r#"<collision name="c"><origin xyz="0 0 1"/><geometry><mesh filename="package://kit/two.obj" scale="2 -1 1"/></geometry></collision>"#;
    let hull = |at| {
        let named = old.replace("\"c\"", &format!("\"c_hull_{at}\""));
        named.replace(
            r#"package://kit/two.obj" scale="2 -1 1"#,
            &format!("r_urdf/two_hull_{at}.obj"),
        )
    };
    let added = r#"<collision><origin rpy="0 1 0"/><geometry><mesh filename="r_urdf/a_hull_0.obj"/></geometry></collision>"#;
    let expected = ROBOT
        .replace(old, &[0, 1].map(hull).join("\n    "))
        .replace("</visual>\n  </link>", &format!("</visual>\n    {added}\n  </link>"))
        .replace("package://kit/looks", "r_urdf/visual/looks")
        .replace("../looks", "r_urdf/visual/looks");
    assert_eq!(fs::read_to_string(folder.at("out/r.urdf")).unwrap(), expected);
    assert_eq!(folder.list("out/r_urdf/visual"), ["images", "looks"]);
    assert_eq!(folder.list("out/r_urdf/visual/looks"), ["a.mtl", "a.obj"]);

    let before = open("kit/urdf/r.urdf");
    fs::remove_dir_all(folder.at("kit")).unwrap();
    let after = open("out/r.urdf");
    assert!((after.area() - before.area()).abs() < 1e-3);
    assert!((after.bounds().min() - before.bounds().min()).norm() < 1e-4);
}

#[test]
fn a_missing_mesh_names_its_link_and_nothing_is_written() {
    for (mesh, link) in
        [("kit/two.obj", "line 7: link \"base\""), ("kit/looks/a.obj", "link \"arm\"")]
    {
        let folder = kit();
        fs::remove_file(folder.at(mesh)).unwrap();
        let cooked = cook_robot(
            folder.at("kit/urdf/r.urdf"),
            folder.at("out/r.urdf"),
            &CookOptions::default(),
            |_| Continue(()),
        );
        assert_fails(cooked, link);
        assert_eq!(folder.list(""), ["kit"]);
    }
}

#[test]
fn a_job_that_is_stopped_writes_nothing_in_any_mode() {
    let folder = kit();
    for mode in [Mode::Hull, Mode::Decompose, Mode::TriMesh] {
        let (options, output) = (CookOptions::default().with_mode(mode), folder.at("r.urdf"));
        assert!(
            cook_robot(folder.at("kit/urdf/r.urdf"), &output, &options, |_| Break(())).is_err()
        );
        assert!(
            cook_file_with_progress(folder.at("kit/two.obj"), &output, &options, |_| Break(()))
                .is_err()
        );
        assert_eq!(folder.list(""), ["kit"]);
    }
}

#[test]
fn what_would_change_a_robot_or_copy_a_stray_file_is_refused() {
    let (folder, options) = (kit(), CookOptions::default());
    let (input, output) = (folder.at("kit/urdf/r.urdf"), folder.at("r.urdf"));
    let cook = |options: CookOptions| cook_robot(&input, &output, &options, |_| Continue(()));
    assert_fails(cook(options.clone().with_weight(Weight::Mass(1.0))), "keeps its own inertias");
    assert_fails(
        cook(options.clone().with_import(ImportOptions::default().with_scale(2.0))),
        "cannot be scaled",
    );
    assert_fails(cook_robot(&input, &input, &options, |_| Continue(())), "never written over");
    assert_fails(cook_file(&input, &output, &options), "`cook_robot`");
    fs::write(&input, ROBOT.replace("kit/looks/a.obj", "kit/private.txt")).unwrap();
    assert_fails(cook(options), "no mesh or image");
}

#[test]
fn a_robots_links_come_as_shapes_in_their_own_frames() {
    let folder = kit();
    let file = import(folder.at("kit/urdf/r.urdf"), &ImportOptions::default()).unwrap();
    let shapes =
        |mode| link_shapes(file.robot().unwrap(), &CookOptions::default().with_mode(mode)).unwrap();
    let hulls = shapes(Mode::Decompose);
    assert!(hulls.iter().map(|it| (&*it.link, it.pose.translation.z)).eq([
        ("base", 1.0),
        ("base", 0.0),
        ("arm", 0.0)
    ]));
    assert!(matches!(&hulls[0].shape, Shape::Composite(it) if it.children().len() == 2));
    assert!(
        matches!(&shapes(Mode::TriMesh)[0].shape, Shape::TriMesh(it) if it.triangle_count() == 8)
    );
}

#[test]
fn an_empty_mesh_is_left_out_with_a_note() {
    for empty in
        [format!("{:80}", "solid a"), format!("{:80}\0\0\0\0", ""), "solid\nendsolid".into()]
    {
        let folder = kit();
        fs::write(folder.at("kit/two.stl"), empty).unwrap();
        fs::write(folder.at("kit/urdf/r.urdf"), ROBOT.replace("two.obj", "two.stl")).unwrap();
        let (input, output) = (folder.at("kit/urdf/r.urdf"), folder.at("r.urdf"));
        let report = cook_robot(input, &output, &CookOptions::default(), |_| Continue(())).unwrap();
        assert!(report.notes[0].contains("\"two.stl\" is empty"));
        assert!(!fs::read_to_string(output).unwrap().contains("two"));
    }
}
