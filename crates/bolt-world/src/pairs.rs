//! The colliders that overlap each other, and what changed about that.

use bolt_core::internal::SLOP;
use bolt_mesh::query;

use crate::broad_phase::BroadPhase;
use crate::graph::{PairGraph, PairState};
use crate::store::Store;
use crate::{Collider, Handle};

/// Shapes that are within half the tolerance still touch after moving by this share of it. The rest
/// covers the error of both tests.
const SLACK: f64 = 0.4;

/// The overlapping colliders as of the last [`World::update_pairs`](crate::World::update_pairs).
///
/// Every list is sorted, and each pair has its earlier collider first.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    pub(crate) current: Vec<[Handle; 2]>,
    pub(crate) graph: PairGraph<Overlap>,
}

impl Pairs {
    /// The pairs that overlap.
    pub fn current(&self) -> &[[Handle; 2]] {
        &self.current
    }

    /// Those of them that did not at the update before.
    pub fn began(&self) -> &[[Handle; 2]] {
        self.graph.began()
    }

    /// The pairs that overlapped at the update before and no longer do. Their colliders may have
    /// been removed.
    pub fn ended(&self) -> &[[Handle; 2]] {
        self.graph.ended()
    }

    pub(crate) fn update(
        &mut self,
        store: &Store,
        broad_phase: &mut BroadPhase,
        options: &query::Options,
    ) {
        let Self { current, graph } = self;
        // The bounds hold the tolerance already.
        broad_phase.maintain_in_bulk(0);
        graph.refresh(store, broad_phase, 0.0);
        graph.retest(|colliders, overlap| overlap.test(colliders, store, broad_phase, options));
        graph.report();
        remove_sorted(current, graph.ended());
        insert_sorted(current, graph.began());
    }
}

/// What a pair remembers of its last test.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    /// The colliders touch for certain until their odometers add up to this.
    expiry: f64,
}

impl PairState for Overlap {
    fn new(_: [Handle; 2]) -> Self {
        Self { expiry: 0.0 }
    }

    fn is_in_group(_: &Collider) -> bool {
        false
    }

    fn forget(&mut self) {
        self.expiry = 0.0;
    }
}

impl Overlap {
    #[inline]
    fn test(
        &mut self,
        colliders: [Handle; 2],
        store: &Store,
        broad_phase: &BroadPhase,
        options: &query::Options,
    ) -> bool {
        let slots = colliders.map(|handle| handle.slot);
        let [proxy_a, proxy_b] = slots.map(|slot| broad_phase.proxy(slot));
        let travel = proxy_a.travel + proxy_b.travel;
        if travel < self.expiry {
            return true;
        }
        if !broad_phase.may_touch(slots, 0.0) {
            return false;
        }
        let [a, b] = slots.map(|slot| &store[slot].collider);
        let are_within = |tolerance| {
            query::overlap(&a.pose, &a.shape, &b.pose, &b.shape, &options.with_tolerance(tolerance))
        };
        let tolerance = options.tolerance();
        // A pair that has just been found, or is apart, is not worth a second test.
        let has_touched = self.expiry > 0.0;
        let rounding = 4.0 * SLOP * (proxy_a.radius + proxy_b.radius) as f64;
        let slack = SLACK * tolerance as f64 - rounding;
        if has_touched && slack > 0.0 && are_within(0.5 * tolerance) {
            self.expiry = travel + slack;
            return true;
        }
        let is_touching = are_within(tolerance);
        self.expiry = if is_touching { travel } else { 0.0 };
        is_touching
    }
}

/// Takes `some` out of `all`. Both are sorted, and what lies between moves in whole runs.
fn remove_sorted<T: Copy + Ord>(all: &mut Vec<T>, some: &[T]) {
    let (mut kept, mut read) = (0, 0);
    for item in some {
        let place = read + all[read..].partition_point(|other| other < item);
        debug_assert!(all[place] == *item);
        if kept < read {
            all.copy_within(read..place, kept);
        }
        kept += place - read;
        read = place + 1;
    }
    all.drain(kept..read);
}

/// Merges `more` into `all`, from the back. Both are sorted.
fn insert_sorted<T: Copy + Ord>(all: &mut Vec<T>, more: &[T]) {
    let mut unmoved = all.len();
    all.extend_from_slice(more);
    for (before, item) in more.iter().enumerate().rev() {
        let place = all[..unmoved].partition_point(|other| other < item);
        all.copy_within(place..unmoved, place + before + 1);
        all[place + before] = *item;
        unmoved = place;
    }
}
