//! The two orders in which a hierarchy is walked: any order, and near to far.
//!
//! Callbacks are trait objects, so that a walk is compiled once for each SIMD level and not again
//! for each caller.

use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch, mask32x8, prelude::*, u32x8};

use super::measure::Span;
use crate::node::{MAX_DEPTH, WIDTH, lanes};

/// A path through two trees is as long as one through each.
const MAX_PATH: usize = 2 * MAX_DEPTH;

/// The low bits of a sorting key, which hold its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

/// A hierarchy that opens eight ways at each step.
pub(super) trait Descent {
    /// Where a walk can be.
    type Place: Copy;
    /// The children of a place.
    type Fork: Fork<Place = Self::Place>;

    fn root(&self) -> Self::Place;

    /// Rates the children of a place that is no leaf.
    fn open<S: Simd>(&self, simd: S, place: Self::Place) -> (Self::Fork, Span<S>);
}

/// Up to eight places.
pub(super) trait Fork: Copy {
    type Place;

    /// A bit for each lane that holds a place.
    fn used(&self) -> u8;

    /// A bit for each lane whose place is a leaf.
    fn leaves(&self) -> u8;

    fn place(&self, lane: usize) -> Self::Place;
}

/// Offers each leaf that is hit to `accept`, until it returns true.
pub(super) fn any<D: Descent>(
    level: Level,
    descent: &D,
    accept: &mut dyn FnMut(D::Place) -> bool,
) -> bool {
    dispatch!(level, simd => any_in_lanes(simd, descent, accept))
}

/// Visits leaves from near to far, while they are within the limit that `visit` last returned.
pub(super) fn in_order<D: Descent>(
    level: Level,
    descent: &D,
    limit: f32,
    visit: &mut dyn FnMut(D::Place) -> f32,
) {
    if !limit.is_nan() {
        dispatch!(level, simd => in_order_in_lanes(simd, descent, limit, visit));
    }
}

#[inline(always)]
fn any_in_lanes<S: Simd, D: Descent>(
    simd: S,
    descent: &D,
    accept: &mut dyn FnMut(D::Place) -> bool,
) -> bool {
    let mut pending = ArrayVec::<D::Place, { MAX_PATH * (WIDTH - 1) + 1 }>::new();
    let mut place = descent.root();
    loop {
        let (fork, span) = descent.open(simd, place);
        let hits = span.hits().to_bitmask() as u8 & fork.used();
        for lane in lanes(hits & !fork.leaves()) {
            pending.push(fork.place(lane));
        }
        for lane in lanes(hits & fork.leaves()) {
            if accept(fork.place(lane)) {
                return true;
            }
        }
        let Some(next) = pending.pop() else { return false };
        place = next;
    }
}

#[inline(always)]
fn in_order_in_lanes<S: Simd, D: Descent>(
    simd: S,
    descent: &D,
    limit: f32,
    visit: &mut dyn FnMut(D::Place) -> f32,
) {
    let mut pending = ArrayVec::<(D::Fork, [u32; WIDTH]), MAX_PATH>::new();
    let mut limit = last_key_within(limit);
    let (mut fork, mut keys) = open_with_keys(simd, descent, descent.root());
    loop {
        let first = keys.reduce_min();
        if first > limit {
            let Some(next) = pending.pop() else { return };
            (fork, keys) = (next.0, u32x8::load_array(simd, next.1));
            continue;
        }
        let lane = (first & LANE_BITS) as usize;
        keys = keys.simd_eq(first).select(u32x8::splat(simd, u32::MAX), keys);
        if fork.leaves() >> lane & 1 != 0 {
            limit = last_key_within(visit(fork.place(lane)));
        } else {
            if keys.simd_le(limit).any_true() {
                pending.push((fork, keys.to_array()));
            }
            (fork, keys) = open_with_keys(simd, descent, fork.place(lane));
        }
    }
}

/// Keys sort as the spans' starts do, with misses last.
#[inline(always)]
fn open_with_keys<S: Simd, D: Descent>(
    simd: S,
    descent: &D,
    place: D::Place,
) -> (D::Fork, u32x8<S>) {
    let (fork, span) = descent.open(simd, place);
    let hits = span.hits() & mask32x8::from_bitmask(simd, fork.used().into());
    let keys =
        span.start.to_bits() & !LANE_BITS | u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
    (fork, hits.select(keys, u32x8::splat(simd, u32::MAX)))
}

/// A negative limit is a depth, which any box that touches the query may beat.
#[inline(always)]
fn last_key_within(limit: f32) -> u32 {
    (limit.to_bits() as i32).max(0) as u32 | LANE_BITS
}
