//! BVH traversal in its two orders: any order, and near to far with pruning (branch and bound).
//!
//! Both keep their stacks in fixed arrays, which `MAX_DEPTH` makes large enough. Callbacks are
//! trait objects, so that a traversal is compiled once for each SIMD level and not again for each
//! caller.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use fearless_simd::{f32x8, mask32x8, prelude::*, u32x8};

use super::box_tests::Interval;
use crate::node::{MAX_DEPTH, WIDTH, lanes};
use crate::ranking::{LANES, lane_mask};

/// A path through two trees is as long as one through each.
const MAX_PATH: usize = 2 * MAX_DEPTH;

/// The low bits of a key, which hold its lane and whether it is a leaf.
const KEY_FLAGS: u32 = 2 * WIDTH as u32 - 1;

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

/// As [`any`], for a caller that is compiled into the traversal. A node's leaves come before its
/// branches, since large leaves sit high in a tree.
#[inline(always)]
pub(super) fn leaves_first<S: Simd, D: Traversal<S>>(
    simd: S,
    traversal: &D,
    mut accept: impl FnMut(D::Place) -> bool,
) {
    let (mut next, mut branches) = (traversal.root(), ArrayVec::<_, { MAX_PATH * WIDTH }>::new());
    while let Some(place) = next {
        let (children, interval) = traversal.open(simd, place);
        let hits = interval.hits().to_bitmask() as u8 & children.used();
        for lane in lanes(hits & children.leaves()) {
            if accept(children.place(lane)) {
                return;
            }
        }
        let mut places = lanes(hits & !children.leaves()).map(|lane| children.place(lane));
        next = places.next().or_else(|| branches.pop());
        places.for_each(|place| branches.push(place));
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

/// A place that waits its turn.
#[derive(Clone, Copy)]
struct Pending<P> {
    /// The bits of its least value, which order as it does. The lowest is set for a leaf.
    key: u32,
    place: P,
}

/// The greatest key that is within a limit. A negative limit counts as zero.
#[inline(always)]
fn last_key(limit: f32) -> u32 {
    (limit.to_bits() as i32).max(0) as u32 | KEY_FLAGS
}

/// Visits leaves from near to far, while they are within the limit that `visit` last returned.
/// Nothing is within NaN.
///
/// Its time goes to mispredicted branches. So one or two children, as most nodes give, take no
/// sorting, and going back up waits for no SIMD result.
#[inline(always)]
pub(super) fn in_order<S: Simd, D: Traversal<S>>(
    simd: S,
    traversal: &D,
    limit: f32,
    mut visit: impl FnMut(D::Place) -> f32,
) {
    let Some(place) = traversal.root().filter(|_| !limit.is_nan()) else { return };
    let mut pending = ArrayVec::<Pending<D::Place>, { MAX_PATH * (WIDTH - 1) + 1 }>::new();
    let (mut next, mut last) = (Pending { key: 0, place }, last_key(limit));
    loop {
        if next.key & 1 != 0 {
            let limit = visit(next.place);
            if limit.is_nan() {
                return;
            }
            last = last_key(limit);
        } else {
            let (children, Interval { start, end }) = traversal.open(simd, next.place);
            let is_near = start.simd_le(end.min(f32::from_bits(last.min(f32::MAX.to_bits()))));
            let near = is_near.to_bitmask() as u8 & children.used();
            if near != 0 {
                next = nearest(simd, &children, start, near, &mut pending);
                continue;
            }
        }
        next = loop {
            match pending.pop() {
                Some(next) if next.key <= last => break next,
                Some(_) => {}
                None => return,
            }
        };
    }
}

/// Takes the nearest of some children, and stacks the others from far to near.
#[inline(always)]
fn nearest<S: Simd, C: Children, const N: usize>(
    simd: S,
    children: &C,
    starts: f32x8<S>,
    near: u8,
    pending: &mut ArrayVec<Pending<C::Place>, N>,
) -> Pending<C::Place> {
    let is_leaf = |lane: usize| u32::from(children.leaves() >> lane & 1);
    let lowest = |mask: u8| mask.trailing_zeros() as usize % WIDTH;
    let others = near & (near - 1);
    if others == 0 {
        return Pending { key: is_leaf(lowest(near)), place: children.place(lowest(near)) };
    }
    // A lane's number makes its key unlike any other. The sign goes, since a zero may have either.
    let keys =
        starts.to_bits() & (u32::MAX >> 1 & !KEY_FLAGS) | u32x8::load_array(simd, LANES) << 1;
    let listed = keys.to_array();
    let at =
        |lane: usize| Pending { key: listed[lane] | is_leaf(lane), place: children.place(lane) };
    if others & (others - 1) == 0 {
        let (a, b) = (at(lowest(near)), at(lowest(others)));
        pending.push(select_unpredictable(a.key < b.key, b, a));
        return select_unpredictable(a.key < b.key, a, b);
    }
    // Each goes straight to its place, which is above all that are further.
    let base = pending.len();
    pending.try_extend_from_slice(&[at(0); WIDTH]).expect("a tree's depth is bounded");
    for lane in lanes(near) {
        let further = keys.simd_gt(listed[lane]).to_bitmask() as u8 & near;
        pending[base + further.count_ones() as usize] = at(lane);
    }
    let top = base + others.count_ones() as usize;
    let first = pending[top];
    pending.truncate(top);
    first
}
