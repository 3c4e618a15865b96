//! Bodies of any convex shape.

use bolt_core::{
    Capsule, Cone, Convex, Cuboid, Ellipsoid, Hull, Point, Rotation, Sphere, Triangle, Vector,
};
use bolt_mesh::query::Options;
use bolt_world::{BodyKind, Character, CharacterSettings, Filter, World};

use crate::api::{depth_in, garden};
use crate::level::Level;
use crate::run::*;
use crate::wander::Player;

fn hero_of(shape: impl Into<Convex>, position: [f32; 3]) -> Character {
    let mut hero = Character::new(position.into(), &CharacterSettings::default()).unwrap();
    hero.set_shape(Some(shape.into())).unwrap();
    hero
}

fn heroes(position: [f32; 3]) -> [Character; 7] {
    let prism: Vec<Point> = (0..12)
        .map(|index| (index as f32 * std::f32::consts::FRAC_PI_3, (index / 6) as f32))
        .map(|(angle, end)| Point::new(0.4 * angle.cos(), 1.7 * end, 0.4 * angle.sin()))
        .collect();
    let mut cone = hero_of(Cone::new(0.5, 1.5).unwrap(), position);
    cone.set_rotation(&Cone::UPRIGHT).unwrap();
    [
        hero_of(Cuboid::new(Vector::new(0.6, 1.8, 0.9)).unwrap(), position),
        hero_of(Cuboid::new(Vector::new(0.6, 1.5, 0.6)).unwrap().with_margin(0.1), position),
        hero_of(Hull::new(&prism).unwrap(), position),
        hero_of(Ellipsoid::new(Vector::new(0.8, 1.8, 0.8)).unwrap(), position),
        hero_of(Sphere::new(0.5).unwrap(), position),
        hero_of(Capsule::new(0.35, 0.8).unwrap(), position),
        cone,
    ]
}

fn step(hero: &mut Character, world: &World, velocity: Vector, seconds: f32) {
    hero.update(world, velocity, seconds, Filter::new()).unwrap();
    assert!(depth_in(world, hero) <= MILLIMETER && !hero.is_stuck(), "{hero:?}");
}

#[test]
fn any_convex_body_takes_stairs_both_ways() {
    for (has_boxes, hertz) in [(false, 30), (true, 60), (false, 240)] {
        let world = Level::floor().stairs(0.25, 0.35, 4).world(&Rotation::identity(), has_boxes);
        for mut hero in heroes([-1.5, 0.0, 0.0]) {
            step(&mut hero, &world, Vector::zeros(), 0.1);
            for (way, end) in [(4.0, Point::new(2.5, 1.0, 0.0)), (-4.0, Point::new(-1.5, 0.0, 0.0))]
            {
                for _ in 0..hertz {
                    step(&mut hero, &world, Vector::x() * way, 1.0 / hertz as f32);
                    assert!(hero.ground().is_some(), "{hero:?}");
                }
                assert!((hero.position() - end).norm() < 0.02, "{hero:?}");
            }
        }
    }
}

#[test]
fn any_convex_body_roams_over_every_kind_of_shape() {
    let (world, start) = (garden(&mut fastrand::Rng::with_seed(4)), [8.0, 5.0, 8.0]);
    let built_in = [BodyKind::Cuboid, BodyKind::Cylinder].map(|kind| {
        Character::new(start.into(), &CharacterSettings::default().with_body_kind(kind)).unwrap()
    });
    for (seed, mut hero) in (0..).zip(heroes(start).into_iter().chain(built_in)) {
        let (mut player, mut grounded) = (Player::new(seed, 1.0), 0);
        for seconds in RATES.into_iter().flat_map(|hertz| [1.0 / hertz; 600]) {
            let (velocity, jump) = player.decide(seconds, hero.is_supported());
            jump.inspect(|&speed| hero.jump(speed).unwrap());
            step(&mut hero, &world, velocity, seconds);
            grounded += usize::from(hero.ground().is_some());
        }
        assert!(grounded > 400, "{grounded} {hero:?}");
    }
}

#[test]
fn a_body_that_turns_into_a_wall_is_pushed_out() {
    let world =
        Level::floor().block([0.0, 0.0, -9.0], [1.0, 3.0, 9.0]).world(&Rotation::identity(), true);
    let mut hero = hero_of(Cuboid::new(Vector::new(0.6, 1.8, 2.0)).unwrap(), [-0.3, 0.0, 0.0]);
    for degrees in (0..=90).step_by(5) {
        hero.set_rotation(&Rotation::from_scaled_axis(Vector::y() * (degrees as f32).to_radians()))
            .unwrap();
        step(&mut hero, &world, Vector::x() * 2.0, 0.02);
    }
    assert_near((hero.position() - Point::new(-1.0, 0.0, 0.0)).norm(), 0.0, MILLIMETER);
}

#[test]
fn a_body_of_its_own_survives_a_teleport_and_knows_its_headroom() {
    let world =
        Level::floor().block([0.0, 2.0, -9.0], [9.0, 3.0, 9.0]).world(&Rotation::identity(), true);
    for mut hero in heroes([-5.0, 0.0, 0.0]) {
        let shape = hero.shape().clone();
        hero.teleport(Point::new(4.0, 0.0, 0.0)).unwrap();
        step(&mut hero, &world, Vector::zeros(), 0.1);
        assert_eq!(hero.shape(), &shape);
        let gap = world.distance(&hero.pose(), &shape, Filter::new(), &Options::default());
        assert_near(gap.unwrap().distance, hero.settings().skin(), 1e-4);
        let fits = [1.99, 2.01].map(|height| hero.has_room(&world, height, Filter::new()));
        assert_eq!(fits, [Ok(true), Ok(false)]);

        hero.set_shape(None).unwrap();
        assert!(matches!(hero.shape(), Convex::Capsule(_)));
    }
}

#[test]
fn bad_bodies_are_named_and_change_nothing() {
    let mut hero = Character::new(Point::origin(), &CharacterSettings::default()).unwrap();
    let before = format!("{hero:?}");
    let sheet = Triangle::new(Point::origin(), Vector::x().into(), Vector::y().into()).unwrap();
    let error = hero.set_shape(Some(sheet.into())).unwrap_err();
    assert!(error.to_string().starts_with("the shape's least width is 0.0"));
    let error = hero.set_rotation(&Rotation::new_unchecked([0.0; 4].into())).unwrap_err();
    assert!(error.to_string().starts_with("the rotation's length is 0.0"));
    assert!(hero.knock(Vector::repeat(f32::NAN)).is_err());
    assert!(hero.set_position(Vector::repeat(f32::NAN).into()).is_err());
    assert!(hero.set_settings(&hero.settings().with_braking(-1.0)).is_err());
    assert!(hero.set_settings(&hero.settings().with_teleport_speed(f32::NAN)).is_err());
    assert_eq!(format!("{hero:?}"), before);
}
