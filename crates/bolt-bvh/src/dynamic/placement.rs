//! Which child a new box joins, and how a full node divides.
//!
//! Boxes are rated by the sum of their sides, which unlike area also tells flat and thin ones apart.

use bolt_core::Aabb;

use crate::node::{Child, Node, WIDTH};

/// What a child's own size adds to the cost of joining it. With none, an enormous child would
/// attract every box, since it never has to grow; with a tenth, siblings grow until they all overlap.
const SIZE_WEIGHT: f32 = 1.0 / 512.0;

/// What the distance between centers adds. It settles a box that several children hold already.
const DISTANCE_WEIGHT: f32 = 0.25;

/// Sides count as no longer than this, so that their sums stay finite.
const MAX_SIDE: f32 = f32::MAX / 32.0;

/// The fewest children that a split leaves on either side, which keeps the height logarithmic.
const MIN_SPLIT: usize = 3;

/// The used lane that `bounds` fit best.
pub(super) fn best_lane(node: &Node, bounds: &Aabb) -> usize {
    let mut costs = [0.0; WIDTH];
    for axis in 0..3 {
        let (low, high) = (bounds.min()[axis], bounds.max()[axis]);
        for (lane, cost) in costs.iter_mut().enumerate() {
            let (min, max) = (node.min[axis][lane], node.max[axis][lane]);
            let joined =
                side(if low < min { low } else { min }, if high > max { high } else { max });
            let distance = side(0.0, ((min - low) + (max - high)).abs() * 0.5);
            // An unused lane's side is minus infinity, so its cost is infinite.
            *cost += joined - side(min, max) * (1.0 - SIZE_WEIGHT) + distance * DISTANCE_WEIGHT;
        }
    }
    // Costs are not negative, so they sort as their bits do, and a minimum needs no branch.
    let keys = (0..WIDTH).map(|lane| u64::from(costs[lane].to_bits()) << 32 | lane as u64);
    keys.min().unwrap_or(0) as usize % WIDTH
}

/// Orders the children along their widest spread, and returns how many go to the first node.
pub(super) fn split(children: &mut [Child; WIDTH + 1]) -> usize {
    let centers = Aabb::from_points(children.iter().map(|child| child.bounds.center()));
    let axis = centers.size().imax();
    children.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
    let cost = |cut: usize| (girth(&children[..cut]) + girth(&children[cut..])).to_bits();
    (MIN_SPLIT..=children.len() - MIN_SPLIT).min_by_key(|&cut| cost(cut)).unwrap_or(MIN_SPLIT)
}

fn girth(children: &[Child]) -> f32 {
    let bounds = children.iter().fold(Aabb::EMPTY, |all, child| all.union(&child.bounds));
    (0..3).map(|axis| side(bounds.min()[axis], bounds.max()[axis])).sum()
}

#[inline(always)]
fn side(min: f32, max: f32) -> f32 {
    if max - min < MAX_SIDE { max - min } else { MAX_SIDE }
}
