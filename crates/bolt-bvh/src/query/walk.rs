//! The two orders in which a hierarchy is walked: any order, and near to far.
//!
//! Callbacks are trait objects, so that a walk is compiled once for each SIMD level and not again
//! for each caller.

use arrayvec::ArrayVec;
use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::measure::Span;
use crate::node::{MAX_DEPTH, WIDTH};

/// A path through two trees is as long as one through each.
const MAX_PATH: usize = 2 * MAX_DEPTH;

pub(super) const LANES: [u32; WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The low bits of a sorting key, which hold its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;
/// The bits that hold the start of its span. The sign is dropped, since a zero may have either.
const START_BITS: u32 = u32::MAX >> 1 & !LANE_BITS;
const MISS: u32 = u32::MAX;

/// A hierarchy that opens eight ways at each step.
pub(super) trait Descent<S: Simd> {
    /// Where a walk can be.
    type Place: Copy;
    /// The children of a place.
    type Fork: Fork<Place = Self::Place>;

    /// `None` if nothing can be found.
    fn root(&self) -> Option<Self::Place>;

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
    fn places<S: Simd>(&self, chosen: mask32x8<S>, simd: S) -> [Self::Place; WIDTH];
}

/// How many places a walk in any order gathers before it follows one to its end.
#[derive(Clone, Copy)]
pub(super) struct Breadth(usize);

impl Breadth {
    /// Depth first, which comes to the first leaf soonest.
    pub const NARROW: Self = Self(0);
    /// Breadth first, which is done soonest: its cache misses overlap, and it has few branches.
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
    let mut opened = 0;
    loop {
        let (fork, span) = descent.open(simd, place);
        let (hits, leaf_lanes) = (span.hits(), fork.leaves());
        append(simd, &fork, hits & lane_mask(simd, fork.used() & !leaf_lanes), &mut branches);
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
    list.try_extend_from_slice(&fork.places(chosen, simd)).expect("a tree's depth is bounded");
    list.truncate(len);
}

#[inline(always)]
fn lane_mask<S: Simd>(simd: S, lanes: u8) -> mask32x8<S> {
    mask32x8::from_bitmask(simd, lanes.into())
}

/// Visits leaves from near to far, while they are within the limit that `visit` last returned.
#[inline(always)]
pub(super) fn in_order<S: Simd, D: Descent<S>>(
    simd: S,
    descent: &D,
    limit: f32,
    visit: &mut dyn FnMut(D::Place) -> f32,
) {
    let Some(root) = descent.root().filter(|_| !limit.is_nan()) else { return };
    let mut pending = ArrayVec::<(D::Fork, [u32; WIDTH]), MAX_PATH>::new();
    let mut limit = last_key_within(limit);
    let (mut fork, mut keys) = open_with_keys(simd, descent, root);
    loop {
        let within = keys.simd_le(limit).to_bitmask() as u8;
        let lane = if within == 0 {
            let Some(next) = pending.pop() else { return };
            (fork, keys) = (next.0, u32x8::load_array(simd, next.1));
            continue;
        } else if within & (within - 1) == 0 {
            keys = u32x8::splat(simd, MISS);
            within.trailing_zeros() as usize % WIDTH
        } else {
            let first = keys.reduce_min();
            keys = keys.simd_eq(first).select(u32x8::splat(simd, MISS), keys);
            let lane = (first & LANE_BITS) as usize;
            if fork.leaves() >> lane & 1 == 0 {
                pending.push((fork, keys.to_array()));
            }
            lane
        };
        if fork.leaves() >> lane & 1 != 0 {
            limit = last_key_within(visit(fork.place(lane)));
        } else {
            (fork, keys) = open_with_keys(simd, descent, fork.place(lane));
        }
    }
}

/// Keys sort as the spans' starts do, with misses last.
#[inline(always)]
fn open_with_keys<S: Simd, D: Descent<S>>(
    simd: S,
    descent: &D,
    place: D::Place,
) -> (D::Fork, u32x8<S>) {
    let (fork, span) = descent.open(simd, place);
    let hits = span.hits() & lane_mask(simd, fork.used());
    let keys = span.start.to_bits() & START_BITS | u32x8::load_array(simd, LANES);
    (fork, hits.select(keys, u32x8::splat(simd, MISS)))
}

/// A negative limit is a depth, which any box that touches the query may beat.
#[inline(always)]
fn last_key_within(limit: f32) -> u32 {
    (limit.to_bits() as i32).max(0) as u32 | LANE_BITS
}
