use insta::assert_snapshot;

use crate::scratch::Scratch;

#[test]
fn inspect_counts_ordinary_parts_and_terrain() {
    assert_snapshot!(Scratch::new().transcript(&[
        "inspect place.rbxlx",
        "inspect place.rbxlx --json",
        "inspect vacant.rbxlx",
        "inspect torn.rbxlx",
        "inspect place.rbxlx --limit triangles=100",
        "inspect place.rbxlx --subtree Lobby",
    ]));
}

#[test]
fn a_ray_at_the_world_stops_where_one_in_roblox_does() {
    assert_snapshot!(Scratch::new().transcript(&[
        "raycast place.rbxlx --world --origin 50,50,50 --direction 0,-99,0",
        "raycast place.rbxlx --world --origin 50,30,50 --direction 0,-99,0",
        "raycast place.rbxlx --world --origin 61,50,50 --direction 0,-99,0",
        "raycast place.rbxlx --world --origin 50,5,50 --direction 0,99,0",
        "raycast place.rbxlx --world --origin 61,50,50 --direction 0,-64,0 --json",
        "raycast vacant.rbxlx --world --origin 61,50,50 --direction 0,-64,0 --json",
        "raycast torn.rbxlx --world --origin 61,50,50 --direction 0,-64,0",
        "raycast crates.rbxmx --world --origin -50,0,0 --direction 100,0,0 --json",
        "raycast place.rbxlx --world --subtree ServerStorage --boxes --origin 50,50,50 --direction 0,-99,0",
        "raycast place.rbxlx --origin 50,50,50 --direction 0,-99,0",
    ]));
}

#[test]
fn collide_takes_terrain_and_leaves_out_passable_parts_if_asked() {
    assert_snapshot!(Scratch::new().transcript(&[
        "collide sphere:1 place.rbxlx --pose-a 61,10.5,51.5",
        "collide sphere:1 place.rbxlx --pose-a 61,6,51.5 --solid-only",
        "collide sphere:1 place.rbxlx --pose-a 50,31.5,50",
        "collide sphere:1 place.rbxlx --pose-a 50,31.5,50 --solid-only",
        "collide sphere:1 place.rbxlx --subtree Mist --solid-only",
        "collide sphere:1 torn.rbxlx",
        "view place.rbxlx -o place.html",
        "view vacant.rbxlx -o vacant.html",
    ]));
}

#[test]
fn cook_says_what_it_takes_and_what_it_leaves() {
    let scratch = Scratch::new();
    let cook = |options: &str, file| {
        let report = scratch.json(format!("cook -o out.obj --mode hull {options}").trim(), file);
        (report["volume"].as_f64().unwrap().round(), report["notes"].to_string())
    };
    let (volume, notes) = cook("", "place.rbxlx");
    assert_eq!(volume, 88.0);
    assert!(
        notes.contains("Workspace.Mist\\\" and 1 more") && notes.contains("terrain"),
        "{notes}"
    );
    assert_eq!(cook("--solid-only", "vacant.rbxlx"), (8.0, "[]".into()));
    assert_eq!(cook("--solid-only", "torn.rbxlx").0, 8.0);
    assert!(cook("--subtree Terrain", "place.rbxlx").0 > 128.0 * 128.0 * 8.0);
}
