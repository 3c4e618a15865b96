//! BVH traversal in its two orders: any order, and near to far with pruning (branch and bound).
//!
//! Both keep their stacks in fixed arrays, which `MAX_DEPTH` makes large enough. Callbacks are
//! trait objects, so that a traversal is compiled once for each SIMD level and not again for each
//! caller.

use arrayvec::ArrayVec;
use fearless_simd::{mask32x8, prelude::*};

use super::box_tests::Interval;
use crate::node::{MAX_DEPTH, WIDTH, lanes};
use crate::ranking::{Ranking, lane_mask};

/// A path through two trees is as long as one through each.
const MAX_PATH: usize = 2 * MAX_DEPTH;

/// A query on a hierarchy with up to eight children at each step.
pub(super) trait Traversal<S: Simd> {
    /// A node or a leaf; for two trees, one of each tree.
    type Place: Copy;
    /// The children of a place.
    type Children: Children<Place = Self::Place>;

    /// `None` if nothing can be found.
    fn root(&self) -> Option<Self::Place>;

    /// Starts to load what opening a place will read.
    #[inline(always)]
    fn prefetch(&self, _simd: S, _place: Self::Place) {}

    /// Tests the children of a place that is no leaf.
    fn open(&self, simd: S, place: Self::Place) -> (Self::Children, Interval<S>);
}

/// Up to eight places.
pub(super) trait Children: Copy {
    type Place: Copy;

    /// A bit for each lane that holds a place.
    fn used(&self) -> u8;

    /// A bit for each lane whose place is a leaf.
    fn leaves(&self) -> u8;

    fn place(&self, lane: usize) -> Self::Place;

    /// The places of the chosen lanes, followed by any values.
    fn places<S: Simd>(&self, simd: S, chosen: mask32x8<S>) -> [Self::Place; WIDTH];
}

/// How many places a traversal in any order gathers before it follows one to its end.
#[derive(Clone, Copy)]
pub(super) struct Breadth(usize);

impl Breadth {
    /// Depth first, which comes to the first leaf soonest.
    pub const DEPTH_FIRST: Self = Self(0);
    /// Breadth first, which is done soonest: its cache misses overlap.
    pub const BREADTH_FIRST: Self = Self(96);
}

/// Offers each leaf that is hit to `accept`, until it returns true.
#[inline(always)]
pub(super) fn any<S: Simd, D: Traversal<S>>(
    simd: S,
    traversal: &D,
    Breadth(breadth): Breadth,
    accept: &mut dyn FnMut(D::Place) -> bool,
) -> bool {
    let Some(mut place) = traversal.root() else { return false };
    let mut branches = ArrayVec::<D::Place, { Breadth::BREADTH_FIRST.0 + MAX_PATH * WIDTH }>::new();
    let mut leaves = ArrayVec::<D::Place, { Breadth::BREADTH_FIRST.0 + WIDTH }>::new();
    // The branches are a queue that starts here, and a stack while there are more than `breadth`.
    let mut opened = 0;
    loop {
        let (children, interval) = traversal.open(simd, place);
        let (hits, leaf_lanes) = (interval.hits(), children.leaves());
        for lane in lanes(hits.to_bitmask() as u8 & children.used() & !leaf_lanes) {
            traversal.prefetch(simd, children.place(lane));
            branches.push(children.place(lane));
        }
        append(simd, &children, hits & lane_mask(simd, leaf_lanes), &mut leaves);
        debug_assert!(opened <= branches.len());
        let is_last = opened == branches.len();
        // Leaves are handed over in batches, so that the callback does not stall the traversal.
        if is_last || leaves.len() > breadth {
            let is_accepted = leaves.iter().any(|&leaf| accept(leaf));
            if is_accepted || is_last {
                return is_accepted;
            }
            leaves.clear();
        }
        if branches.len() > breadth {
            place = branches[branches.len() - 1];
            branches.pop();
        } else {
            place = branches[opened];
            opened += 1;
        }
    }
}

/// Adds the chosen places to a list, with no branch on how many they are.
#[inline(always)]
fn append<S: Simd, F: Children, const N: usize>(
    simd: S,
    children: &F,
    chosen: mask32x8<S>,
    list: &mut ArrayVec<F::Place, N>,
) {
    let len = list.len() + chosen.to_bitmask().count_ones() as usize;
    list.try_extend_from_slice(&children.places(simd, chosen)).expect("a tree's depth is bounded");
    list.truncate(len);
}

/// Visits leaves from near to far, while they are within the limit that `visit` last returned.
#[inline(always)]
pub(super) fn in_order<S: Simd, D: Traversal<S>>(
    simd: S,
    traversal: &D,
    mut limit: f32,
    mut visit: impl FnMut(D::Place) -> f32,
) {
    let Some(mut place) = traversal.root().filter(|_| !limit.is_nan()) else { return };
    let mut pending = ArrayVec::<(D::Children, Ranking<S>), MAX_PATH>::new();
    loop {
        let (mut children, interval) = traversal.open(simd, place);
        let mut ranking =
            Ranking::new(simd, interval.start, interval.hits() & lane_mask(simd, children.used()));
        place = loop {
            let near = ranking.lanes_within(limit);
            // No child is within the limit any more, so go back up.
            if near == 0 {
                let Some(next) = pending.pop() else { return };
                (children, ranking) = next;
                continue;
            }
            // Mostly one child is left, and then nothing needs to be compared or kept.
            let is_alone = near & (near - 1) == 0;
            let lane = if is_alone {
                ranking.take_only(near)
            } else {
                for lane in lanes(near & !children.leaves()) {
                    traversal.prefetch(simd, children.place(lane));
                }
                ranking.take_first()
            };
            if children.leaves() >> lane & 1 == 0 {
                if !is_alone {
                    pending.push((children, ranking));
                }
                break children.place(lane);
            }
            limit = visit(children.place(lane));
        };
    }
}
