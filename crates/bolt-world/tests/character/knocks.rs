//! Knocks, landings, and moves that keep a character's state.

use bolt_core::{Point, Vector};
use bolt_world::CharacterSettings;

use crate::level::Level;
use crate::run::*;

#[test]
fn a_knock_slides_as_far_at_every_rate_and_keeps_the_ground() {
    for (speed, braking) in [(2.0, 20.0), (8.0, 20.0), (6.0, 7.0)] {
        let settings = CharacterSettings::default().with_braking(braking);
        each_run_with(&Level::floor().stairs(0.18, 0.3, 4), settings, |run| {
            run.stand_at([-1.0, 0.0, 0.0]);
            run.character.knock(run.turn * Vector::x() * speed).unwrap();
            assert_each(&run.walk([0.0, 0.0, 1.0], 1.0), |frame| frame.is_grounded);
            assert_near(run.position().x + 1.0, speed * speed / (2.0 * braking), 0.01);
            assert_near(run.position().z, 1.0, 0.01);
            assert_eq!(run.character.momentum(), Vector::zeros());
        });
    }
}

#[test]
fn a_wall_ends_the_part_of_a_knock_that_goes_into_it() {
    each_run(&Level::floor().block([0.0, 0.0, -9.0], [1.0, 3.0, 9.0]), |run| {
        run.stand_at([-0.5, 0.0, 0.0]);
        run.character.knock(run.turn * Vector::new(10.0, 0.0, 10.0)).unwrap();
        run.walk([0.0; 3], 0.1);
        let momentum = run.turn.inverse() * run.character.momentum();
        assert!(momentum.x.abs() < 0.01 && momentum.z > 7.0, "{momentum}");
    });
}

#[test]
fn a_knock_upward_flies_unbraked_and_slides_when_it_lands() {
    each_run(&Level::floor(), |run| {
        run.stand_at([0.0; 3]);
        run.character.knock(run.turn * Vector::new(4.0, 4.905, 0.0)).unwrap();
        run.walk([0.0; 3], 0.9);
        assert_near(run.position().x, 3.6, MILLIMETER);
        run.walk([0.0; 3], 0.6);
        assert_near(run.position().x, 4.4, 4.01 * run.seconds);
    });
}

#[test]
fn a_landing_is_reported_once_with_the_speed_of_the_fall() {
    each_run(&Level::floor(), |run| {
        for height in [0.3f32, 2.0, 11.0] {
            run.place([0.0, height, 0.0]);
            let mut landings = Vec::new();
            for _ in 0..run.frames_in(1.7) {
                run.step([1.0, 0.0, 0.0]);
                landings.extend(run.character.landing_speed());
            }
            assert_eq!(landings.len(), 1);
            assert_near(landings[0], (2.0 * 9.81 * height).sqrt(), 0.01);
        }
    });
}

#[test]
fn a_character_that_is_moved_keeps_its_momentum_and_its_ground() {
    each_run(&Level::floor(), |run| {
        run.stand_at([0.0; 3]);
        run.character.set_position(run.turn * Point::new(5.0, 0.0, 0.0)).unwrap();
        assert!(run.character.ground().is_some() && run.step([0.0; 3]).is_grounded);
        assert_eq!(run.character.landing_speed(), None);

        run.character.jump(4.905).unwrap();
        run.walk([0.0; 3], 0.2);
        run.character.set_position(run.turn * (run.position() + Vector::x() * -9.0)).unwrap();
        run.walk([0.0; 3], 0.3);
        assert_near((run.position() - Point::new(-4.0, 4.905 / 4.0, 0.0)).norm(), 0.0, MILLIMETER);
    });
}
