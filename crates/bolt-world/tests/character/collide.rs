//! `collide_capsule`.

use bolt_core::{Capsule, Point, Rotation, Vector};
use bolt_world::{CapsuleCollision, Filter, GroundOptions, World};
use fastrand::Rng;

use crate::brute_force::penetration;
use crate::level::{Level, turns};
use crate::run::{MILLIMETER, RADIUS, assert_near};

struct Probe {
    world: World,
    turn: Rotation,
    triangles: Vec<[Point; 3]>,
    options: GroundOptions,
}

fn each_probe(level: &Level, mut test: impl FnMut(&mut Probe)) {
    for (turn, has_boxes) in turns().into_iter().flat_map(|turn| [(turn, false), (turn, true)]) {
        let (world, triangles) = (level.world(&turn, has_boxes), level.triangles());
        test(&mut Probe { world, turn, triangles, options: GroundOptions::default() });
    }
}

impl Probe {
    /// The answer for a capsule with these feet, with its push turned back to where up is Y.
    fn collide(&self, feet: [f32; 3], velocity: [f32; 3]) -> CapsuleCollision {
        let (turn, capsule) = (self.turn, Capsule::new(RADIUS, 1.0).unwrap());
        let center = turn * (Point::from(feet) + Vector::y() * 0.9);
        let (up, velocity) = (turn * Vector::y() * 3.0, turn * Vector::from(velocity));
        let found = self.world.collide_capsule(
            center,
            &capsule,
            up,
            velocity,
            Filter::new(),
            &self.options,
        );
        let mut found = found.unwrap();
        found.push = turn.inverse() * found.push;
        found
    }

    fn distance(&self, height: f32, speed: f32) -> Option<f32> {
        let found = self.collide([0.3, height, 0.1], [0.0, speed, 0.0]);
        assert_eq!(found.push, Vector::zeros());
        found.ground.map(|ground| (ground.distance * 1e4).round() / 1e4)
    }

    /// Makes both moves, and checks that they leave the capsule free.
    fn resolve(&self, feet: [f32; 3], velocity: [f32; 3]) -> CapsuleCollision {
        let found = self.collide(feet, velocity);
        let rest = Point::from(feet)
            + found.push
            + Vector::y() * found.ground.map_or(0.0, |ground| ground.distance);
        let axis = [RADIUS, 1.4].map(|height| rest + Vector::y() * height);
        assert_near(penetration(axis, RADIUS, &self.triangles), 0.0, 0.1 * MILLIMETER);
        if found.ground.is_some() {
            assert!(
                penetration(
                    axis.map(|end| end - Vector::y() * MILLIMETER),
                    RADIUS,
                    &self.triangles
                ) > 0.0
            );
        }
        found
    }
}

fn fine_floor() -> Level {
    Level::default().sheet([-2.0, 0.0, -2.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], 20)
}

#[test]
fn ground_is_found_within_its_range() {
    each_probe(&fine_floor(), |probe| {
        let falling =
            [0.21, 0.19, 0.0, -0.5, -1.07, -1.09].map(|height| probe.distance(height, -1.0));
        assert_eq!(falling, [None, Some(-0.19), Some(0.0), Some(0.5), Some(1.07), None]);
        let rising =
            [0.21, 0.19, -0.04, -0.06, -0.3, -0.7].map(|height| probe.distance(height, 1.0));
        assert_eq!(rising, [None, Some(-0.19), Some(0.04), None, None, None]);
    });
}

#[test]
fn the_ranges_are_adjustable() {
    each_probe(&fine_floor(), |probe| {
        probe.options = GroundOptions::new()
            .with_hover_distance(1.0)
            .with_sunk_share(0.1)
            .with_rising_distance(0.5);
        let found = [(0.9, 0.0), (-0.17, 0.0), (-0.19, -1.0), (-0.4, 1.0)]
            .map(|(height, speed)| probe.distance(height, speed));
        assert_eq!(found, [Some(-0.9), Some(0.17), None, Some(0.4)]);
    });
    each_probe(&Level::default().slope(65.0, 6.0, 8), |probe| {
        probe.options = GroundOptions::new().with_walkable_alignment(0.4);
        assert!(probe.resolve([1.0, 2.5, 0.0], [0.0; 3]).ground.is_some());
    });
}

#[test]
fn the_highest_ground_wins_and_is_named() {
    each_probe(
        &Level::floor().sheet([-1.0, 0.25, -1.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], 1),
        |probe| {
            let ground = probe.resolve([0.0; 3], [0.0; 3]).ground.unwrap();
            assert_near(ground.distance, 0.25, 1e-5);
            assert!((ground.normal - probe.turn * Vector::y()).norm() < 1e-5);
            assert!((ground.point - probe.turn * Point::new(0.0, 0.25, 0.0)).norm() < 1e-5);
            assert_eq!((ground.child.unwrap().index(), ground.attribute), (2, Some(2)));
            assert_eq!(Some(ground.collider), probe.world.iter().next().map(|(handle, _)| handle));
        },
    );
}

#[test]
fn a_capsule_rests_on_walkable_slopes_and_is_pushed_off_steep_ones() {
    let mut rng = Rng::with_seed(2);
    for degrees in [30f32, 55.0, 59.0, 61.0, 65.0] {
        each_probe(&Level::default().slope(degrees, 8.0, 20), |probe| {
            for _ in 0..100 {
                let (x, sunk) = (1.0 + rng.f32(), 0.5 * rng.f32());
                let rest = x * degrees.to_radians().tan()
                    + RADIUS * (1.0 / degrees.to_radians().cos() - 1.0);
                let found = probe.resolve([x, rest - sunk, rng.f32()], [0.0; 3]);
                if degrees < 60.0 {
                    assert_near(found.ground.unwrap().distance, sunk, 1e-4);
                    assert_eq!(found.push, Vector::zeros());
                } else {
                    assert_eq!(found.ground, None);
                    assert_near(found.push.norm(), sunk * degrees.to_radians().cos(), 1e-4);
                }
            }
        });
    }
}

#[test]
fn a_jump_into_a_slope_does_not_pass_through_it() {
    each_probe(&Level::default().slope(55.0, 8.0, 20), |probe| {
        let found = probe.resolve([1.0, 1.6, 0.0], [5.0, 5.0, 0.0]);
        assert!(found.push.x < 0.0 && found.push.norm() < 0.1);
    });
}

#[test]
fn corners_banks_and_a_v_leave_no_overlap() {
    let ramp =
        || Level::default().sheet([-12.0, -6.0, -8.0], [0.0, 0.0, 16.0], [24.0, 12.0, 0.0], 12);
    let tiled = (0..12).fold(Level::floor(), |level, row| {
        level.block([0.0, 0.25 * row as f32, -5.0], [1.0, 0.25 * (row + 1) as f32, 5.0])
    });
    let scenes = [
        (Level::floor().corner(90.0, 20), [-0.4, 0.0, 0.0], true),
        (Level::floor().corner(30.0, 20), [-1.0, 0.0, 0.0], true),
        (Level::floor().corner(10.0, 20), [-3.0, 0.0, 0.0], true),
        (Level::default().corner(10.0, 20), [-3.0, 2.0, 0.0], false),
        (Level::floor().slope(65.0, 6.0, 20), [-0.15, 0.0, 0.0], true),
        (Level::floor().slope(150.0, 8.0, 20), [-3.0, 0.0, 0.0], true),
        (ramp().slope(65.0, 6.0, 20), [-0.15, -0.1, 0.0], true),
        (tiled, [-0.25, 0.0, 0.0], true),
        (Level::default().slope(65.0, 6.0, 20).slope(115.0, 6.0, 20), [0.0, 0.3, 0.0], false),
    ];
    let mut rng = Rng::with_seed(3);
    for (level, feet, has_ground) in scenes {
        each_probe(&level, |probe| {
            for _ in 0..100 {
                let feet = feet.map(|part| part + 0.16 * (rng.f32() - 0.5));
                let found = probe.resolve(feet, [0.0; 3]);
                assert_eq!(found.ground.is_some(), has_ground, "{feet:?}");
                assert!(
                    found.ground.is_none_or(|ground| ground.distance < 0.3),
                    "{feet:?} {found:?}"
                );
            }
        });
    }
}
