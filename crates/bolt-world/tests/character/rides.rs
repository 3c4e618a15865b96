//! Ground that is teleported, and jumps on ground that moves fast.

use bolt_core::{Cuboid, Point, Pose, Vector};
use bolt_mesh::{DynamicComposite, Shape};
use bolt_world::{Character, CharacterSettings, Collider, Filter, Handle, World};

use crate::level::Level;
use crate::platforms::deck;
use crate::run::*;

fn add_block(run: &mut Run, center: [f32; 3], size: [f32; 3]) -> Handle {
    let pose = run.turn * Pose::from(Vector::from(center));
    run.world.insert(Collider::new(&pose, Cuboid::new(size.into()).unwrap())).unwrap()
}

#[test]
fn ground_that_is_teleported_leaves_the_character_behind() {
    for settings in sizes() {
        each_run_with(&deck(), settings, |run| {
            for (leap, is_jumping) in
                [[50.0, 0.0, 0.0], [0.0, 44.6, 0.0], [0.0, -9.0, 0.0], [0.0, 0.0, -5.0]]
                    .into_iter()
                    .flat_map(|leap| [(leap, false), (leap, true)])
            {
                run.move_level(Pose::identity());
                let start = run.stand_at([0.0; 3]);
                run.move_level(Vector::from(leap).into());
                run.character.jump(if is_jumping { 2.0 } else { 0.0 }).unwrap();
                let frames = run.walk([0.0; 3], 0.2);
                assert_each(&frames, |frame| {
                    !frame.is_grounded && (frame.position - start).norm() < 0.21
                });
                assert!(run.character.momentum().norm() < 2.0);
            }
        });
    }
}

#[test]
fn a_small_leap_of_the_ground_carries_but_does_not_throw() {
    each_run(&deck(), |run| {
        run.seconds = 1.0 / 240.0;
        run.stand_at([0.0; 3]);
        run.move_level(Pose::translation(1.0, 0.0, 0.0));
        run.character.jump(2.0).unwrap();
        run.walk([0.0; 3], 0.1);
        assert_near(run.position().x, 1.0, MILLIMETER);
    });
}

#[test]
fn any_speed_that_is_reached_by_degrees_is_ridden() {
    each_run(&deck(), |run| {
        let start = run.stand_at([0.0; 3]);
        for index in 1..=run.frames_in(1.0) {
            let time = index as f32 * run.seconds;
            let pose = Pose::translation(150.0 * time * time, 0.0, 0.0);
            run.move_level(pose);
            assert_near((run.step([0.0; 3]).position - pose * start).norm(), 0.0, MILLIMETER);
        }
        let velocity = run.turn.inverse() * run.character.ground_velocity();
        assert_near((velocity - Vector::x() * (300.0 - 150.0 * run.seconds)).norm(), 0.0, 0.05);
    });
}

#[test]
fn a_ride_passes_through_no_wall() {
    let plank = Level::default().block([-4.0, -0.1, -4.0], [4.0, 0.0, 4.0]);
    for settings in sizes() {
        each_run_with(&plank, settings, |run| {
            let wall = add_block(run, [2.0, 2.0, 0.0], [0.01, 3.8, 9.0]);
            // That it once moved as the plank does makes it no part of the plank.
            let home = *run.world.get(wall).unwrap().pose();
            run.world
                .set_pose(wall, &(home * Pose::translation(-60.0 * run.seconds, 0.0, 0.0)))
                .unwrap();
            run.world.set_pose(wall, &home).unwrap();
            for speed in [3.0, 30.0, 60.0] {
                run.move_level(Pose::identity());
                run.stand_at([0.0; 3]);
                for index in 1..=run.frames_in(4.0 / speed) {
                    run.move_level(Pose::translation(speed * index as f32 * run.seconds, 0.0, 0.0));
                    assert!(run.step([0.0; 3]).position.x < 2.0 - settings.radius());
                }
                assert_near(run.position().x, 1.995 - settings.radius(), MILLIMETER);
            }
        });
    }
}

/// Jumps on a level that moves at `velocity`, and checks that it goes as it would on a still one.
fn assert_jumps_as_if_still(run: &mut Run, spot: [f32; 3], velocity: Vector, speed: f32) {
    run.move_level(Pose::identity());
    let (start, mut aloft, mut landings) = (run.stand_at(spot), 0.0, Vec::new());
    for index in 1..=run.frames_in(0.2 + speed / 4.0) {
        let pose = Pose::from(velocity * (index as f32 * run.seconds));
        run.move_level(pose);
        if index == 3 {
            run.character.jump(speed).unwrap();
        }
        let frame = run.step([0.0; 3]);
        assert_near((frame.position - pose * start).xz().norm(), 0.0, 5.0 * MILLIMETER);
        aloft += if frame.is_grounded { 0.0 } else { run.seconds };
        landings.extend(run.character.landing_speed());
    }
    assert_near(aloft, 2.0 * speed / 9.81, 1.01 * run.seconds);
    assert_eq!(landings.len(), 1);
    assert_near(landings[0], speed, 0.01);
    assert_near((run.character.ground_velocity() - run.turn * velocity).norm(), 0.0, 0.01);
}

#[test]
fn a_jump_on_a_lift_takes_as_long_as_on_still_ground() {
    for (settings, speed) in sizes().into_iter().zip([3.0, 4.5, 6.0]) {
        each_run_with(&deck(), settings, |run| {
            for rise in [-8.0, 2.0, 6.0, 12.0, 20.0] {
                assert_jumps_as_if_still(run, [0.0; 3], Vector::y() * rise, speed);
            }
        });
    }
}

#[test]
fn a_jump_beside_the_wall_of_a_carriage_lands_on_its_spot() {
    for settings in sizes() {
        each_run_with(&deck(), settings, |run| {
            for (speed, gap) in
                [(-30.0, 0.001), (-30.0, 0.3), (-60.0, 0.05), (-8.0, 0.01), (30.0, 0.001)]
            {
                let spot = [3.0 - settings.radius() - gap, 0.0, 0.0];
                assert_jumps_as_if_still(run, spot, Vector::new(speed, 0.0, 1.0), 4.0);
            }
        });
    }
}

#[test]
fn a_carriage_that_stops_is_flown_into() {
    each_run(&deck(), |run| {
        run.stand_at([0.0; 3]);
        run.move_level(Pose::translation(30.0 * run.seconds, 0.0, 0.0));
        run.character.jump(4.0).unwrap();
        run.walk([0.0; 3], 1.0);
        assert_near(run.position().x, 30.0 * run.seconds + 3.0 - RADIUS, MILLIMETER);
    });
}

#[test]
fn a_lift_that_catches_up_with_a_jump_is_landed_on() {
    each_run(&deck(), |run| {
        run.place([0.0, 0.5, 0.0]);
        run.character.jump(5.0).unwrap();
        for index in 1..=run.frames_in(0.4) {
            let time = index as f32 * run.seconds;
            run.move_level(Pose::translation(0.0, 9.0 * time, 0.0));
            // They meet after 0.11 s.
            let is_grounded = run.step([0.0; 3]).is_grounded;
            assert!(if is_grounded { time > 0.08 } else { time < 0.12 + 2.0 * run.seconds });
        }
    });
}

#[test]
fn a_moving_child_carries_the_character_into_its_sibling_and_no_further() {
    let (slab, wall) = (Vector::new(9.0, 1.0, 2.0), Vector::new(0.1, 9.0, 2.0));
    let children = [(0.0, slab), (2.0, wall)]
        .map(|(x, size)| (Pose::translation(x, -0.5, 0.0), Cuboid::new(size).unwrap()));
    let mut world = World::new();
    let machine = Collider::new(&Pose::identity(), DynamicComposite::new(children).unwrap());
    let machine = world.insert(machine).unwrap();
    let mut rider = Character::new(Point::origin(), &CharacterSettings::default()).unwrap();
    for index in 0..8 {
        let pose = Pose::translation(0.6 * index as f32, -0.5, 0.0);
        let edit = |shape: &mut Shape| match shape {
            Shape::DynamicComposite(machine) => machine.set_child_pose(0, &pose).unwrap(),
            _ => unreachable!(),
        };
        world.edit_shape(machine, edit).unwrap();
        rider.update(&world, Vector::zeros(), 0.02, Filter::new()).unwrap();
    }
    assert_near(rider.position().x, 1.95 - RADIUS, MILLIMETER);
}
