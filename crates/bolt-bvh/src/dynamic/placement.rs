//! Which child a new box joins, and how a full node splits.
//!
//! The cost of a box is the sum of its sides, which Beckmann et al., "The R*-tree" (1990), call its
//! margin. Unlike the surface area heuristic (SAH), it also tells thin boxes of no area apart.

use bolt_core::Aabb;
use bolt_core::internal::dispatch;
use fearless_simd::{Level, prelude::*};

use crate::boxes::{Boxes, each_axis};
use crate::node::{Child, Node, WIDTH};
use crate::ranking::{lane_mask, lowest_lane};

/// What a child's own size adds to the cost of joining it. With none, an enormous child would
/// attract every box, since it never has to grow; with a tenth, siblings grow until they all
/// overlap.
const SIZE_WEIGHT: f32 = 1.0 / 512.0;

/// What the distance between centers adds. It settles a box that several children hold already.
const DISTANCE_WEIGHT: f32 = 0.25;

/// The fewest children that a split leaves on either side, which keeps the height logarithmic.
const MIN_SPLIT: usize = 3;

/// The used lane that `bounds` fit best.
pub(super) fn best_lane(level: Level, node: &Node, bounds: &Aabb) -> usize {
    debug_assert_ne!(node.used, 0);
    dispatch!(level, simd => {
        let (old, new) = (Boxes::of_node(simd, node), Boxes::splat(simd, bounds));
        let [x, y, z] = each_axis!(axis => {
            let (below, above) = (old.min[axis] - new.min[axis], new.max[axis] - old.max[axis]);
            let growth = below.max(0.0) + above.max(0.0);
            let side = old.max[axis] - old.min[axis];
            growth + side * SIZE_WEIGHT + (below - above).abs() * (0.5 * DISTANCE_WEIGHT)
        });
        let costs = (x + y + z).min_precise(f32::MAX);
        lowest_lane(costs, lane_mask(simd, node.used))
    })
}

/// Orders the children along their widest spread, and returns how many go to the first node.
pub(super) fn split(children: &mut [Child; WIDTH + 1]) -> usize {
    let centers = Aabb::from_points(children.iter().map(|child| child.bounds.center()));
    let axis = centers.size().imax();
    children.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
    let cost = |cut: usize| (extent_sum(&children[..cut]) + extent_sum(&children[cut..])).to_bits();
    (MIN_SPLIT..=children.len() - MIN_SPLIT).min_by_key(|&cut| cost(cut)).unwrap_or(MIN_SPLIT)
}

fn extent_sum(children: &[Child]) -> f32 {
    let bounds = children.iter().fold(Aabb::EMPTY, |all, child| all.union(&child.bounds));
    bounds.size().sum()
}
