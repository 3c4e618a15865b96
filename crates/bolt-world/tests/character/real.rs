//! Random walks through real levels.

use std::path::PathBuf;

use bolt_cook::ImportOptions;
use bolt_core::{Point, Ray, Rotation, Vector};
use bolt_hulls::HullFile;
use bolt_mesh::query::Options;
use bolt_world::{Character, CharacterSettings, Filter, World};
use fastrand::Rng;

use crate::api::depth_in;
use crate::level::Level;
use crate::run::MILLIMETER;
use crate::wander::{Player, assert_never_shakes};

pub fn shared(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED is not set"))
        .join("data")
        .join(path)
}

/// Whether some way of walking or jumping gets the character a radius from where it is.
fn can_leave(world: &World, character: &Character) -> bool {
    let radius = character.settings().radius();
    (0..32).any(|way| {
        let mut trial = character.clone();
        if way >= 16 && trial.ground().is_some() {
            trial.jump(12.0 * radius).unwrap();
        }
        let heading =
            Rotation::from_scaled_axis(Vector::y() * way as f32 * std::f32::consts::FRAC_PI_8)
                * Vector::x();
        (0..30).any(|_| {
            trial.update(world, heading * 8.0 * radius, 1.0 / 60.0, Filter::new()).unwrap();
            (trial.position() - character.position()).norm() > radius
        })
    })
}

/// Walks from above each of `spots`, and checks that nothing is entered and nothing is a trap.
fn assert_walkable(
    world: &World,
    settings: CharacterSettings,
    spots: &[Point],
    depth: impl Fn(&Character) -> f32,
) {
    let (scale, mut grounded, mut frames) = (settings.height() / 1.8, 0, 0);
    for (seed, &spot) in spots.iter().enumerate() {
        let seconds = 1.0 / [30.0, 60.0, 240.0][seed % 3];
        let (mut hero, mut player) =
            (Character::new(spot, &settings).unwrap(), Player::new(seed as u64, scale));
        if !hero.has_room(world, settings.height(), Filter::new()).unwrap() {
            continue;
        }
        let is_over_level = |hero: &Character| {
            let down = Ray::new(hero.position() + Vector::y() * scale, Vector::y() * -100.0);
            world.raycast_any(&down, Filter::new(), &Options::default()).is_some()
        };
        for frame in 0..1000 {
            let (velocity, jump) = player.decide(seconds, hero.ground().is_some());
            jump.inspect(|&speed| hero.jump(speed).unwrap());
            hero.update(world, velocity, seconds, Filter::new()).unwrap();
            assert!(depth(&hero) <= MILLIMETER && !hero.is_stuck(), "{hero:?}");
            assert!(frame % 100 != 99 || can_leave(world, &hero), "trapped: {hero:?}");
            (grounded, frames) = (grounded + usize::from(hero.ground().is_some()), frames + 1);
            if !is_over_level(&hero) {
                break;
            }
        }
    }
    assert!(
        frames > 10_000 && 3 * grounded > frames,
        "{grounded} of {frames} frames on the ground"
    );
}

fn assert_mesh_is_walkable(path: &str) {
    let imported = bolt_cook::import(shared(path), &ImportOptions::default()).unwrap();
    let model = imported.model().unwrap();
    let corners = |triangle: &[u32; 3]| triangle.map(|index| model.positions()[index as usize]);
    let triangles: Vec<_> = model.triangles().iter().map(corners).collect();
    let mut rng = Rng::with_seed(5);
    let spots: Vec<Point> = (0..3000)
        .map(|_| triangles[rng.usize(..triangles.len())])
        .map(|[a, b, c]| (a + b.coords + c.coords) / 3.0 + Vector::y() * 0.5)
        .collect();
    let settings = CharacterSettings::default();
    let world = Level::of(triangles.clone()).world(&Rotation::identity(), false);
    assert_never_shakes(&world, &spots);
    assert_walkable(&world, settings, &spots[..200], |hero| {
        crate::brute_force::penetration(
            [0.4, 1.4].map(|y| hero.position() + Vector::y() * y),
            0.4,
            &triangles,
        )
    });
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_dungeon_is_walkable() {
    assert_mesh_is_walkable("meshes/dungeon.obj");
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn the_small_level_is_walkable() {
    assert_mesh_is_walkable("meshes/small_level.glb");
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn roblox_places_are_walkable() {
    for path in ["roblox/places/fidelities.rbxl", "roblox/models/building.rbxm"] {
        let mut world = World::new();
        world.insert_parts(HullFile::open(shared(path)).unwrap().records()).unwrap();
        let tops = world.iter().map(|(_, part)| part.shape().bounds(part.pose()));
        let tops: Vec<_> = tops
            .map(|bounds| bounds.center() + Vector::y() * (0.5 * bounds.size().y + 0.5))
            .collect();
        let spots: Vec<_> = (0..400).map(|index| tops[index * 7919 % tops.len()]).collect();
        let settings = CharacterSettings::new(1.0, 5.0).with_step_height(2.0).with_gravity(50.0);
        assert_walkable(&world, settings, &spots, |hero| depth_in(&world, hero));
    }
}
