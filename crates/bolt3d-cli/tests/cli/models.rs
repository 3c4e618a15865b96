//! The commands on models.

use serde_json::json;

use crate::scratch::Scratch;

#[test]
fn inspect_and_raycast_read_models() {
    insta::assert_snapshot!(Scratch::new().transcript(&[
        "inspect step.obj",
        "raycast step.obj --origin 1.75,5,0.5 --direction 0,-9,0",
        "raycast step.obj --scale 2 --up y:z --origin 1,-0.5,9 --direction 0,0,-9",
        "inspect comma.obj",
        "inspect step.obj --limit triangles=10",
        "inspect dumbbell.blth --scale 2",
    ]));
}

#[test]
fn collide_gives_the_gap_or_the_contacts() {
    insta::assert_snapshot!(Scratch::new().transcript(&[
        "collide sphere:0.5 dumbbell.blth --pose-a -4,0,0",
        "collide sphere:1.25 export.rbxm",
        "collide sphere:1 crates.rbxmx --pose-b 0,0,15,0,1,0,1",
        "collide sphere:0.1 step.obj --pose-a 0.25,0.5,0.4",
        "collide box:1,2 step.obj",
        "collide step.obj damaged.rbxmx",
    ]));
}

#[test]
fn cook_reports_its_figures() {
    let scratch = Scratch::new();
    let near =
        |value: &serde_json::Value, wanted: f64| (value.as_f64().unwrap() - wanted).abs() < 1e-4;
    let hull = scratch.json("cook -o step.xml --mode hull --mass 2", "step.obj");
    assert!(near(&hull["volume_ratio"], 3.5 / 3.0) && near(&hull["mass"], 2.0), "{hull}");
    let both = scratch.json("cook -o step.usda --preset mjx --density 2", "step.obj");
    assert!(near(&both["hulls"], 2.0) && near(&both["mass"], 6.0), "{both}");
    let place = scratch.json("cook -o crates.glb", "crates.rbxmx");
    assert!(near(&place["hulls"], 2.0) && near(&place["model_volume"], 96.0), "{place}");

    let folder = scratch.command("cook . -o out --mode hull --json --shard 0/2").output().unwrap();
    let summary: serde_json::Value = serde_json::from_slice(&folder.stdout).unwrap();
    assert_eq!(
        (folder.status.code(), &summary["models"][0]["status"]),
        (Some(1), &json!("failed"))
    );
    assert_ne!(summary["cooked"], 0);
}

#[test]
fn cook_names_what_it_cannot_do() {
    insta::assert_snapshot!(Scratch::new().transcript(&[
        "cook step.obj -o step.xml --mode trimesh",
        "cook step.obj -o step.obj",
        "cook step.obj -o step.blth --max-vertices 3",
        "cook step.obj -o step.blth --tolerance -1",
        "cook step.obj -o step.urdf --mass 0",
        "cook . -o all.urdf",
    ]));
}

#[test]
fn a_field_is_cooked_only_for_the_simulators_that_have_one() {
    insta::assert_snapshot!(Scratch::new().transcript(&[
        "cook step.obj -o step.urdf --mode sdf",
        "cook step.obj -o step.usda --mode sdf --resolution 1",
        "cook step.obj -o step.usda --mode sdf --resolution 100000",
        "cook step.obj -o step.usda --mode sdf --inertia hulls",
        "cook step.obj -o step.usda --resolution 64",
    ]));
}

#[test]
fn a_robot_is_inspected_viewed_and_cooked() {
    let scratch = Scratch::new();
    insta::assert_snapshot!(scratch.transcript(&[
        "inspect stairs.urdf --package kit=.",
        "view stairs.urdf --package kit=. -o stairs.html",
        "cook stairs.urdf --package kit=. -o out/stairs.urdf --scale 1,2,3",
        "cook stairs.urdf --package kit=. -o out/stairs.urdf --no-visual",
    ]));
    let cooked = scratch.json("cook --package kit=. -o out/stairs.urdf", "stairs.urdf");
    assert_eq!((&cooked["hulls"], &cooked["meshes"][0]["links"]), (&json!(2), &json!(["top"])));
    assert_eq!(scratch.json("inspect", "out/stairs.urdf")["robot"]["links"][1]["meshes"], 2);
}
