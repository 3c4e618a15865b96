//! Saved shapes, worlds and characters, in a compact format and in a self-describing one.

#![no_main]

use bolt::HullData;
use bolt::prelude::*;
use bolt::world::{Character, Collider, Filter, World};
use serde::Serialize;
use serde::de::DeserializeOwned;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    load::<HullData>(bytes);
    load(bytes).inspect(bolt_fuzz::probe);
    if let Some(world) = load(bytes) {
        run_frame(world);
    }
    if let Some(hero) = load(bytes) {
        walk(hero);
    }
});

/// Whatever loads can be saved, and saving it again changes nothing.
fn load<T: Serialize + DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let value: T =
        postcard::from_bytes(bytes).ok().or_else(|| serde_json::from_slice(bytes).ok())?;
    let saved = postcard::to_allocvec(&value).unwrap();
    let again: T = postcard::from_bytes(&saved).unwrap();
    assert_eq!(postcard::to_allocvec(&again).unwrap(), saved);
    Some(value)
}

/// Uses the pairs, contacts, histories and free slots that were loaded.
fn run_frame(mut world: World) {
    let (ray, options) =
        (Ray::new(Point::new(0.1, 9.0, 0.2), Vector::y() * -20.0), Options::default());
    world.rewind(1.5).unwrap().raycast(&ray, Filter::new(), &options);
    let first = world.iter().next().map(|(handle, _)| handle);
    if let Some(handle) = first {
        world.remove(handle).unwrap();
    }
    // A world may have no handle left to give.
    _ = world.insert(Collider::new(&Pose::identity(), Sphere::new(1.0).unwrap()));
    world.update_pairs();
    world.update_contacts(&options);
    world.record(2.5).unwrap();
}

fn walk(mut hero: Character) {
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y()).unwrap())).unwrap();
    _ = hero.update(&world, Vector::x(), 1.0 / 60.0, Filter::new());
    assert!(hero.position().iter().all(|value| value.is_finite()));
}
