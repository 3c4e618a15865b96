//! The triangles of a mesh or a height field that are near a convex shape.

use bolt_bvh::internal::lanes;
use bolt_core::internal::{DVec, Frame, PosedRef, dispatch, smaller};
use bolt_core::{Aabb, ChildId};

use super::descent::{Descent, Leaves, Order};
use super::part::Part;
use crate::shapes::{Store, Surface};
use crate::triangles::{Leaf, LocalTriangle, RoundedBounds, TriangleCuller};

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
        self.store.each_leaf_in(&near.bounds(), |leaf| {
            for lane in lanes(dispatch!(simd => near.lanes_of(simd, leaf)) as u8) {
                visit(leaf.ids[lane]);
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
            _ => (DVec::ZERO, 1.0),
        };
        let cap = descent.cap(heading, unit);
        let culler = TriangleCuller::new(shape, frame, query_margin, heading, mesh_scale);
        let probe = mesh_scale.probe(&culler.bounds(), (heading * unit).to_vector());
        // A block's leaves come in the order in which a cast reaches them.
        let count = self.store.leaves_per_id();
        let first = (usize::from(heading.x < 0.0) + 2 * usize::from(heading.z < 0.0)) & (count - 1);
        let leaves = Leaves::One(self.store.tree(), probe, mesh_scale.scale, self.store.leaves());
        descent.walk(leaves, unit, limit, |id, _, limit| {
            for place in 0..count {
                let (storage, place) = (&mut None, [id as usize, place ^ first]);
                let is_near = |bounds: &Aabb| culler.may_reach(bounds, cap(*limit));
                let Some(leaf) = self.store.leaf(place, storage, is_near) else { continue };
                let mut candidates = culler.cull(leaf, cap(*limit));
                while let Some((lane, clear)) = candidates.next_within(cap(*limit)) {
                    if self.with_part(frame, leaf, lane, clear, |part| visit(part, limit)) {
                        return true;
                    }
                }
            }
            false
        })
    }

    /// Offers a triangle of a leaf, for which the traversal's measure is at least `clear`.
    #[inline(always)]
    pub(super) fn with_part<T>(
        &self,
        frame: &Frame,
        leaf: &Leaf,
        lane: usize,
        clear: f32,
        visit: impl FnOnce(&Part) -> T,
    ) -> T {
        let triangle = LocalTriangle::new(leaf.triangle(lane), self.mesh_scale.scale);
        let posed = triangle.posed(frame, self.mesh_scale.margin);
        let id = Some(ChildId::new(leaf.ids[lane]));
        visit(&Part { posed: (&posed).into(), id, clear: clear as f64 })
    }
}
