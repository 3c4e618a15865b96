//! The shortest way out of an overlap by brute force, from casts alone.

use bolt::prelude::*;

use super::Overlap;
use crate::random::Random;
use crate::solid::VectorF64;

const DIRECTIONS: usize = 40;
const REFINEMENTS: usize = 80;

/// The length of a move that frees A, and is the shortest of many. `known` is one that does.
pub(super) fn shortest_way_out(overlap: &Overlap, known: Vector, random: &mut Random) -> f32 {
    let Overlap { shapes: [a, b], poses: [pose_a, pose_b], .. } = overlap;
    let mut best = known;
    for round in 0..DIRECTIONS + REFINEMENTS {
        let spread = 0.5 * 0.95f32.powi(round.saturating_sub(DIRECTIONS) as i32);
        let direction = if round < DIRECTIONS {
            random.direction()
        } else {
            (best.normalize() + random.in_ball() * spread).normalize()
        };
        // From as far as the best so far, a cast back either starts in contact or finds a nearer place.
        let start = direction * best.norm();
        let hit = query::shapecast(
            &(Pose::from(start) * pose_a),
            -start,
            a,
            pose_b,
            b,
            &Options::default(),
        );
        if let Some(hit) = hit.filter(|hit| hit.fraction < 1.0) {
            best = start * (1.0 - hit.fraction);
        }
    }
    best.norm()
}

/// The shortest move that goes each depth along its normal, to within `slack`, by Hildreth's method.
/// It is very long if there is none.
pub(super) fn shortest_obeying(contacts: &[(Vector, f32)], slack: f32) -> f32 {
    let (mut push, mut shares) = (VectorF64::zeros(), vec![0.0; contacts.len()]);
    for _ in 0..5000 {
        let mut worst = 0f64;
        for (&(normal, depth), share) in contacts.iter().zip(&mut shares) {
            let shortfall = (depth - slack) as f64 - push.dot(&normal.cast());
            let step = shortfall.max(-*share);
            (*share, push, worst) =
                (*share + step, push + normal.cast() * step, worst.max(shortfall));
        }
        if worst <= 0.5 * slack as f64 {
            return push.norm() as f32;
        }
    }
    f32::INFINITY
}
