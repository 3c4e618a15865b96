//! Answers checked by their certificates: a sample of the soak, and the pairs that are hardest.

mod caches;
mod casts;
mod depths;
mod slivers;
mod triangles;

use bolt_trials::awkward::Trial;
use bolt_trials::certify::{certify, describe, trials};

use super::*;

/// A quarter turn's component, as normalizing leaves it.
const ROOT: f32 = std::f32::consts::FRAC_1_SQRT_2.next_down();

#[track_caller]
fn assert_certified(trial: &Trial) {
    assert_eq!(certify(trial), Ok(()), "{}", describe(trial));
}

fn pose(rotation: [f32; 4], position: [f32; 3]) -> Pose {
    Pose::from_parts(position.into(), Rotation::new_unchecked(rotation.into()))
}

fn at_rest(
    a: impl Into<Convex>,
    pose_a: Pose,
    b: impl Into<Convex>,
    pose_b: Pose,
    tolerance: f32,
) -> Trial {
    Trial {
        shapes: [a.into(), b.into()],
        poses: [pose_a, pose_b],
        motion: Vector::zeros(),
        tolerance,
    }
}

#[test]
fn every_answer_about_awkward_pairs_has_its_certificate() {
    for (trial, verdict) in (0..400).flat_map(trials) {
        assert_eq!(verdict, Ok(()), "{}", describe(&trial));
    }
}

#[test]
fn every_route_agrees_on_ordinary_pairs() {
    for (pose_a, a, pose_b, b) in pairs(3000, 1.6) {
        let motion = (pose_b.translation.vector - pose_a.translation.vector).yzx();
        assert_certified(&Trial { motion, ..at_rest(a, pose_a, b, pose_b, TOLERANCE) });
    }
}
