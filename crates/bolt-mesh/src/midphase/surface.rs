//! The triangles of a mesh or a height field that are near a convex shape.

use bolt_core::ChildId;
use bolt_core::internal::{DVec, Frame, PosedRef, dispatch, larger, smaller};

use super::descent::{Descent, Leaves, Order};
use super::part::Part;
use crate::shapes::{Store, Surface};
use crate::triangles::{LocalTriangle, RoundedBounds, TriangleCuller, WIDTH};

impl Surface<'_> {
    /// Offers the number of each triangle that may be within `distance` of a shape at rest.
    #[inline(always)]
    pub fn each_near(
        &self,
        frame: &Frame,
        shape: PosedRef,
        distance: f32,
        mut visit: impl FnMut(u32),
    ) {
        let near = &RoundedBounds::new(shape, frame, distance, self.mesh_scale);
        if let Store::Field(grid) = self.store
            && grid.each_triangle_in(near, &mut visit)
        {
            return;
        }
        self.store.tree().for_each(&near.bounds(), |leaf| {
            let storage = &mut None;
            let leaf = self.store.leaf(leaf, storage);
            let mut lanes = dispatch!(simd => near.lanes_of(simd, leaf));
            while lanes != 0 {
                visit(leaf.ids[lanes.trailing_zeros() as usize % WIDTH]);
                lanes &= lanes - 1;
            }
        });
    }

    /// Offers the triangles that `descent` may find from `shape`, until `visit` returns true.
    #[inline(always)]
    pub fn any_around(
        &self,
        frame: &Frame,
        shape: PosedRef,
        descent: Descent,
        limit: &mut f64,
        mut visit: impl FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let mesh_scale = self.mesh_scale;
        // The triangles bring their own rounding, so that one huge one slows no other.
        let query_margin = descent.query_margin_of(shape) + mesh_scale.margin + mesh_scale.slack;
        let (heading, unit) = match descent.order {
            Order::Along(motion) if motion.length > 0.0 => {
                // Beyond this the shape has gone by, and a longer motion might not survive scaling.
                let span =
                    mesh_scale.bounding_radius + (shape.frame.origin - frame.origin).abs().sum();
                let span = 2.0 * (span + (shape.proxy.bounding_radius() + query_margin) as f64);
                (frame.inverse_rotate(motion.heading), smaller(motion.length, span))
            }
            _ => (DVec::ZERO, mesh_scale.least_factor()),
        };
        let most = match descent.order {
            Order::Outward => f64::INFINITY,
            _ if heading == DVec::ZERO => 0.0,
            _ => unit,
        };
        let cap = |limit: f64| larger(smaller(limit, most), 0.0) as f32;
        let culler = TriangleCuller::new(shape, frame, query_margin, heading, mesh_scale);
        let probe = mesh_scale.probe(&culler.bounds(), (heading * unit).to_vector());
        descent.walk(
            Leaves::One(self.store.tree(), probe, self.store.leaves()),
            unit,
            limit,
            |leaf, _, limit| {
                let storage = &mut None;
                let leaf = self.store.leaf(leaf, storage);
                let mut candidates = culler.cull(leaf, cap(*limit));
                while let Some((lane, clear)) = candidates.next_within(cap(*limit)) {
                    let local_triangle = LocalTriangle::new(leaf.triangle(lane), mesh_scale.scale);
                    let posed = local_triangle.posed(frame, mesh_scale.margin);
                    let id = Some(ChildId::new(leaf.ids[lane]));
                    if visit(&Part { posed: (&posed).into(), id, clear: clear as f64 }, limit) {
                        return true;
                    }
                }
                false
            },
        )
    }
}
