//! Each question about a convex pair, by a closed form where there is one and by GJK otherwise.

use bolt_core::internal::results::{Gap, Impact, Motion};
use bolt_core::internal::{Core, DVec, Pair, Witness};
use bolt_gjk::internal as gjk;

use crate::closed::{self, Clip};
use crate::sat::boxes::{self, Finding};

/// The half sizes, if both cores are boxes.
#[inline(always)]
pub(crate) fn halves(pair: &Pair) -> Option<[[f32; 3]; 2]> {
    match (pair.a.view.core, pair.b.view.core) {
        (Core::Cuboid { half_size: a }, Core::Cuboid { half_size: b }) => Some([a, b]),
        _ => None,
    }
}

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
    let Some(nearest) = closed::nearest(pair) else { return gjk::gap(pair, limit) };
    let distance = nearest.point.length();
    if distance <= pair.contact_radius() {
        Gap::Touching(pair.shared_point(nearest))
    } else if distance <= pair.contact_radius() + limit {
        Gap::Apart(pair.witness(nearest, nearest.point * (1.0 / distance)))
    } else {
        Gap::Beyond
    }
}

/// The signed gap, unless it is wider than `limit` and the tolerance. `hint` is a likely normal.
#[inline(always)]
pub fn signed_gap(pair: &Pair, limit: f64, mut hint: Option<DVec>) -> Option<Witness> {
    if let Some(halves) = halves(pair) {
        match boxes::signed_gap(pair, halves, limit) {
            Finding::Beyond => return None,
            Finding::Exact(witness) => return Some(witness),
            Finding::Near(normal) => hint = Some(normal),
        }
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
    match closed::clip(pair, motion) {
        Clip::Miss => None,
        Clip::Hit { distance, normal } => {
            let center = pair.a.frame.origin + motion.heading * distance;
            Some(Impact {
                distance,
                point: center - normal * pair.a.view.radius as f64,
                normal: Some(normal),
            })
        }
        Clip::Undecided => gjk::cast(pair, motion),
    }
}
