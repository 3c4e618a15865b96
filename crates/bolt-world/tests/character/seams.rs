//! Flat surfaces that are made of many pieces.

use bolt_core::Vector;
use bolt_world::BodyKind;

use crate::level::Level;
use crate::run::{MILLIMETER, RADIUS, Run, assert_each, assert_near, each_run};

/// Each frame, and so the whole walk, covers `expected` to a thousandth on level ground.
fn assert_glides(run: &mut Run, velocity: [f32; 3], expected: [f32; 3], seconds: f32) {
    let stride = Vector::from(expected) * run.seconds;
    let start = run.position();
    let frames = run.walk(velocity, seconds);
    assert_each(&frames, |frame| frame.is_grounded && frame.position.y.abs() <= MILLIMETER);
    // The positions that are compared are rounded, and a flat side feels the rounding of a seam too.
    let rounding = if run.kind() == BodyKind::Capsule { 4e-6 } else { 0.1 * MILLIMETER };
    assert_each(&frames, |frame| {
        (frame.moved - stride).xz().norm() <= 1e-3 * stride.norm() + rounding
    });
    let travel = stride * frames.len() as f32;
    assert_near((run.position() - start - travel).xz().norm(), 0.0, 1e-3 * travel.norm());
}

fn assert_crosses(level: &Level) {
    each_run(level, |run| {
        for velocity in [[5.0, 0.0, 0.0], [2.0, 0.0, 2.0], [2.0, 0.0, -2.0], [0.7, 0.0, 0.2]] {
            run.stand_at([-2.0, 0.0, 0.0]);
            assert_glides(run, velocity, velocity, 1.2);
        }
    });
}

fn tiles(crack: f32) -> Level {
    (0..144).fold(Level::default(), |level, index| {
        let (x, z) = ((index / 12 - 6) as f32, (index % 12 - 6) as f32);
        level.block([x, -0.5, z], [x + 1.0 - crack, 0.0, z + 1.0 - crack])
    })
}

#[test]
fn a_floor_of_two_triangles_is_smooth() {
    assert_crosses(&Level::floor());
}

#[test]
fn a_floor_of_12_800_triangles_is_smooth() {
    let level = Level::default().sheet([-10.0, 0.0, -10.0], [0.0, 0.0, 20.0], [20.0, 0.0, 0.0], 80);
    assert_eq!(level.triangles().len(), 12_800);
    assert_crosses(&level);
}

#[test]
fn flush_boxes_are_smooth() {
    assert_crosses(&tiles(0.0));
}

#[test]
fn cracks_of_two_centimeters_are_not_felt() {
    assert_crosses(&tiles(0.02));
}

#[test]
fn a_tiled_wall_is_smooth() {
    let wall = (0..96).fold(Level::floor(), |level, index| {
        let (x, y) = (0.5 * (index / 4 - 12) as f32, 0.5 * (index % 4) as f32);
        level.block([x, y, 0.0], [x + 0.5, y + 0.5, 0.5])
    });
    each_run(&wall, |run| {
        for (along, into) in [(4.0, 4.0), (5.0, 0.1), (0.5, 5.0), (3.0, 0.0)] {
            run.stand_at([-4.0, 0.0, -RADIUS]);
            assert_glides(run, [along, 0.0, into], [along, 0.0, 0.0], 1.5);
            assert_near(run.position().z, -RADIUS, MILLIMETER);
        }
    });
}

#[test]
fn a_jump_along_a_tiled_wall_catches_on_no_seam() {
    let wall = (0..16).fold(Level::floor(), |level, row| {
        level.block([-5.0, 0.25 * row as f32, 0.0], [5.0, 0.25 * (row + 1) as f32, 0.5])
    });
    each_run(&wall, |run| {
        run.stand_at([0.0, 0.0, -RADIUS]);
        run.character.jump(4.905).unwrap();
        let frames = run.walk([1.0, 0.0, 5.0], 0.9);
        assert_each(&frames, |frame| !frame.is_grounded);
        assert_near(frames[run.frames_in(0.5) - 1].position.y, 4.905 / 4.0, MILLIMETER);
    });
}
