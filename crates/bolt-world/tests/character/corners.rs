//! Walls that meet.

use bolt_world::BodyKind;

use crate::level::Level;
use crate::run::*;

#[test]
fn a_corner_is_rested_in_and_left_at_once() {
    for degrees in [90f32, 30.0, 10.0] {
        let (sine, cosine) = (0.5 * degrees).to_radians().sin_cos();
        each_run(&Level::floor().corner(degrees, 8), |run| {
            let reach = run.reach([sine, 0.0, cosine]);
            for (speed, aside) in [(5.0, 0.0), (5.0, 1.0), (0.5, -0.1), (20.0, 3.0)] {
                run.stand_at([-reach / sine - 0.5, 0.0, 0.02]);
                run.walk([speed, 0.0, aside], 1.5);
                let frames = run.walk([speed, 0.0, aside], 0.5);
                assert_still(&frames);
                assert_each(&frames, |frame| frame.is_grounded);
                for side in [1.0, -1.0] {
                    let gap = -run.position().x * sine + side * run.position().z * cosine - reach;
                    assert_near(gap, 0.0, 2.0 * MILLIMETER);
                }
                let stride = speed * run.seconds;
                assert_near(run.step([-speed, 0.0, 0.0]).moved.x, -stride, 0.001 * stride + 2e-6);
            }
        });
    }
}

#[test]
fn a_jump_in_a_sharp_corner_is_not_held() {
    each_run(&Level::floor().corner(10.0, 8), |run| {
        run.stand_at([-5.4, 0.0, 0.0]);
        run.walk([5.0, 0.0, 0.0], 0.2);
        run.character.jump(4.905).unwrap();
        let frames = run.walk([5.0, 0.0, 0.0], 1.1);
        assert_near(frames[run.frames_in(0.5) - 1].position.y, 4.905 / 4.0, MILLIMETER);
        assert!(run.character.ground().is_some());
    });
}

#[test]
fn a_door_is_passed_only_if_it_is_wide_enough() {
    for width in [0.802, 0.79] {
        let jamb = |level: Level, side: f32| {
            level.sheet([0.0, 0.0, 0.5 * width * side], [0.0, 0.0, 5.0 * side], [0.0, 3.0, 0.0], 1)
        };
        each_run(&jamb(jamb(Level::floor(), 1.0), -1.0), |run| {
            for speed in [1.5, 5.0] {
                // A box has no curve to guide it in.
                run.stand_at([-1.0, 0.0, if run.kind() == BodyKind::Cuboid { 0.0 } else { 0.1 }]);
                run.walk([speed, 0.0, 0.0], 3.0 / speed);
                if width > 2.0 * RADIUS {
                    assert!(run.position().x > 1.5, "{}", run.position());
                } else {
                    assert!(run.position().x < 0.0);
                    assert_still(&run.walk([speed, 0.0, 0.0], 0.5));
                }
            }
        });
    }
}
