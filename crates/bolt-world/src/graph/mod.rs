//! The pair graph: an edge for each two colliders that may pair and whose fat AABBs are near.
//!
//! Edges last from frame to frame. An update has three steps, and each visits only the colliders
//! that have changed and their edges: `refresh` adds and removes edges, `retest` finds which touch,
//! and `report` lists those that began and ended.

mod adjacency;
mod edges;

use std::mem;

use crate::broad_phase::{BroadPhase, Change};
use crate::store::{Entry, Store};
use crate::{Collider, Handle};
use adjacency::Adjacency;
use edges::{Edge, Edges};

/// What an edge keeps between its tests.
pub(crate) trait PairState: Send {
    fn new(colliders: [Handle; 2]) -> Self;

    /// Whether a collider joins the group of each that it pairs with. The edges of a group are
    /// tested together, and a member comes second in its pair.
    fn is_in_group(collider: &Collider) -> bool;

    /// Drops whatever only saves time.
    fn forget(&mut self);
}

#[derive(Clone, Debug)]
pub(crate) struct PairGraph<T> {
    pub edges: Edges<T>,
    adjacency: Adjacency,
    /// Until its first update, a graph takes no notes and has no memory.
    is_started: bool,
    /// By slot.
    changes: Vec<Option<Change>>,
    /// The move buffer: the slots that have changed.
    changed: Vec<u32>,
    began: Vec<[Handle; 2]>,
    ended: Vec<[Handle; 2]>,
    /// Scratch for [`PairGraph::relink`].
    old_edges: Vec<usize>,
    partners: Vec<u32>,
}

impl<T> Default for PairGraph<T> {
    fn default() -> Self {
        Self {
            edges: Edges::new(),
            adjacency: Adjacency::default(),
            is_started: false,
            changes: Vec::new(),
            changed: Vec::new(),
            began: Vec::new(),
            ended: Vec::new(),
            old_edges: Vec::new(),
            partners: Vec::new(),
        }
    }
}

impl<T: PairState> PairGraph<T> {
    /// The graph whose last update left these edges touching, in this order. The next looks at
    /// everything afresh.
    #[cfg(feature = "serde")]
    pub fn restored(
        touching: Vec<([Handle; 2], T)>,
        [began, ended]: [Vec<[Handle; 2]>; 2],
        store: &Store,
    ) -> Self {
        let mut graph = Self { began, ended, ..Self::default() };
        if !touching.is_empty() {
            graph.restart(store);
        }
        for (colliders, state) in touching {
            let slots = colliders.map(|handle| handle.slot);
            let index = graph.adjacency.link(slots);
            graph.edges.put(index, Edge { colliders, state });
            graph.edges.set_touching(index, true);
            slots.into_iter().for_each(|slot| graph.note(slot, Change::Edited));
        }
        graph.edges.report(|_, _| ());
        graph
    }

    #[inline]
    pub fn note(&mut self, slot: u32, change: Change) {
        if !self.is_started {
            return;
        }
        if self.changes.len() <= slot as usize {
            self.changes.resize(slot as usize + 1, None);
        }
        let noted = &mut self.changes[slot as usize];
        if noted.is_none() {
            self.changed.push(slot);
        }
        *noted = Some(change).max(*noted);
    }

    /// Has the next update search around every collider, and test every edge afresh.
    pub fn restart(&mut self, store: &Store) {
        self.is_started = true;
        store.iter().for_each(|entry| self.note(entry.handle.slot, Change::Edited));
    }

    /// Brings the edges up to date, and marks those that need a test. Without a restart, `margin`
    /// must be what it was.
    pub fn refresh(&mut self, store: &Store, broad_phase: &BroadPhase, margin: f32) {
        if !self.is_started {
            self.restart(store);
        }
        self.began.clear();
        self.ended.clear();
        for index in 0..self.changed.len() {
            let slot = self.changed[index];
            let is_displaced = self.changes[slot as usize] > Some(Change::Moved);
            if is_displaced {
                // First the groups that it may be about to leave, and below those that it is in.
                self.disturb_groups(slot);
                self.relink(slot, store, broad_phase, margin);
            }
            if store.in_slot(slot).is_some_and(|entry| T::is_in_group(&entry.collider)) {
                self.disturb_groups(slot);
            }
        }
        for &slot in &self.changed {
            let is_edited = self.changes[slot as usize].take() == Some(Change::Edited);
            for edge in self.adjacency.edges_at(slot) {
                self.edges.mark_stale(edge);
                if is_edited {
                    self.edges[edge].state.forget();
                }
            }
        }
    }

    /// Asks `test` whether each marked edge touches.
    pub fn retest(&mut self, test: impl Fn([Handle; 2], &mut T) -> bool + Sync) {
        self.edges.retest(test);
    }

    /// Ends an update.
    pub fn report(&mut self) {
        self.changed.clear();
        self.edges.report(|colliders, is_touching| match is_touching {
            true => self.began.push(colliders),
            false => self.ended.push(colliders),
        });
        self.began.sort_unstable();
        self.ended.sort_unstable();
    }

    /// During an update, the slots whose edges are tested.
    pub fn changed(&self) -> &[u32] {
        &self.changed
    }

    pub fn edges_at(&self, slot: u32) -> impl Iterator<Item = usize> {
        self.adjacency.edges_at(slot)
    }

    /// The edges between a slot and the colliders of its [group](PairState::is_in_group).
    #[inline]
    pub fn group_of(&self, slot: u32) -> impl Iterator<Item = usize> {
        let is_owned = move |&edge: &usize| self.adjacency.slots(edge)[0] == slot;
        self.edges_at(slot).filter(|&edge| self.edges.is_grouped(edge)).filter(is_owned)
    }

    pub fn began(&self) -> &[[Handle; 2]] {
        &self.began
    }

    pub fn ended(&self) -> &[[Handle; 2]] {
        &self.ended
    }

    /// Counts each collider that has this slot in its group as moved.
    fn disturb_groups(&mut self, slot: u32) {
        let mut partners = mem::take(&mut self.partners);
        let grouped = self.edges_at(slot).filter(|&edge| self.edges.is_grouped(edge));
        let ends = grouped.map(|edge| self.adjacency.slots(edge));
        partners.clear();
        partners.extend(ends.filter_map(|[owner, member]| (member == slot).then_some(owner)));
        partners.iter().for_each(|&partner| self.note(partner, Change::Moved));
        self.partners = partners;
    }

    /// Gives a slot an edge with each neighbor that it may pair with, and no others.
    fn relink(&mut self, slot: u32, store: &Store, broad_phase: &BroadPhase, margin: f32) {
        self.old_edges.clear();
        self.old_edges.extend(self.adjacency.edges_at(slot));
        self.partners.clear();
        for &index in &self.old_edges {
            let (colliders, slots) = (self.edges[index].colliders, self.adjacency.slots(index));
            if let [Some(a), Some(b)] = colliders.map(|handle| store.get(handle))
                && pairing::<T>(a, b) == Some(colliders)
                && broad_phase.are_neighbors(slots, margin)
            {
                self.edges.set_grouped(index, T::is_in_group(&b.collider));
                self.partners.push(if slots[0] == slot { slots[1] } else { slots[0] });
            } else {
                self.edges[index].state.forget();
                self.adjacency.unlink(index);
                self.ended.extend(self.edges.vacate(index).then_some(colliders));
            }
        }

        let Some(entry) = store.in_slot(slot).filter(|entry| entry.collider.can_pair()) else {
            return;
        };
        self.partners.sort_unstable();
        broad_phase.for_each_neighbor(slot, margin, |other| {
            if self.partners.binary_search(&other).is_err()
                && let Some(colliders) = pairing::<T>(entry, &store[other])
            {
                let index = self.adjacency.link(colliders.map(|handle| handle.slot));
                self.edges.put(index, Edge { colliders, state: T::new(colliders) });
                self.edges.set_grouped(index, T::is_in_group(&store[colliders[1].slot].collider));
            }
        });
    }
}

/// Two colliders in their pair's order, if they may pair.
fn pairing<T: PairState>(a: &Entry, b: &Entry) -> Option<[Handle; 2]> {
    let rank = |entry: &Entry| (T::is_in_group(&entry.collider), entry.handle);
    let ordered = if rank(a) < rank(b) { [a.handle, b.handle] } else { [b.handle, a.handle] };
    a.collider.pairs_with(&b.collider).then_some(ordered)
}
