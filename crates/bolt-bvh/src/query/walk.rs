//! The two orders in which a hierarchy is walked: any order, and near to far.
//!
//! Callbacks are trait objects, so that a walk is compiled once for each SIMD level and not again
//! for each caller.

use arrayvec::ArrayVec;
use fearless_simd::{mask32x8, prelude::*};

use super::measure::Span;
use crate::node::{MAX_DEPTH, WIDTH, lanes};
use crate::ranking::{Ranking, lane_mask};

/// A path through two trees is as long as one through each.
const MAX_PATH: usize = 2 * MAX_DEPTH;

/// A hierarchy that opens eight ways at each step.
pub(super) trait Descent<S: Simd> {
    /// Where a walk can be.
    type Place: Copy;
    /// The children of a place.
    type Fork: Fork<Place = Self::Place>;

    /// `None` if nothing can be found.
    fn root(&self) -> Option<Self::Place>;

    /// Starts to load what opening a place will read.
    #[inline(always)]
    fn prefetch(&self, _simd: S, _place: Self::Place) {}

    /// Rates the children of a place that is no leaf.
    fn open(&self, simd: S, place: Self::Place) -> (Self::Fork, Span<S>);
}

/// Up to eight places.
pub(super) trait Fork: Copy {
    type Place: Copy;

    /// A bit for each lane that holds a place.
    fn used(&self) -> u8;

    /// A bit for each lane whose place is a leaf.
    fn leaves(&self) -> u8;

    fn place(&self, lane: usize) -> Self::Place;

    /// The places of the chosen lanes, followed by any values.
    fn places<S: Simd>(&self, simd: S, chosen: mask32x8<S>) -> [Self::Place; WIDTH];
}

/// How many places a walk in any order gathers before it follows one to its end.
#[derive(Clone, Copy)]
pub(super) struct Breadth(usize);

impl Breadth {
    /// Depth first, which comes to the first leaf soonest.
    pub const NARROW: Self = Self(0);
    /// Breadth first, which is done soonest: its cache misses overlap.
    pub const WIDE: Self = Self(96);
}

/// Offers each leaf that is hit to `accept`, until it returns true.
#[inline(always)]
pub(super) fn any<S: Simd, D: Descent<S>>(
    simd: S,
    descent: &D,
    Breadth(breadth): Breadth,
    accept: &mut dyn FnMut(D::Place) -> bool,
) -> bool {
    let Some(mut place) = descent.root() else { return false };
    let mut branches = ArrayVec::<D::Place, { Breadth::WIDE.0 + MAX_PATH * WIDTH }>::new();
    let mut leaves = ArrayVec::<D::Place, { Breadth::WIDE.0 + WIDTH }>::new();
    // The branches are a queue that starts here, and a stack while there are more than `breadth`.
    let mut opened = 0;
    loop {
        let (fork, span) = descent.open(simd, place);
        let (hits, leaf_lanes) = (span.hits(), fork.leaves());
        for lane in lanes(hits.to_bitmask() as u8 & fork.used() & !leaf_lanes) {
            descent.prefetch(simd, fork.place(lane));
            branches.push(fork.place(lane));
        }
        append(simd, &fork, hits & lane_mask(simd, leaf_lanes), &mut leaves);
        let is_last = opened == branches.len();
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
fn append<S: Simd, F: Fork, const N: usize>(
    simd: S,
    fork: &F,
    chosen: mask32x8<S>,
    list: &mut ArrayVec<F::Place, N>,
) {
    let len = list.len() + chosen.to_bitmask().count_ones() as usize;
    list.try_extend_from_slice(&fork.places(simd, chosen)).expect("a tree's depth is bounded");
    list.truncate(len);
}

/// Visits leaves from near to far, while they are within the limit that `visit` last returned.
#[inline(always)]
pub(super) fn in_order<S: Simd, D: Descent<S>>(
    simd: S,
    descent: &D,
    mut limit: f32,
    mut visit: impl FnMut(D::Place) -> f32,
) {
    let Some(mut place) = descent.root().filter(|_| !limit.is_nan()) else { return };
    let mut pending = ArrayVec::<(D::Fork, Ranking<S>), MAX_PATH>::new();
    loop {
        let (mut fork, span) = descent.open(simd, place);
        let mut ranking =
            Ranking::new(simd, span.start, span.hits() & lane_mask(simd, fork.used()));
        place = loop {
            let near = ranking.lanes_within(limit);
            if near == 0 {
                let Some(next) = pending.pop() else { return };
                (fork, ranking) = next;
                continue;
            }
            // Mostly one child is left, and then nothing needs to be compared or kept.
            let is_alone = near & (near - 1) == 0;
            let lane = if is_alone {
                ranking.take_only(near)
            } else {
                for lane in lanes(near & !fork.leaves()) {
                    descent.prefetch(simd, fork.place(lane));
                }
                ranking.take_first()
            };
            if fork.leaves() >> lane & 1 == 0 {
                if !is_alone {
                    pending.push((fork, ranking));
                }
                break fork.place(lane);
            }
            limit = visit(fork.place(lane));
        };
    }
}
