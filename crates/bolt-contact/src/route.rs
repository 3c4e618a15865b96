//! Each question about a convex pair, by a closed form where there is one and by GJK otherwise.

use bolt_core::internal::results::{Gap, Impact, Motion};
use bolt_core::internal::{DVec, Pair, Witness};
use bolt_gjk::internal as gjk;

use crate::closed;
use crate::sat::boxes::Boxes;

/// Boxes further apart than this many times their reach are mostly nearest at corners, which give
/// no axis.
const NEAR: f64 = 1.5;

/// Whether the shapes are in contact.
#[inline(always)]
pub fn overlap(pair: &Pair) -> bool {
    let reach = pair.contact_radius();
    closed::nearest(pair).map_or_else(
        || gjk::overlap(pair),
        |nearest| nearest.point.length_squared() <= reach * reach,
    )
}

/// The gap between the shapes, if it is no wider than `limit`.
#[inline(always)]
pub fn gap(pair: &Pair, limit: f64) -> Gap {
    let Some(nearest) = closed::nearest(pair) else { return gap_by_search(pair, limit) };
    let distance = nearest.point.length();
    if distance <= pair.contact_radius() {
        Gap::Touching(pair.shared_point(nearest))
    } else if distance <= pair.contact_radius() + limit {
        Gap::Apart(pair.witness(nearest, nearest.point * (1.0 / distance)))
    } else {
        Gap::Beyond
    }
}

#[inline(always)]
fn gap_by_search(pair: &Pair, limit: f64) -> Gap {
    let near = NEAR * (pair.a.view.core_reach + pair.b.view.core_reach) as f64;
    let boxes = Boxes::of(pair).filter(|_| pair.offset.length_squared() < near * near);
    match boxes.map(|boxes| boxes.signed_gap(limit)) {
        Some(None) => Gap::Beyond,
        Some(Some(witness)) if witness.gap > pair.thresholds.contact => Gap::Apart(witness),
        _ => gjk::gap(pair, limit),
    }
}

/// The signed gap, unless it is wider than `limit` and the tolerance. `hint` is a likely normal.
#[inline(always)]
pub fn signed_gap(pair: &Pair, limit: f64, hint: Option<DVec>) -> Option<Witness> {
    if let Some(boxes) = Boxes::of(pair) {
        return boxes.signed_gap(limit);
    } else if let Some(nearest) = closed::nearest(pair) {
        let distance = nearest.point.length();
        if distance > pair.thresholds.resolution {
            let is_near = distance <= pair.contact_radius() + limit;
            return is_near.then(|| pair.witness(nearest, nearest.point * (1.0 / distance)));
        }
    }
    gjk::signed_gap(pair, limit, hint)
}

/// Moves A by `motion`.
#[inline(always)]
pub fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
    let clip = match Boxes::of(pair) {
        Some(boxes) if pair.radius == 0.0 => boxes.clip(motion),
        _ => closed::clip(pair, motion),
    };
    clip.or_else(|| gjk::cast(pair, motion))
}
