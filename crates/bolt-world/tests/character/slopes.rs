//! Slopes that can be walked, and those that cannot.

use bolt_core::Vector;
use bolt_world::{CharacterSettings, TouchKind};

use crate::level::Level;
use crate::run::*;

/// The height of the feet at rest on a slope through the origin.
fn resting_height(run: &Run, degrees: f32, x: f32) -> f32 {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    (x * sine + run.reach([sine, -cosine, 0.0])) / cosine
}

/// A slope 3 long across up, between a floor and a plateau.
fn hill(degrees: f32) -> Level {
    let (length, top) = (3.0 / degrees.to_radians().cos(), 3.0 * degrees.to_radians().tan());
    Level::floor().slope(degrees, length, 8).block([3.0, 0.0, -10.0], [12.0, top, 10.0])
}

#[test]
fn walkable_slopes_keep_the_ground_and_the_speed_both_ways() {
    for degrees in [30.0, 55.0, 60.0] {
        each_run(&hill(degrees), |run| {
            for (speed, drift) in [(1.5, 0.0), (5.0, 2.0), (15.0, 0.0)] {
                run.stand_at([-1.0, 0.0, 0.0]);
                for way in [1.0, -1.0] {
                    let velocity = Vector::new(speed, 0.0, drift) * way;
                    let frames = run.walk(velocity.into(), 5.0 / speed);
                    let stride = velocity * run.seconds;
                    assert_each(&frames, |frame| frame.is_grounded);
                    assert_each(&frames, |frame| {
                        (frame.moved - stride).xz().norm() < 0.01 * stride.norm()
                    });
                }
                assert_near(run.position().y, 0.0, MILLIMETER);
            }
        });
    }
}

#[test]
fn standing_on_a_slope_does_not_drift() {
    for degrees in [30.0, 55.0] {
        each_run(&hill(degrees), |run| {
            let start = run.stand_at([1.5, resting_height(run, degrees, 1.5) + 0.5, 0.3]);
            assert_near(start.x, 1.5, MILLIMETER);
            let frames = run.walk([0.0; 3], 10.0);
            assert_each(&frames, |frame| {
                frame.is_grounded && (frame.position - start).norm() < MILLIMETER
            });
        });
    }
}

#[test]
fn a_jump_into_a_slope_does_not_pop() {
    for degrees in [30.0, 55.0] {
        each_run(&Level::default().slope(degrees, 24.0, 8), |run| {
            for speed in [1.5, 5.0] {
                run.stand_at([1.0, resting_height(run, degrees, 1.0), 0.0]);
                run.character.jump(5.0).unwrap();
                for index in 0..run.frames_in(1.2) {
                    let rise = (5.0 - 9.81 * (index as f32 + 0.5) * run.seconds) * run.seconds;
                    let on_arc = run.position().y + rise;
                    let frame = run.step([speed, 0.0, 0.0]);
                    let on_slope = resting_height(run, degrees, frame.position.x);
                    assert_near(frame.position.y, on_arc.max(on_slope), 2.0 * MILLIMETER);
                }
                assert!(run.character.ground().is_some());
            }
        });
    }
}

#[test]
fn walking_into_a_steep_slope_gains_no_height() {
    for degrees in [61.0, 65.0] {
        each_run(&Level::floor().slope(degrees, 6.0, 20), |run| {
            run.stand_at([-1.0, 0.0, -3.0]);
            let frames = run.walk([5.0, 0.0, 0.5], 10.0);
            assert_each(&frames, |frame| frame.is_grounded && frame.position.y < MILLIMETER);
            assert!(run.touched(TouchKind::Wall));
            assert_near(run.position().z, 2.0, 0.005);
        });
    }
}

#[test]
fn a_steep_slope_is_slid_down_however_the_character_pushes() {
    each_run(&Level::floor().slope(65.0, 6.0, 20), |run| {
        for push in [0.0, 5.0] {
            run.place([1.7, resting_height(run, 65.0, 1.7) + 0.01, 0.0]);
            run.walk([push, 0.0, 0.0], 0.2);
            assert!(run.touched(TouchKind::Wall) && !run.character.is_supported());
            let frames = run.walk([push, 0.0, 0.0], 1.3);
            assert_each(&frames, |frame| {
                frame.is_grounded == (frame.position.y < 0.51 * MILLIMETER)
            });
            assert_each(&frames, |frame| frame.moved.y < 0.1 * MILLIMETER);
            assert!(run.character.ground().is_some());
        }
    });
}

#[test]
fn a_steep_v_is_rested_in_and_moved_along() {
    each_run(&Level::default().slope(65.0, 6.0, 8).slope(115.0, 6.0, 8), |run| {
        run.place([0.5, 3.0, -3.0]);
        let mut frames = run.walk([0.0; 3], 2.0);
        let rest = run.position();
        assert_near(rest.y, resting_height(run, 65.0, 0.0), 2.0 * MILLIMETER);
        for push in [0.0, 5.0] {
            let resting = run.walk([push, 0.0, 0.0], 10.0);
            assert_still(&resting);
            frames.extend(resting);
        }
        assert_near((run.position() - rest).norm(), 0.0, MILLIMETER);
        assert!(run.character.momentum().norm() < 1e-3 && run.character.is_supported());

        frames.extend(run.walk([1.0, 0.0, 3.0], 2.0));
        assert_near(run.position().z, 3.0, 0.006);
        assert_each(&frames, |frame| !frame.is_grounded);
    });
}

#[test]
fn the_ridge_of_a_steep_pyramid_is_no_stair() {
    let (apex, base) = ([0.0, 7.5, 0.0], [[-2.0, -2.0], [-2.0, 2.0], [2.0, 2.0], [2.0, -2.0]]);
    let corner = |index: usize| [base[index % 4][0], 0.0, base[index % 4][1]].into();
    let faces = (0..4).map(|index| [corner(index), corner(index + 1), apex.into()]);
    each_run(&Level::of(faces.chain(Level::floor().triangles()).collect()), |run| {
        run.stand_at([-3.0, 0.0, -3.0]);
        assert_each(&run.walk([2.0, 0.0, 2.0], 2.0), |frame| frame.position.y < MILLIMETER);
    });
}

#[test]
fn walking_along_a_steep_bank_keeps_the_ground_uphill_and_down() {
    let bank = hill(30.0).sheet([-5.0, 0.0, 0.0], [15.0, 0.0, 0.0], [0.0, 6.0, 2.5], 6);
    each_run(&bank, |run| {
        run.stand_at([-1.0, 0.0, -0.5]);
        for way in [1.0, -1.0] {
            let start = run.position();
            assert_each(&run.walk([3.0 * way, 0.0, 2.0], 1.6), |frame| frame.is_grounded);
            assert_near(run.position().x - start.x, 4.8 * way, 0.2);
        }
    });
}

#[test]
fn the_slope_limit_is_adjustable() {
    let settings = CharacterSettings::default().with_slope_limit(25f32.to_radians());
    each_run_with(&hill(30.0), settings, |run| {
        run.stand_at([-1.0, 0.0, 0.0]);
        assert_each(&run.walk([3.0, 0.0, 0.0], 1.0), |frame| frame.position.y < MILLIMETER);
    });
}

#[test]
fn a_jump_while_running_uphill_lands_when_it_meets_the_slope() {
    for (degrees, settings) in [25.0, 35.0, 45.0].into_iter().zip(sizes()) {
        each_run_with(&Level::default().slope(degrees, 40.0, 4), settings, |run| {
            for speed in [3.0, 6.0, 9.0] {
                run.stand_at([1.0, resting_height(run, degrees, 1.0), 0.0]);
                run.character.jump(5.0).unwrap();
                let frames = run.walk([speed, 0.0, 0.0], 1.0);
                let aloft = frames.iter().filter(|frame| !frame.is_grounded).count() as f32;
                let expected = (2.0 * (5.0 - speed * degrees.to_radians().tan()) / 9.81).max(0.0);
                assert_near(aloft * run.seconds, expected, 1.01 * run.seconds);
            }
        });
    }
}

#[test]
fn a_throw_at_a_slope_lands_on_it() {
    each_run(&Level::floor().slope(45.0, 20.0, 4), |run| {
        run.stand_at([-1.0, 0.0, 0.0]);
        run.character.set_momentum(run.turn * Vector::new(12.0, 5.0, 0.0)).unwrap();
        assert!(run.walk([0.0; 3], 0.25).last().unwrap().is_grounded);
    });
}

#[test]
fn the_steepest_slopes_are_walked_down_if_the_limit_allows() {
    for (degrees, snap_distance) in [(80.0, 0.35), (70.0, 0.0), (50.0, 0.0)] {
        let settings = CharacterSettings::default().with_slope_limit(85f32.to_radians());
        each_run_with(&hill(degrees), settings.with_snap_distance(snap_distance), |run| {
            for speed in [1.5, 8.0] {
                run.stand_at([3.5, 3.0 * degrees.to_radians().tan(), 0.0]);
                assert_each(&run.walk([-speed, 0.0, 0.0], 4.8 / speed), |frame| frame.is_grounded);
                assert_near(run.position().y, 0.0, MILLIMETER);
            }
        });
    }
}
