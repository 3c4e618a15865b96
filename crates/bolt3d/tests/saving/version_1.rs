//! Shapes, a world and characters as version 1 wrote it. They must load for ever, so never rewrite them.

use bolt::world::World;
use bolt::{HullData, Shape};
use bolt_trials::saved::{golden_hull_data, golden_shapes};
use serde_json::json;

use crate::characters::Game;

fn assert_golden((shapes, data): (Vec<Shape>, HullData)) {
    assert_eq!(format!("{shapes:?}"), format!("{:?}", golden_shapes().unwrap()));
    assert_eq!(data, golden_hull_data().unwrap());
}

#[test]
fn version_1_loads_by_its_names() {
    assert_golden(serde_json::from_str(include_str!("version_1.json")).unwrap());
}

#[test]
fn version_1_loads_by_its_order() {
    assert_golden(postcard::from_bytes(include_bytes!("version_1.postcard")).unwrap());
}

#[test]
fn a_world_and_characters_of_version_1_load_alike_by_their_names_and_by_their_order() {
    let by_names: (World, Game) = serde_json::from_str(include_str!("state_1.json")).unwrap();
    let by_order: (World, Game) = postcard::from_bytes(include_bytes!("state_1.postcard")).unwrap();
    assert_eq!(json!(by_names), json!(by_order));
    let (world, game) = by_names;
    assert!(world.len() >= 16 && !world.contact_pairs().is_empty());
    for (hero, own) in &game.players {
        assert_eq!(game.world.get(*own).unwrap().pose(), &hero.pose());
    }
}
