//! Bad input, filters, flight, and shapes and places out of the ordinary.

use bolt_core::{
    Capsule, Cone, Cuboid, Cylinder, Ellipsoid, HullData, HullPiece, Point, Pose, Sphere, Vector,
    Wedge,
};
use bolt_mesh::query::{self, Options};
use bolt_mesh::{Composite, HalfSpace, HeightField, Shape, TriMesh};
use bolt_world::{Character, CharacterSettings, Collider, Filter, GroundOptions, World};
use fastrand::Rng;

use crate::level::Level;
use crate::run::{MILLIMETER, assert_near, each_run_with};
use crate::wander::Player;

fn hero() -> Character {
    Character::new(Point::origin(), &CharacterSettings::default()).unwrap()
}

fn plain() -> World {
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y()).unwrap())).unwrap();
    world
}

/// The deepest overlap with any collider, found without the world's tree or the controller's sweeps.
pub fn depth_in(world: &World, character: &Character) -> f32 {
    let (pose, body) = (character.pose(), character.shape());
    let contacts = world.iter().filter_map(|(_, other)| {
        query::contact(&pose, body, other.pose(), other.shape(), &Options::default())
    });
    contacts.fold(0.0, |depth, contact| contact.depth.max(depth))
}

#[test]
fn bad_settings_are_named() {
    let good = CharacterSettings::default();
    let message = |settings| Character::new(Point::origin(), &settings).unwrap_err().to_string();
    assert_eq!(
        message(good.with_up(Vector::zeros())),
        "up is [0.0, 0.0, 0.0], but must be finite and not zero"
    );
    assert!(message(good.with_height(0.5)).starts_with("height is 0.5, but must be from 0.8 to"));
    assert!(
        message(good.with_slope_limit(60.0))
            .starts_with("slope limit is 60.0, but must be from 0.0 to 1.57")
    );
    assert!(message(good.with_gravity(-9.81)).starts_with("gravity is -9.81"));
    assert!(message(good.with_step_height(f32::NAN)).starts_with("step height is NaN"));
    assert!(message(CharacterSettings::new(0.0, 1.0)).starts_with("radius is 0.0"));
}

#[test]
fn bad_moves_are_refused_and_change_nothing() {
    let (world, mut hero, bad) = (plain(), hero(), Vector::new(f32::NAN, 0.0, 0.0));
    let before = format!("{hero:?}");
    assert!(
        hero.update(&world, bad, 0.1, Filter::new())
            .unwrap_err()
            .to_string()
            .starts_with("velocity is [NaN")
    );
    assert!(hero.update(&world, Vector::x(), -0.1, Filter::new()).is_err());
    assert!(hero.jump(f32::INFINITY).is_err() && hero.set_momentum(bad).is_err());
    assert!(
        hero.teleport(bad.into()).is_err() && hero.has_room(&world, 0.1, Filter::new()).is_err()
    );
    assert!(hero.set_settings(&hero.settings().with_skin(-1.0)).is_err());
    assert_eq!(format!("{hero:?}"), before);
}

#[test]
fn extreme_moves_end_above_the_ground() {
    let (world, mut hero) = (plain(), hero());
    for (speed, seconds) in [(1.0, 0.0), (1e-30, 1e-30), (0.0, 1e3), (1e6, 1.0), (1e12, 1e3)] {
        hero.update(&world, Vector::x() * speed, seconds, Filter::new()).unwrap();
        assert!(hero.position().x.is_finite() && hero.position().y >= 0.0, "{speed} {hero:?}");
    }
}

#[test]
fn collide_capsule_takes_degenerate_input() {
    let collide = |world: &World, y, radius, up| {
        let (center, capsule) = (Point::new(0.0, y, 0.0), Capsule::new(radius, 0.0).unwrap());
        let found = world.collide_capsule(
            center,
            &capsule,
            up,
            Vector::zeros(),
            Filter::new(),
            &GroundOptions::new(),
        );
        found.map(|found| found.ground.map(|ground| ground.distance))
    };
    assert_eq!(collide(&plain(), 0.25, 0.5, Vector::y()), Ok(Some(0.25)));
    assert_eq!(collide(&plain(), 0.125, 0.0, Vector::y()), Ok(Some(-0.125)));
    assert_eq!(collide(&plain(), f32::NAN, 0.5, Vector::y()), Ok(None));
    assert_eq!(collide(&World::new(), 0.25, 0.5, Vector::y()), Ok(None));
    assert!(collide(&plain(), 0.25, 0.5, Vector::zeros()).is_err());
}

#[test]
fn ground_that_is_filtered_out_or_removed_is_fallen_through() {
    for is_removed in [false, true] {
        let (mut world, mut hero) = (plain(), hero());
        hero.update(&world, Vector::zeros(), 0.1, Filter::new()).unwrap();
        let ground = hero.ground().unwrap().collider;
        let filter = if is_removed { Filter::new() } else { Filter::new().excluding(ground) };
        is_removed.then(|| world.remove(ground));
        hero.update(&world, Vector::zeros(), 1.0, filter).unwrap();
        assert_eq!((hero.ground(), hero.touches()), (None, &[][..]));
        assert_near(hero.position().y, -4.905, MILLIMETER);
        assert_near(hero.velocity().y, -4.905, MILLIMETER);
    }
}

#[test]
fn without_gravity_a_character_flies_and_lands() {
    let settings = CharacterSettings::default().with_gravity(0.0).with_skin(0.0);
    each_run_with(&Level::floor(), settings, |run| {
        run.place([0.0, 0.5, 0.0]);
        run.walk([1.0, -1.0, 0.0], 1.0);
        assert!(run.walk([1.0, 0.0, 1.0], 1.0).iter().all(|frame| frame.is_grounded));
        assert_eq!(run.character.ground().unwrap().attribute, Some(1));
        run.walk([0.0, 2.0, 0.0], 1.0);
        run.walk([0.0; 3], 1.0);
        assert_near((run.position() - Point::new(2.0, 2.0, 1.0)).norm(), 0.0, MILLIMETER);
    });
}

#[test]
fn a_slow_walk_far_from_the_origin_loses_nothing_to_rounding() {
    let (world, mut hero) = (plain(), hero());
    hero.teleport(Point::new(50_000.0, 0.0, 0.0)).unwrap();
    for _ in 0..2400 {
        hero.update(&world, Vector::x() * 0.1, 1.0 / 240.0, Filter::new()).unwrap();
    }
    assert_eq!(hero.position().x, 50_001.0);
}

/// A bowl of hills that is strewn with every kind of convex shape, inside four half-spaces.
pub fn garden(rng: &mut Rng) -> World {
    let (mut world, size) = (plain(), Vector::new(3.0, 1.0, 2.0));
    let heights: Vec<f32> = (0..17 * 17).map(|_| rng.f32() - 0.3).collect();
    world
        .insert(Collider::new(&Pose::identity(), HeightField::new(17, 17, &heights).unwrap()))
        .unwrap();
    for (normal, at) in
        [(Vector::x(), 0.0), (Vector::z(), 0.0), (-Vector::x(), 16.0), (-Vector::z(), 16.0)]
    {
        world
            .insert(Collider::new(&Pose::translation(at, 0.0, at), HalfSpace::new(normal).unwrap()))
            .unwrap();
    }
    let shapes: [Shape; 7] = [
        Sphere::new(1.0).unwrap().into(),
        Capsule::new(0.4, 3.0).unwrap().into(),
        Cylinder::new(1.0, 2.0).unwrap().into(),
        Cone::new(1.0, 2.0).unwrap().into(),
        Ellipsoid::new(size).unwrap().into(),
        Wedge::new(size).unwrap().into(),
        Cuboid::new(size).unwrap().with_margin(0.1).into(),
    ];
    for shape in shapes.iter().cycle().take(28) {
        let place = Vector::new(16.0 * rng.f32(), rng.f32(), 16.0 * rng.f32());
        let pose = Pose::new(place, Vector::from_fn(|_, _| 3.0 * rng.f32()));
        world.insert(Collider::new(&pose, shape.clone())).unwrap();
    }
    world
}

#[test]
fn every_kind_of_shape_is_walked_on() {
    let (world, mut hero, mut player) =
        (garden(&mut Rng::with_seed(4)), hero(), Player::new(4, 1.0));
    let mut stood_on = std::collections::BTreeSet::new();
    hero.teleport(Point::new(8.0, 5.0, 8.0)).unwrap();
    for seconds in
        [1.0 / 30.0, 1.0 / 60.0, 1.0 / 240.0].into_iter().flat_map(|seconds| [seconds; 8000])
    {
        let (velocity, jump) = player.decide(seconds, hero.ground().is_some());
        jump.inspect(|&speed| hero.jump(speed).unwrap());
        hero.update(&world, velocity, seconds, Filter::new()).unwrap();
        assert!(depth_in(&world, &hero) <= MILLIMETER && !hero.is_stuck(), "{hero:?}");
        stood_on.extend(hero.ground().map(|ground| ground.collider));
    }
    assert!(stood_on.len() > 20, "{stood_on:?}");
}

/// Slides along a wall of `shape` at z = 0, over a floor of it, with all of it turned and far away.
fn assert_slides_far_away(shape: Shape, tiles: i32, size: f32, offset: f32) {
    let frame = Pose::new(Vector::repeat(offset), Vector::new(0.7, -0.4, 1.1));
    let mut world = World::new();
    for (tile, angle) in
        (-tiles..=tiles).flat_map(|tile| [(tile, 0.0), (tile, std::f32::consts::FRAC_PI_2)])
    {
        let pose = frame * Pose::new(Vector::x() * (tile as f32 * size), Vector::x() * angle);
        world.insert(Collider::new(&pose, shape.clone())).unwrap();
    }
    let settings = CharacterSettings::default().with_up(frame * Vector::y());
    for hertz in [30, 60, 240] {
        let mut hero = Character::new(frame * Point::new(-5.0, 0.0, -0.4), &settings).unwrap();
        for index in 0..3 * hertz {
            hero.update(
                &world,
                frame * Vector::new(3.0, 0.0, 3.0),
                1.0 / hertz as f32,
                Filter::new(),
            )
            .unwrap();
            let speed = (frame.inverse() * hero.velocity()).x;
            assert!(
                index < 10 || hero.ground().is_some() && speed > 2.7,
                "{size} {hertz} {speed} {hero:?}"
            );
        }
        assert_near((frame.inverse() * hero.position()).x, 4.0, 0.05);
    }
}

#[test]
fn huge_and_distant_geometry_does_not_snag() {
    let square = |size: f32| {
        let mut field = HeightField::new(2, 2, &[0.0; 4]).unwrap();
        field.set_scale(Vector::new(size, 1.0, -size)).unwrap();
        Shape::from(field)
    };
    let centered = |size: f32| {
        let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];
        let corners = corners.map(|[x, z]| Point::new(x, 0.0, z) * (0.5 * size));
        Shape::from(TriMesh::new(&corners, &[[0, 1, 2], [2, 1, 3]]).unwrap())
    };
    assert_slides_far_away(square(10_000.0), 1, 10_000.0, 0.0);
    assert_slides_far_away(centered(10_000.0), 0, 10_000.0, 0.0);
    assert_slides_far_away(centered(2.0), 4, 2.0, 2000.0);
    assert_slides_far_away(
        Cuboid::new(Vector::new(2048.0, 0.01, 2048.0)).unwrap().into(),
        0,
        2048.0,
        0.0,
    );
}

#[test]
fn a_character_walks_around_a_planet() {
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), Sphere::new(5.0).unwrap())).unwrap();
    let mut hero =
        Character::new(Point::new(0.0, 5.0, 0.0), &CharacterSettings::default()).unwrap();
    for index in 0..600 {
        let up = hero.position().coords.normalize();
        hero.set_settings(&hero.settings().with_up(up)).unwrap();
        hero.update(
            &world,
            up.cross(&Vector::z()) * std::f32::consts::PI,
            1.0 / 60.0,
            Filter::new(),
        )
        .unwrap();
        assert!(hero.ground().is_some() && (index != 300 || hero.position().y < -4.99));
        assert_near(hero.position().coords.norm(), 5.0, MILLIMETER);
    }
}

#[test]
fn a_roblox_pane_that_is_stored_flat_has_its_thickness() {
    let stored = Vector::new(8.0, 8.0, 2e-15);
    let corner = |bits: usize| {
        Point::from(Vector::from_fn(|axis, _| stored[axis] * ((bits >> axis & 1) as f32 - 0.5)))
    };
    let piece = HullPiece::centered((0..8).map(corner).collect(), Vec::new()).unwrap();
    let pane = Composite::from_hulls(
        &HullData::new(stored, vec![piece]).unwrap(),
        Vector::new(8.0, 8.0, 0.05),
    );
    let (mut world, mut hero) = (plain(), hero());
    world.insert(Collider::new(&Pose::translation(0.0, 0.0, 1.0), pane.unwrap())).unwrap();
    hero.update(&world, Vector::z(), 1.0, Filter::new()).unwrap();
    assert_near(hero.position().z, 0.575, MILLIMETER);
}
