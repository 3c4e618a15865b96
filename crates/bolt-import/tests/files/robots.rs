//! URDF's links, joints and meshes.

use std::sync::Arc;

use bolt_import::{ImportOptions, Limits, LinkGeometry, import};

use crate::samples::*;

fn link(name: &str, content: &str) -> String {
    format!("<link name='{name}'>{content}</link>\n")
}

fn collision(origin: &str, shape: &str) -> String {
    format!("<collision><origin {origin}/><geometry><{shape}/></geometry></collision>")
}

fn joint(parent: &str, child: &str, origin: &str) -> String {
    format!(
        "<joint name='j'><parent link='{parent}'/><child link='{child}'/><origin {origin}/></joint>\n"
    )
}

fn robot(elements: &[String]) -> String {
    format!("<robot name='r'>\n{}</robot>", elements.concat())
}

fn with_mesh(filename: &str) -> String {
    robot(&[link("arm", &collision("", &format!("mesh filename='{filename}'")))])
}

#[test]
fn joints_and_origins_place_the_shapes_at_the_zero_pose() {
    let text = robot(&[
        link("tip", &collision("xyz='1 0 0'", "cylinder radius='0.5' length='4'")),
        link("base", ""),
        link("arm", ""),
        // A roll and then a yaw take X to Y, and Z to X.
        joint("arm", "tip", "rpy='1.5707963 0 1.5707963'"),
        joint("base", "arm", "xyz='0 0 10'"),
    ]);
    let file = bolt_import::import_bytes(text.as_bytes(), &ImportOptions::default()).unwrap();
    let parents = Vec::from_iter(file.robot().unwrap().links().iter().map(|link| link.parent));
    assert_eq!(parents, [Some(2), None, Some(1)]);
    let bounds = file.model().unwrap().bounds();
    assert!((bounds.center() - bolt_core::Point::new(0.0, 1.0, 10.0)).norm() < 0.01);
    assert!((bounds.size() - bolt_core::Vector::new(4.0, 1.0, 1.0)).norm() < 0.02);
}

#[test]
fn a_mesh_takes_its_scale_and_is_shared_and_visuals_count_only_alone() {
    let mesh = collision("xyz='0 0 1'", "mesh filename='a.dae' scale='2 -1 1'");
    let visual = |it: &str| it.replace("collision", "visual");
    let unread = visual(&collision("", "mesh filename='gone.dae'"));
    let text =
        robot(&[link("a", &(unread + &mesh)), link("b", &visual(&mesh)), joint("a", "b", "")]);
    let folder = folder(&[
        ("r.urdf", text.as_bytes()),
        ("a.dae", collada().replace("Z_UP", "Y_UP").as_bytes()),
    ]);
    let file = import(folder.path().join("r.urdf"), &ImportOptions::default()).unwrap();
    assert_spans(file.model().unwrap(), [0.0, -2.0, 1.0], [3.0, 0.0, 4.0]);
    assert_eq!((signed_volume(file.model().unwrap()), file.sources().len()), (6.0, 2));
    assert!(file.notes()[0].contains("Y is up were not turned"));
    assert!(file.notes()[1].contains("took their visuals: \"b\""));
    let [a, b] = [0, 1].map(|at| &file.robot().unwrap().links()[at].parts[0].geometry);
    assert!(matches!((a, b), (LinkGeometry::Mesh(a), LinkGeometry::Mesh(b)) if Arc::ptr_eq(a, b)));

    let limited = ImportOptions::default().with_limits(Limits::default().with_triangles(7));
    assert_fails(import(folder.path().join("r.urdf"), &limited), "`triangles` of 7");
}

#[test]
fn a_package_is_found_beside_or_above_the_file_or_where_it_is_said_to_be() {
    let find = |filename: &str, mesh: &str, package: Option<&str>| {
        let folder = folder(&[
            ("ws/kit/urdf/r.urdf", with_mesh(filename).as_bytes()),
            (mesh, OBJ.as_bytes()),
        ]);
        let options = package.iter().fold(ImportOptions::default(), |all, it| {
            all.with_package("kit", folder.path().join(it))
        });
        import(folder.path().join("ws/kit/urdf/r.urdf"), &options).map(|file| file.notes().len())
    };
    for mesh in ["ws/kit/m/a b.obj", "ws/kit/urdf/kit/m/a b.obj", "kit/m/a b.obj"] {
        assert_eq!(find("package://kit/m/a b.obj", mesh, None), Ok(0));
    }
    assert_eq!(find("package:///kit/m/a%20b.obj", "far/m/a b.obj", Some("far")), Ok(0));
    assert_eq!(find("..\\m\\a.obj", "ws/kit/m/a.obj", None), Ok(0));
    assert_eq!(find("package://renamed/m/a.obj", "ws/kit/m/a.obj", None), Ok(1));
    for cause in [
        "line 2: link \"arm\"",
        "package://kit/m/a.obj",
        "urdf and each folder above",
        "--package kit=DIR",
    ] {
        assert_fails(find("package://kit/m/a.obj", "far/m/a.obj", None), cause);
    }
    assert_fails(find("package://kit/m/a.obj", "ws/kit/m/a.obj", Some("far")), "far");
    for filename in ["https://models.invalid/a.obj", "\\\\models.invalid\\a.obj"] {
        assert_fails(find(filename, "a.obj", None), "not on this machine");
    }
    assert_fails(find("r.urdf", "a.obj", None), "it is a robot");
}

#[test]
fn what_cannot_be_read_is_named_with_its_link() {
    let ball = link("a", &collision("xyz='0 0 0.5'", "sphere radius='1'"));
    let cases = [
        (robot(&[ball.replace('.', ",")]), "line 2: link \"a\": \"0,5\" is not a number"),
        (robot(&[ball.replace("0 0 ", "")]), "needs 3 finite numbers"),
        (robot(&[ball.replace("'1'", "'-1'")]), "link \"a\": sphere radius is -1"),
        (robot(&[ball.replace("'1'", "'${r}'")]), "run `xacro`"),
        (robot(&[ball.clone(), ball.clone()]), "line 3: two links are named \"a\""),
        (robot(&[ball, link("b", ""), joint("a", "b", ""), joint("b", "a", "")]), "circle"),
        (with_mesh("a.obj"), "import by path"),
    ];
    for (text, cause) in cases {
        assert_fails(read(text), cause);
    }
}
