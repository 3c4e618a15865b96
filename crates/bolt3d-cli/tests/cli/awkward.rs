//! Small files that other readers have stumbled over.

use serde_json::Value;

use crate::real::numbers;
use crate::real_models::data;
use crate::scratch::Scratch;

#[track_caller]
fn assert_near(found: &Value, expected: &[f64]) {
    let pairs = || numbers(found).into_iter().zip(expected);
    assert!(
        pairs().count() == expected.len() && pairs().all(|(a, b)| (a - b).abs() < 1e-3),
        "{found}"
    );
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn awkward_models_give_their_solids() {
    let (block, corner) = ([0.0, 0.0, 0.0, 1.0, 2.0, 3.0], [0.0, 0.0, 0.0, 1.0, 1.0, 1.0]);
    let scratch = Scratch::new();
    for (name, bounds, volume, is_noted) in [
        ("skin-quantized.glb", block, 6.0, true),
        ("skin-armature.gltf", [0.0, -1.0, 0.0, 1.0, 0.0, 1.0], 1.0 / 6.0, true),
        ("end-solid.stl", block, 6.0, false),
        ("vertex-over-lines.ply", block, 6.0, false),
        ("color-nan-ind.obj", block, 6.0, false),
        ("free-text.ply", corner, 1.0 / 6.0, true),
        ("int64.ply", corner, 1.0 / 6.0, true),
        ("two-corners.obj", corner, 1.0 / 6.0, true),
        ("node-visibility.gltf", corner, 1.0 / 6.0, true),
        ("tetra.dae", corner, 1.0 / 6.0, false),
    ] {
        let path = data().join("awkward").join(name);
        let mesh = &scratch.json("inspect", &path)["mesh"];
        assert_near(&mesh["bounds"], &bounds);
        assert_near(&mesh["volume"], &[volume]);
        assert_eq!(
            scratch.command("inspect").arg(path).output().unwrap().stderr.is_empty(),
            !is_noted,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn points_take_one_hull_and_a_far_box_is_centered() {
    let (scratch, folder) = (Scratch::new(), data().join("awkward"));
    let hull = scratch.json("cook -o a.stl --mode hull", folder.join("points-only.obj"));
    assert_near(&hull["volume"], &[1.0 / 6.0]);
    let centered = scratch.json("cook -o a.xml --center", folder.join("earth-centered.obj"));
    assert_near(&centered["mass"], &[66.0]);
    assert_near(&centered["offset"], &[-2_487_002.331_7, -4_684_683.376_6, 3_529_639.033_5]);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn a_two_sided_box_is_filled_and_a_trigger_can_be_left_out() {
    let (scratch, folder) = (Scratch::new(), data().join("awkward"));
    scratch.json("cook -o a.blth", folder.join("two-sided.obj"));
    assert_eq!(scratch.json("collide sphere:0.01 --pose-a 0.4,1,1.5", "a.blth")["hit"], true);

    let all = scratch.json("cook -o b.obj", folder.join("trigger.rbxmx"));
    assert!(all["notes"][0].as_str().unwrap().contains("CanCollide"));
    let solid = scratch.json("cook -o b.obj --solid-only", folder.join("trigger.rbxmx"));
    assert_near(&solid["volume"], &[1.0]);
}
