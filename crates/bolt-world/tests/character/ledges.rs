//! Ledges, and what is overhead.

use bolt_world::{BodyKind, CharacterSettings, Filter, TouchKind};

use crate::level::Level;
use crate::run::*;

fn ledge(height: f32) -> Level {
    Level::floor().block([-5.0, 0.0, -5.0], [0.0, height, 5.0])
}

#[test]
fn a_character_stands_just_past_a_ledge() {
    each_run(&ledge(3.0), |run| {
        let start = run.stand_at([0.05, 3.0, 0.0]);
        assert_near(start.x, 0.05, MILLIMETER);
        let frames = run.walk([0.0; 3], 5.0);
        assert_each(&frames, |frame| {
            frame.is_grounded && (frame.position - start).norm() < MILLIMETER
        });
    });
}

#[test]
fn walking_off_a_ledge_loses_the_ground_once() {
    for height in [0.6, 3.0] {
        each_run(&ledge(height), |run| {
            for speed in [0.2, 0.5, 1.5, 5.0] {
                run.stand_at([-0.2, height, 0.0]);
                let frames = run.walk([speed, 0.0, 0.0], 0.7 / speed + 1.0);
                let changes =
                    frames.windows(2).filter(|pair| pair[0].is_grounded != pair[1].is_grounded);
                assert_eq!(changes.count(), 2, "at {speed} from {height}");
                assert_near(run.position().y, 0.0, MILLIMETER);
            }
        });
    }
}

#[test]
fn a_fall_from_a_ledge_does_not_pause() {
    each_capsule_run(&ledge(3.0), |run| {
        run.stand_at([-0.2, 3.0, 0.0]);
        let frames = run.walk([1.5, 0.0, 0.0], 0.6);
        let first = frames.iter().find(|frame| !frame.is_grounded).unwrap();
        assert!(first.moved.y < -1.5 * run.seconds, "{first:?}");
    });
}

#[test]
fn a_gap_too_narrow_to_fall_through_is_stood_in_and_left() {
    each_run(&ledge(3.0).block([0.76, 0.0, -5.0], [5.0, 3.0, 5.0]), |run| {
        run.stand_at([0.38, 3.5, 0.0]);
        run.walk([1.0, 0.0, 0.0], 1.0);
        assert_near(run.position().y, 3.0, MILLIMETER);
    });
}

#[test]
fn a_narrow_trim_on_a_wall_is_no_foothold() {
    each_capsule_run(&ledge(3.0).block([0.0, 1.0, -5.0], [0.03, 1.1, 5.0]), |run| {
        run.place([0.41, 2.0, 0.0]);
        let frames = run.walk([-1.0, 0.0, 0.0], 3.0);
        assert_each(&frames, |frame| frame.is_grounded == (frame.position.y < MILLIMETER));
        assert!(run.character.ground().is_some());
    });
}

fn assert_stops_at(level: &Level, expected: impl Fn(&Run) -> (f32, TouchKind)) {
    each_run(level, |run| {
        let (x, kind) = expected(run);
        for speed in [0.5, 5.0, 30.0] {
            run.stand_at([x - 0.5, 0.0, 0.0]);
            let frames = run.walk([speed, 0.0, 0.0], 1.5);
            assert_each(&frames, |frame| frame.is_grounded && frame.position.y < MILLIMETER);
            assert_still(&frames[run.frames_in(1.1)..]);
            assert_near(run.position().x, x, 0.01);
            assert!(run.touched(kind));
            assert_near(run.step([-1.0, 0.0, 0.0]).moved.x, -run.seconds, 1e-5);
        }
    });
}

#[test]
fn a_lintel_stops_the_character() {
    for height in [1.5f32, 1.7, 1.79] {
        let reach = (RADIUS.powi(2) - (height - 1.4).powi(2)).sqrt();
        let kind = if height < 1.6 { TouchKind::Wall } else { TouchKind::Ceiling };
        assert_stops_at(
            &Level::floor().block([0.0, height, -5.0], [0.1, 3.0, 5.0]),
            |run| match run.kind() {
                BodyKind::Capsule => (-reach, kind),
                _ => (-RADIUS, TouchKind::Wall),
            },
        );
    }
}

#[test]
fn a_ceiling_that_slopes_down_stops_the_character() {
    for degrees in [10f32, 45.0] {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let level = Level::floor().slope(180.0 - degrees, 15.0, 8);
        assert_stops_at(&level, |run| (-run.reach([sine, cosine, 0.0]) / sine, TouchKind::Ceiling));
    }
}

#[test]
fn a_tabletop_stops_the_character() {
    let table = Level::floor().block([0.0, 0.75, -1.0], [2.0, 0.78, 1.0]);
    assert_stops_at(&table, |_| (-RADIUS, TouchKind::Wall));
}

#[test]
fn a_head_bump_is_reported_and_ends_the_jump() {
    each_run(&Level::floor().block([-5.0, 2.2, -5.0], [5.0, 2.5, 5.0]), |run| {
        run.stand_at([0.0; 3]);
        assert!(!run.touched(TouchKind::Ceiling));
        run.character.jump(6.0).unwrap();
        assert!(
            (0..100)
                .any(|_| !run.step([1.0, 0.0, 0.0]).is_grounded && run.touched(TouchKind::Ceiling))
        );
        assert_near(run.position().y, 0.4, MILLIMETER);
        assert!(run.character.momentum().norm() < 1e-3);
        assert!(run.step([1.0, 0.0, 0.0]).moved.y < 0.0);
    });
}

#[test]
fn a_crouching_character_knows_whether_it_can_stand() {
    each_run(&Level::floor().block([0.0, 1.3, -5.0], [2.0, 2.0, 5.0]), |run| {
        run.stand_at([-1.0, 0.0, 0.0]);
        run.character.set_settings(&run.character.settings().with_height(1.2)).unwrap();
        for has_room in [false, true] {
            run.walk([2.0, 0.0, 0.0], 1.0);
            assert_eq!(run.character.has_room(&run.world, 1.8, Filter::new()), Ok(has_room));
            assert_eq!(run.character.has_room(&run.world, 1.29, Filter::new()), Ok(true));
        }
    });
}

#[test]
fn a_drop_beyond_the_snap_distance_is_a_fall_whatever_the_slope_limit() {
    let avatar = CharacterSettings::new(1.0, 5.0).with_gravity(196.2);
    let cases =
        [(avatar, 4.0, 16.0), (avatar, 2.5, 50.0), (sizes()[0], 0.6, 5.0), (sizes()[2], 1.2, 2.0)];
    for (settings, height, speed) in cases {
        for limit in [85f32, 89.0, 90.0] {
            each_run_with(&ledge(height), settings.with_slope_limit(limit.to_radians()), |run| {
                run.stand_at([-0.5, height, 0.0]);
                let frames = run.walk([speed, 0.0, 0.0], 0.3 + 2.0 * settings.radius() / speed);
                let most = settings.radius() + settings.snap_distance();
                assert_each(&frames, |frame| frame.moved.y > -most);
                assert!(frames.iter().any(|frame| !frame.is_grounded));
            });
        }
    }
}

#[test]
fn a_jump_at_a_sloped_ceiling_ends_there_and_is_not_thrown_aside() {
    for (degrees, settings) in [10f32, 30.0, 55.0].into_iter().zip(sizes()) {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        each_run_with(&Level::floor().slope(180.0 - degrees, 40.0, 4), settings, |run| {
            for speed in [3.0, 5.0, 20.0] {
                // There is 0.2 of headroom here.
                let start = run.stand_at([
                    -run.reach([sine, cosine, 0.0]) / sine - 0.2 * cosine / sine,
                    0.0,
                    0.0,
                ]);
                run.character.jump(speed).unwrap();
                let frames = run.walk([0.0; 3], 0.5);
                assert_each(&frames, |frame| frame.position.y < 0.201);
                assert!(frames.iter().any(|frame| frame.position.y > 0.195));
                assert_near((run.position() - start).norm(), 0.0, MILLIMETER);
            }
        });
    }
}
