//! The triangle of a surface that is nearest to a point.
//!
//! A shared corner ties with each of its triangles, so they are compared by distance alone, in the
//! surface's frame.

use bolt_bvh::internal::nearest_scaled;
use bolt_contact::internal::offset_from_triangle;
use bolt_core::internal::{DVec, Frame, Posed, SLOP, round_up};
use bolt_core::{Aabb, Vector};

use super::Surface;
use crate::triangles::{TriangleCuller, VACANT};

/// Its number, if it may be within `limit` of the point. Of equals it is the first.
pub(crate) fn nearest_triangle(
    surface: &Surface,
    frame: &Frame,
    point: DVec,
    limit: f64,
) -> Option<u32> {
    let (store, mesh_scale) = (surface.store, surface.mesh_scale);
    let (center, scale) = (frame.inverse_transform_point(point), DVec::from(mesh_scale.scale));
    let culler = TriangleCuller::new(
        (&Posed::point(point)).into(),
        frame,
        mesh_scale.slack,
        DVec::ZERO,
        mesh_scale,
    );
    let limit = limit + mesh_scale.margin as f64 + 4.0 * SLOP * mesh_scale.bounding_radius;
    let (mut best, mut cap) = ((f64::INFINITY, VACANT), round_up(limit));
    let probe = mesh_scale.probe(&culler.bounds(), Vector::zeros());
    nearest_scaled(store.tree(), probe, mesh_scale.scale, cap, |id, _| {
        for place in 0..store.leaves_per_id() {
            let (storage, is_near) = (&mut None, |bounds: &Aabb| culler.may_reach(bounds, cap));
            let Some(leaf) = store.leaf([id as usize, place], storage, is_near) else { continue };
            let mut candidates = culler.cull(leaf, cap);
            while let Some((lane, _)) = candidates.next_within(cap) {
                let corner = |index: usize| DVec::from(leaf.corner(index, lane)).scaled(scale);
                let offset = offset_from_triangle(center, [corner(0), corner(1), corner(2)]);
                if (offset.length_squared(), leaf.ids[lane]) < best {
                    best = (offset.length_squared(), leaf.ids[lane]);
                    cap = cap.min(round_up(offset.length()));
                }
            }
        }
        Some(cap)
    });
    Some(best.1).filter(|&triangle| triangle != VACANT)
}
