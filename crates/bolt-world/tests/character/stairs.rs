//! Stairs, blocks and sills.

use bolt_world::{BodyKind, CharacterSettings, TouchKind};

use crate::level::Level;
use crate::run::*;

const SPEEDS: [f32; 3] = [0.5, 1.5, 5.0];

/// Walks up six steps and down again, with every frame grounded and near its full speed.
fn assert_takes_stairs(rise: f32, tread: f32, settings: CharacterSettings) {
    each_run_with(&Level::floor().stairs(rise, tread, 6), settings, |run| {
        for (speed, drift) in SPEEDS.map(|speed| (speed, 0.0)).into_iter().chain([(2.0, 2.0)]) {
            run.stand_at([-0.75, 0.0, 0.0]);
            let least = 0.9 * speed * run.seconds;
            for (way, end) in [(1.0, 6.0 * rise), (-1.0, 0.0)] {
                let frames = run.walk([speed * way, 0.0, drift * way], 3.0 / speed);
                assert_each(&frames, |frame| frame.is_grounded && frame.moved.x * way >= least);
                assert_near(run.position().y, end, MILLIMETER);
            }
        }
    });
}

#[test]
fn stairs_are_taken_at_full_speed_both_ways() {
    assert_takes_stairs(0.18, 0.3, CharacterSettings::default());
}

#[test]
fn stairs_are_taken_whatever_the_slope_limit() {
    assert_takes_stairs(0.18, 0.3, CharacterSettings::default().with_slope_limit(0.2));
}

#[test]
fn stairs_at_exactly_the_step_height_are_taken() {
    assert_takes_stairs(0.35, 0.4, CharacterSettings::default());
}

#[test]
fn steps_may_be_higher_than_the_radius() {
    assert_takes_stairs(0.34, 0.3, CharacterSettings::new(0.2, 1.8));
}

fn block(height: f32) -> Level {
    Level::floor().block([0.0, 0.0, -9.0], [9.0, height, 9.0])
}

#[test]
fn a_block_just_under_the_step_height_is_climbed() {
    each_run(&block(0.34), |run| {
        for (speed, drift) in
            SPEEDS.into_iter().flat_map(|speed| [(speed, 0.0), (speed, 3.0 * speed)])
        {
            run.stand_at([-1.0, 0.0, 0.0]);
            assert_each(&run.walk([speed, 0.0, drift], 2.0 / speed), |frame| frame.is_grounded);
            assert_near(run.position().x, 1.0, 0.01);
            assert_near(run.position().y, 0.34, MILLIMETER);
        }
    });
}

#[test]
fn a_block_just_over_the_step_height_stops_the_character() {
    each_run(&block(0.36), |run| {
        for speed in SPEEDS {
            run.stand_at([-1.0, 0.0, 0.0]);
            let frames = run.walk([speed, 0.0, 0.0], 2.0 / speed);
            assert_each(&frames, |frame| frame.is_grounded && frame.position.y < MILLIMETER);
            assert_still(&frames[frames.len() / 2..]);
            let end = if run.kind() == BodyKind::Capsule { -0.398 } else { -RADIUS };
            assert_near(run.position().x, end, 2.0 * MILLIMETER);
            assert!(run.touched(TouchKind::Wall));
        }
    });
}

#[test]
fn a_character_can_rest_on_the_very_edge_of_a_step() {
    each_run(&block(0.34), |run| {
        run.stand_at([-0.57, 0.0, 0.0]);
        run.walk([1.0, 0.0, 0.0], 0.2);
        let frames = run.walk([0.0; 3], 1.0);
        assert_still(&frames);
        assert_each(&frames, |frame| frame.is_grounded && frame.position.y > 0.05);
        assert!(run.character.ground().unwrap().normal.dot(&run.character.settings().up()) > 0.999);
    });
}

#[test]
fn a_low_fence_of_no_thickness_is_stepped_over() {
    each_run(&Level::floor().slope(90.0, 0.3, 1), |run| {
        for speed in SPEEDS {
            run.stand_at([-1.0, 0.0, 0.0]);
            assert_each(&run.walk([speed, 0.0, 0.0], 2.0 / speed), |frame| frame.is_grounded);
            assert_near(run.position().x, 1.0, 0.01);
        }
    });
}

#[test]
fn a_step_needs_only_as_much_headroom_as_it_is_high() {
    for (lintel, end) in [(2.07, 2.0), (2.0, 0.0)] {
        each_run(&block(0.25).block([0.0, lintel, -9.0], [9.0, 3.0, 9.0]), |run| {
            for speed in SPEEDS {
                run.stand_at([-1.0, 0.0, 0.0]);
                let frames = run.walk([speed, 0.0, 0.0], 3.0 / speed);
                assert_each(&frames, |frame| frame.is_grounded);
                assert_near(run.position().x, end, RADIUS + MILLIMETER);
                if end == 0.0 {
                    assert_still(&run.walk([speed, 0.0, 0.0], 0.5));
                }
            }
        });
    }
}

#[test]
fn steep_stairs_are_walked_down_with_ground_in_every_frame() {
    for (rise, tread) in [(0.3, 0.2), (0.34, 0.3), (0.34, 0.25)] {
        for settings in sizes() {
            each_run_with(&Level::floor().stairs(rise, tread, 6), settings, |run| {
                for speed in [1.0, 4.0, 9.0] {
                    run.stand_at([2.0, 6.0 * rise, 0.0]);
                    assert_each(&run.walk([-speed, 0.0, 0.0], 3.0 / speed), |frame| {
                        frame.is_grounded
                    });
                    assert_near(run.position().y, 0.0, MILLIMETER);
                }
            });
        }
    }
}

#[test]
fn a_step_whose_riser_leans_is_climbed_as_an_upright_one_is() {
    for (radius, step_height) in [(0.15, 0.35), (0.3, 0.5), (0.5, 0.6)] {
        let settings = CharacterSettings::new(radius, 1.8).with_step_height(step_height);
        for (degrees, share) in [(46f32, 0.98), (55.0, 0.6), (75.0, 0.98), (46.0, 1.1), (75.0, 1.1)]
        {
            let (rise, (sine, cosine)) = (share * step_height, degrees.to_radians().sin_cos());
            let step = Level::floor().slope(degrees, rise / sine, 1);
            let step = step.block([rise * cosine / sine, 0.0, -10.0], [9.0, rise, 10.0]);
            each_run_with(&step, settings.with_slope_limit(45f32.to_radians()), |run| {
                for speed in [1.5, 6.0] {
                    run.stand_at([-1.0, 0.0, 0.0]);
                    assert_each(&run.walk([speed, 0.0, 0.0], 3.0 / speed), |frame| {
                        frame.is_grounded
                    });
                    let is_low = share < 1.0;
                    assert_near(run.position().y, if is_low { rise } else { 0.0 }, MILLIMETER);
                    assert!(!is_low || run.position().x > 1.95, "{}", run.position());
                }
            });
        }
    }
}

#[test]
fn a_jump_that_grazes_an_edge_goes_on_up() {
    each_run(&block(0.34), |run| {
        for start in [-0.45, -0.6, -0.9] {
            run.stand_at([start, 0.0, 0.0]);
            run.character.jump(5.0).unwrap();
            assert_each(&run.walk([6.0, 0.0, 0.0], 0.5), |frame| !frame.is_grounded);
        }
    });
}
