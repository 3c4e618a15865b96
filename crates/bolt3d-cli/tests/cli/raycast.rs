use insta::assert_snapshot;

use crate::scratch::Scratch;

#[test]
fn it_finds_the_nearest_mesh_where_it_stands() {
    assert_snapshot!(Scratch::new().transcript(&[
        "raycast crates.rbxmx --origin -50,0,0 --direction 100,0,0",
        "raycast crates.rbxmx --origin 50,0,0 --direction -100,0,0",
        "raycast crates.rbxmx --origin 50,0,0 --direction -1,0,0",
        "raycast dumbbell.blth --origin 1.5,0,0 --direction 0,0,0",
        "raycast dumbbell.blth --origin 0,0,0 --direction 8,0,0 --json",
        "raycast dumbbell.blth --origin 0,4,0 --direction 0,-8,0 --json",
    ]));
}

#[test]
fn one_part_is_cast_at_in_its_own_frame_and_at_any_size() {
    assert_snapshot!(Scratch::new().transcript(&[
        "raycast crates.rbxmx --origin -50,0,0 --direction 100,0,0 --part 1",
        "raycast export.rbxm --origin 0,0,0 --direction -8,0,0 --part Hulls.Dumbbell --size 8,1,1",
        "raycast dumbbell.blth --origin 1.5,9,0 --direction 0,-9,0 --size 4,6,1",
        "raycast names.rbxmx --origin 0,9,0 --direction 0,-9,0 --part 0",
    ]));
}

#[test]
fn a_part_that_cannot_be_used_is_an_error() {
    assert_snapshot!(Scratch::new().transcript(&[
        "raycast crates.rbxmx --origin 0,0,0 --direction 1,0,0 --part Crate",
        "raycast crates.rbxmx --origin 0,0,0 --direction 1,0,0 --part 3",
        "raycast crates.rbxmx --origin 0,0,0 --direction 1,0,0 --part Lid",
        "raycast crates.rbxmx --origin 0,0,0 --direction 1,0,0 --size 1,1,1",
        "raycast empty.rbxmx --origin 0,0,0 --direction 1,0,0",
        "raycast damaged.rbxmx --origin 0,0,0 --direction 9,0,0",
    ]));
}

#[test]
fn bad_numbers_are_named() {
    assert_snapshot!(Scratch::new().transcript(&[
        "raycast dumbbell.blth --origin 0,0 --direction 1,0,0",
        "raycast dumbbell.blth --origin 0,0,0 --direction nan,0,0",
        "raycast dumbbell.blth --origin 0,0,0 --direction 1,0,0 --size -1,1,1",
        "raycast dumbbell.blth --origin 0,0,0 --direction 1,0,0 --size 1e30,1,1",
    ]));
}
