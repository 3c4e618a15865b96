//! Ground that moves, and overlaps that the character did not make.

use bolt_core::{Cuboid, Point, Pose, Vector};
use bolt_mesh::{DynamicComposite, Shape};
use bolt_world::{Character, CharacterSettings, Collider, Filter, World};

use crate::level::Level;
use crate::run::*;

/// A deck with a wall at x = 3.
pub fn deck() -> Level {
    Level::default()
        .block([-4.0, -0.1, -4.0], [4.0, 0.0, 4.0])
        .block([3.0, 0.0, -4.0], [3.1, 2.0, 4.0])
}

/// Stands for ten seconds on a deck that follows `path`, and returns how far it was turned.
fn assert_rides(run: &mut Run, path: impl Fn(f32) -> Pose) -> f32 {
    run.move_level(path(0.0));
    let (start, mut turn) = (run.stand_at([2.4, 0.0, 1.0]), 0.0);
    for index in 1..=run.frames_in(10.0) {
        let pose = path(index as f32 * run.seconds);
        run.move_level(pose);
        let frame = run.step([0.0; 3]);
        assert!(frame.is_grounded);
        assert_near((frame.position - pose * start).norm(), 0.0, MILLIMETER);
        turn += run.character.turn();
    }
    turn
}

#[test]
fn a_lift_carries_the_character_without_drift() {
    each_run(&deck(), |run| {
        for speed in [3.0, -3.0] {
            assert_rides(run, |time| Pose::translation(0.0, speed * time, 0.0));
        }
        assert_rides(run, |time| Pose::translation(0.0, 3.0 * (time % 2.0 - 1.0).abs() - 3.0, 0.0));
    });
}

#[test]
fn a_turntable_carries_and_turns_the_character() {
    each_run(&deck(), |run| {
        assert_near(assert_rides(run, |time| Pose::rotation(Vector::y() * 2.0 * time)), 20.0, 0.01);
    });
}

#[test]
fn a_fast_deck_does_not_catch_the_character_on_its_own_wall() {
    each_run(&deck(), |run| {
        assert_rides(run, |time| Pose::translation(-30.0 * time, 0.0, 0.0));
    });
}

#[test]
fn a_jump_on_a_moving_deck_lands_where_it_began() {
    each_run(&deck(), |run| {
        let start = run.stand_at([0.0; 3]);
        for index in 1..=run.frames_in(2.0) {
            let pose = Pose::translation(8.0 * index as f32 * run.seconds, 0.0, 0.0);
            run.move_level(pose);
            if index == 10 {
                run.character.jump(4.0).unwrap();
            }
            let frame = run.step([0.0; 3]);
            assert!(index != 10 || !frame.is_grounded);
            assert_near((frame.position - pose * start).xz().norm(), 0.0, 5.0 * MILLIMETER);
        }
        assert!(run.character.ground().is_some());
    });
}

#[test]
fn a_moving_child_of_a_composite_carries_the_character() {
    let slab = Cuboid::new(Vector::new(2.0, 1.0, 2.0)).unwrap();
    let machine = DynamicComposite::new([(Pose::identity(), slab)]).unwrap();
    let mut world = World::new();
    let handle = world.insert(Collider::new(&Pose::identity(), machine)).unwrap();
    let mut rider =
        Character::new(Point::new(0.0, 0.5, 0.0), &CharacterSettings::default()).unwrap();
    for index in 0..=100 {
        let pose = Pose::translation(0.1 * index as f32, 0.0, 0.0);
        let edit = |shape: &mut Shape| match shape {
            Shape::DynamicComposite(machine) => machine.set_child_pose(0, &pose).unwrap(),
            _ => unreachable!(),
        };
        world.edit_shape(handle, edit).unwrap();
        rider.update(&world, Vector::zeros(), 0.02, Filter::new()).unwrap();
    }
    assert_near(rider.position().x, 10.0, MILLIMETER);
}

#[test]
fn a_spawn_inside_the_level_is_free_within_three_frames() {
    let tiles = (0..64).fold(Level::default(), |level, index| {
        let (x, z) = (0.5 * (index / 8 - 4) as f32, 0.5 * (index % 8 - 4) as f32);
        level.block([x, -2.0, z], [x + 0.5, 0.0, z + 0.5])
    });
    let fine = Level::default().sheet([-2.0, 0.0, -2.0], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0], 20);
    let spawns = [
        (Level::floor(), [0.0, -0.3, 0.0], [0.0; 3], 180f32),
        (tiles.clone(), [0.1, -0.3, 0.0], [0.1, 0.0, 0.0], 180.0),
        (tiles, [0.1, -0.6, 0.0], [0.1, 0.0, 0.0], 180.0),
        (fine.clone(), [0.1, -0.3, 0.0], [0.1, 0.0, 0.0], 180.0),
        (fine, [0.1, -0.6, 0.0], [0.1, 0.0, 0.0], 180.0),
        (deck(), [2.9, 0.0, 0.0], [2.6, 0.0, 0.0], 180.0),
        (Level::floor().corner(90.0, 8), [-0.1414, -0.3, 0.0], [-0.5657, 0.0, 0.0], 90.0),
        (Level::floor().corner(30.0, 8), [-0.3864, -0.3, 0.0], [-1.5455, 0.0, 0.0], 30.0),
    ];
    for (level, spawn, free, corner) in spawns {
        each_run(&level, |run| {
            // A box reaches further into a corner.
            let (sine, cosine) = (0.5 * corner).to_radians().sin_cos();
            let back = Vector::x() * (run.reach([sine, 0.0, cosine]) - RADIUS) / sine;
            let free = Point::from(free) - back;
            run.place((Point::from(spawn) - back).into());
            run.unchecked_step([0.0; 3]);
            run.unchecked_step([0.0; 3]);
            let frame = run.step([0.0; 3]);
            assert!(
                frame.is_grounded && (frame.position - free).norm() < 0.01,
                "{spawn:?} {frame:?}"
            );
        });
    }
}

/// Moves a slab, which starts at `start`, at `velocity` for a second. Says whether that crushed.
fn press(start: Vector, velocity: Vector, character: &mut Character) -> bool {
    let mut world = Level::floor().world(&Default::default(), false);
    let slab = Cuboid::new(Vector::new(6.0, 4.0, 6.0)).unwrap();
    let slab = world.insert(Collider::new(&start.into(), slab)).unwrap();
    (1..=60).fold(false, |was_crushed, index| {
        world.set_pose(slab, &(start + velocity * (index as f32 / 60.0)).into()).unwrap();
        character.update(&world, Vector::zeros(), 1.0 / 60.0, Filter::new()).unwrap();
        assert!(character.position().y >= 0.0);
        was_crushed || character.is_stuck()
    })
}

#[test]
fn a_moving_wall_pushes_and_a_press_never_forces_through_the_floor() {
    let mut character = Character::new(Point::origin(), &CharacterSettings::default()).unwrap();
    assert!(!press(Vector::new(-4.0, 2.0, 0.0), Vector::x() * 3.0, &mut character));
    assert_near(character.position().x, 2.4, MILLIMETER);
    assert!(press(Vector::new(2.4, 4.0, 0.0), Vector::y() * -2.0, &mut character));
}
