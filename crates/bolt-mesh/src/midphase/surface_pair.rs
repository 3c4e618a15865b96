//! The pairs of triangles of two surfaces that are near each other, by a tandem descent of both trees.

use bolt_bvh::internal::{lanes, scaled_pair};
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame};

use super::descent::{Descent, Leaves, Order, useful_length};
use super::traversal::Visitor;
use crate::shapes::Surface;
use crate::triangles::LeafCuller;

impl Descent {
    /// Offers the pairs that the descent may find, until `visit` returns true.
    #[inline(never)]
    pub(super) fn between(
        mut self,
        [a, b]: [&Surface; 2],
        [frame_a, frame_b]: [&Frame; 2],
        limit: &mut f64,
        visit: &mut Visitor,
    ) -> bool {
        let [scale_a, scale_b] = [a.mesh_scale, b.mesh_scale];
        let query_margin = self.query_margin + scale_a.margin + scale_b.margin;
        let a_in_b = frame_b.inverse_transform_frame(frame_a);
        if let Order::Along(motion) = self.order {
            let size = scale_a.bounding_radius + scale_b.bounding_radius + query_margin as f64;
            let length = useful_length(&motion, size + a_in_b.origin.abs().sum());
            self.order = Order::Along(Motion { length, ..motion });
        }
        let heading = self.motion().map_or(DVec::ZERO, |it| frame_b.inverse_rotate(it.heading));
        let culler = LeafCuller::new(&a_in_b, [scale_a, scale_b], query_margin, heading);
        let cap = self.cap(heading, self.unit());

        let pose = frame_a.inverse_transform_frame(frame_b).to_pose();
        let trees =
            scaled_pair([a.store.tree(), b.store.tree()], [scale_a.scale, scale_b.scale], &pose);
        let leaves = Leaves::Two(trees.with_reach(query_margin), self.motion_in(frame_a));
        self.walk(leaves, self.unit(), limit, |id_a, id_b, limit| {
            (0..a.store.leaves_per_id()).any(|place| {
                let storage = &mut None;
                let Some(leaf_a) = a.store.leaf([id_a as usize, place], storage, |_| true) else {
                    return false;
                };
                let moved = culler.moved(leaf_a);
                (0..b.store.leaves_per_id()).any(|place| {
                    let storage = &mut None;
                    let Some(leaf_b) = b.store.leaf([id_b as usize, place], storage, |_| true)
                    else {
                        return false;
                    };
                    for lane_a in lanes(culler.lanes_near(&moved, leaf_b, cap(*limit)) as u8) {
                        let mut candidates =
                            culler.cull(moved.triangle(lane_a), leaf_b, cap(*limit));
                        while let Some((lane_b, clear)) = candidates.next_within(cap(*limit)) {
                            if a.with_part(frame_a, leaf_a, lane_a, clear, |part_a| {
                                b.with_part(frame_b, leaf_b, lane_b, clear, |part_b| {
                                    visit(part_a, part_b, limit)
                                })
                            }) {
                                return true;
                            }
                        }
                    }
                    false
                })
            })
        })
    }
}
