//! A server's worth of players on real Roblox places.

use bolt_core::{PartGeometry, Point, Ray, Vector};
use bolt_hulls::HullFile;
use bolt_mesh::query::{self, Options};
use bolt_world::{BodyKind, Character, CharacterSettings, Filter, World};
use fastrand::Rng;

use crate::real::shared;
use crate::wander::Player;

const PLAYERS: usize = 50;
const TICKS_A_SECOND: usize = 30;
const STUDS_A_METER: f32 = 3.5;

const LEVEL: u32 = 1;
const RAYS: u32 = 2;
const CROWD: u32 = 4;

/// Spots of level ground, within a few seconds' walk of the place's middle so that players meet.
fn spawn_points(world: &World) -> Vec<Point> {
    let (bounds, mut rng) = (world.tree().bounds(), Rng::with_seed(1));
    let spots = (0..20_000).filter_map(|_| {
        let mut aside = |axis: usize| {
            bounds.center()[axis] + (rng.f32() - 0.5) * bounds.size()[axis].min(600.0)
        };
        let down = Ray::along(
            Point::new(aside(0), bounds.max().y + 1.0, aside(2)),
            -Vector::y(),
            f32::INFINITY,
        );
        let hit = world.raycast(&down, Filter::new().with_mask(LEVEL), &Options::default())?;
        (hit.normal?.y > 0.8).then(|| hit.point + Vector::y() * 2.0)
    });
    spots.take(PLAYERS / 2).collect()
}

/// Two minutes of play. Those who walk off the edge of the world start again.
fn assert_nobody_passes_through(path: &str) {
    let (file, mut world) = (HullFile::open(shared(path)).unwrap(), World::new());
    let level = world.insert_place(file.records(), LEVEL, RAYS).unwrap();
    let is_terrain =
        |index: u64| matches!(file.records()[index as usize].geometry(), PartGeometry::Terrain(_));
    let terrain =
        level.iter().filter_map(|&it| world.get(it)).find(|it| is_terrain(it.user_data())).cloned();
    let (spots, lowest) = (spawn_points(&world), world.tree().bounds().min().y);

    let settings = CharacterSettings::new(1.0, 5.0).with_step_height(2.0).with_gravity(196.2);
    let join = |seat: usize| {
        let kind = if seat % 5 == 4 { BodyKind::Cuboid } else { BodyKind::Capsule };
        let hero =
            Character::new(spots[seat % spots.len()], &settings.with_body_kind(kind)).unwrap();
        let handle = world.insert(hero.collider().with_layers(CROWD)).unwrap();
        (handle, hero, Player::new(seat as u64, STUDS_A_METER))
    };
    let mut players: Vec<_> = (0..PLAYERS).map(join).collect();

    let (seconds, ticks, options) =
        (1.0 / TICKS_A_SECOND as f32, 120 * TICKS_A_SECOND, Options::default());
    let (center, mut grounded) = (|hero: &Character| hero.pose() * Point::origin(), 0);
    for tick in 0..ticks {
        for (seat, (handle, hero, player)) in players.iter_mut().enumerate() {
            let (before, (velocity, jump)) =
                (center(hero), player.decide(seconds, hero.is_supported()));
            jump.inspect(|&speed| hero.jump(2.0 * speed).unwrap());
            let others = Filter::new().with_mask(LEVEL | CROWD).excluding(*handle);
            // Roblox's sprints are no faster than this.
            hero.update(&world, velocity.cap_magnitude(32.0), seconds, others).unwrap();
            world.set_pose(*handle, &hero.pose()).unwrap();

            let way = Ray::between(before, center(hero));
            let crossed = world.raycast(&way, Filter::new().with_mask(LEVEL), &options);
            let is_buried = tick % TICKS_A_SECOND == 0
                && terrain.as_ref().is_some_and(|it| {
                    query::contains_point(center(hero), it.pose(), it.shape(), &options)
                });
            assert!(
                crossed.is_none() && !is_buried && !hero.is_stuck(),
                "{path}, {tick}, {way:?}: {crossed:?} {hero:?}"
            );
            grounded += usize::from(hero.is_supported());
            if hero.position().y < lowest - 10.0 {
                hero.teleport(spots[(seat + tick) % spots.len()]).unwrap();
            }
        }
    }
    assert!(5 * grounded > PLAYERS * ticks, "{path}: {grounded} frames on the ground");
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn fifty_players_stay_on_terrain() {
    for path in ["terrain/flat.rbxm", "terrain/shorelines.rbxmx", "roblox/places/fidelities.rbxl"] {
        assert_nobody_passes_through(path);
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn fifty_players_stay_on_floors() {
    for path in [
        "roblox/places/baseplate.rbxl",
        "roblox/places/fidelities.rbxlx",
        "roblox/models/building.rbxm",
    ] {
        assert_nobody_passes_through(path);
    }
}
