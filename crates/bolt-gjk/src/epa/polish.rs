//! Finishes what the polytope had no room for.
//!
//! Round shapes near a common axis have a whole ring of directions of nearly least depth, and a
//! polytope needs hundreds of faces to rule them out. Its best direction is close, though. Moving A
//! clear along a direction and asking GJK for the way back always yields one that is no deeper.

use bolt_core::internal::results::Gap;
use bolt_core::internal::{DVec, Pair, Placed, Thresholds, View, Witness};

use crate::search::gap;

/// Each round is one GJK search. Most pairs settle in ten.
const MOST_ROUNDS: usize = 48;

/// How far beyond touching A is moved, as a share of the pair's reach. Less converges faster, but
/// makes GJK's direction noisier.
const RETREAT: f64 = 1.0 / 32.0;

/// GJK's direction is only good to the square root of its gap, so it refines this much further.
const REFINEMENT: f64 = 1e-4;

#[cold]
#[inline(never)]
pub(super) fn polish(pair: &Pair, start: DVec) -> Witness {
    let Some(mut best) = descend(pair, start) else {
        return pair.witness(pair.lowest_alone(start), start);
    };
    // Along a nearly level valley each plain step is tiny, so the stride doubles while that pays.
    let (mut step, mut stride) = (best.normal - start, 0.0);
    for _ in 0..MOST_ROUNDS {
        let Some(from) = (best.normal + step * stride).unit() else { break };
        let Some(next) = descend(pair, from) else { break };
        let gain = next.gap - best.gap;
        if gain > 0.0 {
            (step, best) = (next.normal - best.normal, next);
        }
        let is_slow = gain <= pair.thresholds.resolution * REFINEMENT;
        stride = match (is_slow, stride > 0.0) {
            (true, false) => break,
            (true, true) => 0.0,
            (false, true) => 2.0,
            (false, false) => 1.0,
        };
    }
    best
}

/// The contact whose normal GJK finds once A has been moved clear along `normal`.
fn descend(pair: &Pair, normal: DVec) -> Option<Witness> {
    let retreat = RETREAT * (pair.a.view.core_reach + pair.b.view.core_reach) as f64;
    let shift = normal * (retreat - pair.lowest_alone(normal).point.dot(normal));
    let (a, b) = (&core_of(pair.a), &core_of(pair.b));
    let fine = pair.thresholds.resolution * REFINEMENT;
    let thresholds = Thresholds { contact: fine, accuracy: fine, resolution: fine };
    let cores = Pair { a, b, offset: pair.offset + shift, radius: 0.0, thresholds };
    let Gap::Apart(Witness { point_a, point_b, normal, .. }) = gap(&cores, f64::INFINITY) else {
        return None;
    };
    Some(Witness {
        point_a: point_a - shift - normal * pair.a.view.radius as f64,
        point_b: point_b + normal * pair.b.view.radius as f64,
        normal,
        gap: pair.gap_along(normal),
    })
}

fn core_of<'a>(shape: &Placed<'a>) -> Placed<'a> {
    Placed { view: View { radius: 0.0, ..shape.view }, frame: shape.frame }
}
