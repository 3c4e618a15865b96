//! The triangles that cannot have the deepest contact, and so need no clipping.

use bolt_core::internal::{DVec, dispatch, larger};

use super::candidate::{BODY, Candidate, CoreBounds, OBSTACLE, State};
use crate::midphase::Scene;

pub(super) struct Shallower {
    /// Some contact is at least this deep.
    depth: f64,
    /// The last child of the body that was asked about, a normal, and its core's lowest level along that.
    bottom: Option<(u32, DVec, f64)>,
}

impl Shallower {
    pub fn new(candidates: &[Candidate]) -> Self {
        let kept = candidates.iter().filter(|it| matches!(it.state, State::Kept | State::Internal));
        let depth = kept.map(|it| -it.contact.separation - it.thresholds.contact);
        Self { depth: depth.fold(f64::NEG_INFINITY, larger), bottom: None }
    }

    pub fn raise(&mut self, depth: f64) {
        self.depth = larger(depth, self.depth);
    }

    /// No point of a pair is deeper than the overlap of its parts' projections on its normal.
    pub fn holds(&mut self, scene: &Scene, candidate: &Candidate) -> bool {
        let CoreBounds::Triangle(corners) = candidate.cores[OBSTACLE] else { return false };
        let (child, normal) = (candidate.id.children[BODY], candidate.contact.normal);
        let known = self.bottom.filter(|known| (known.0, known.1) == (child, normal));
        let bottom = known.map_or_else(|| bottom_of(scene, child, normal), |known| known.2);
        self.bottom = Some((child, normal, bottom));
        let top = corners.into_iter().map(|it| it.dot(normal)).fold(f64::NEG_INFINITY, larger);
        let radius = candidate.radii[BODY] + candidate.radii[OBSTACLE];
        top - bottom + radius + 4.0 * candidate.thresholds.contact < self.depth
    }
}

fn bottom_of(scene: &Scene, child: u32, normal: DVec) -> f64 {
    scene.with_body_part(child, |part| {
        let down = part.frame.inverse_rotate(-normal);
        part.frame
            .transform_point(dispatch!(simd => part.proxy.core.support(simd, down)))
            .dot(normal)
    })
}
