//! Finds the few colliders that a query can touch, by their slots.

use std::collections::BTreeSet;

use bolt_bvh::DynamicTree;
use bolt_core::internal::{Frame, MAX_LENGTH};
use bolt_core::{Aabb, Pose};
use bolt_mesh::Shape;
use bolt_mesh::internal::contact_bounds;

use crate::Collider;
use crate::proxy::{Proxy, are_near};
use crate::store::Entry;

/// A rebuild of this many proxies takes about as long as two hundred edits. Edits alone keep a larger
/// tree within twice the cost of a new one.
const SMALL_TREE: usize = 4096;

/// An edit takes about as long as the rebuild of this many.
const PROXIES_PER_EDIT: usize = 20;

/// What has happened to a collider. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    /// It has moved within its fat AABB, so it has the same neighbors.
    Moved,
    /// It has a new fat AABB.
    Displaced,
    /// It has come or gone, or nothing that its pairs remember can be trusted.
    Edited,
}

/// A collider is in the tree, among the unbounded, or, if its shape is empty, in neither.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    pub tree: DynamicTree,
    /// Half-spaces would swell every node above them, so each query is offered them all instead.
    unbounded: BTreeSet<u32>,
    /// Height fields again, with all that is below them: a point there counts as inside.
    pub undergrounds: DynamicTree,
    /// By slot.
    proxies: Vec<Proxy>,
    /// The fewest colliders that the tree has held since it was last built whole.
    least_len: usize,
    /// Since the last call that did work for all of them.
    edits: usize,
}

impl BroadPhase {
    /// Enters a collider that is new or has been edited.
    pub fn enter(&mut self, entry: &Entry, tolerance: f32) {
        let slot = entry.handle.slot;
        if self.proxies.len() <= slot as usize {
            self.proxies.resize(slot as usize + 1, Proxy::NOWHERE);
        }
        self.proxies[slot as usize] = Proxy::NOWHERE;
        self.undergrounds.remove(slot);
        self.place(entry, tolerance);
    }

    /// Counts a collider's move, and says whether its bounds still hold.
    #[inline]
    pub fn follow(&mut self, slot: u32, from: &Pose, to: &Pose) -> bool {
        self.proxies[slot as usize].follow(from, to)
    }

    /// Places a collider again, once its bounds no longer hold.
    pub fn displace(&mut self, entry: &Entry, tolerance: f32) -> Change {
        let slot = entry.handle.slot;
        if !self.proxy(slot).is_precise() {
            self.enter(entry, tolerance);
            return Change::Edited;
        }
        let before = self.proxy(slot).fat_aabb;
        self.place(entry, tolerance);
        if self.proxy(slot).fat_aabb == before { Change::Moved } else { Change::Displaced }
    }

    fn place(&mut self, entry: &Entry, tolerance: f32) {
        let (slot, collider) = (entry.handle.slot, &entry.collider);
        let bounds = contact_bounds(&collider.pose, (&collider.shape).into(), tolerance);
        let is_half_space = matches!(collider.shape, Shape::HalfSpace(_));
        let fat_aabb = set_or_remove(&mut self.tree, slot, (!is_half_space).then_some(bounds));
        if fat_aabb.is_some() || bounds.is_empty() {
            self.unbounded.remove(&slot);
        } else {
            self.unbounded.insert(slot);
        }
        let proxy = &mut self.proxies[slot as usize];
        proxy.place(&collider.pose, &bounds, &fat_aabb.unwrap_or(bounds));
        if let Some(underground) = underground(collider, &bounds) {
            set_or_remove(&mut self.undergrounds, slot, Some(underground));
            // An underground is so deep that the slightest turn swings it far.
            proxy.pin();
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.unbounded.remove(&slot);
        self.tree.remove(slot);
        self.undergrounds.remove(slot);
    }

    /// After one edit, which may wait for the rebuild of a small tree only.
    pub fn maintain(&mut self) {
        self.edits += 1;
        self.rebuild_up_to(SMALL_TREE);
    }

    /// In a call whose time is in proportion to the edits since the last, with this many more.
    pub fn maintain_in_bulk(&mut self, edits: usize) {
        let edits = std::mem::take(&mut self.edits) + edits;
        self.rebuild_up_to(SMALL_TREE.max(edits.saturating_mul(PROXIES_PER_EDIT)));
    }

    /// Rebuilds the tree once it has grown by half, and the parts of it that other edits have worn.
    /// Either takes a number of edits in proportion to the tree, so each pays a constant share.
    fn rebuild_up_to(&mut self, max_len: usize) {
        self.least_len = self.least_len.min(self.tree.len());
        if (self.least_len + self.least_len / 2 + 1..=max_len).contains(&self.tree.len()) {
            self.tree.rebuild();
            self.least_len = self.tree.len();
        }
        for tree in [&mut self.tree, &mut self.undergrounds] {
            if tree.needs_rebuild() && tree.len() <= max_len {
                tree.rebuild_partial();
            }
        }
    }

    #[inline]
    pub fn unbounded(&self) -> impl Iterator<Item = u32> {
        self.unbounded.iter().copied()
    }

    #[inline]
    pub fn proxy(&self, slot: u32) -> &Proxy {
        &self.proxies[slot as usize]
    }

    /// Whether two colliders may be within `margin` where they stand now.
    #[inline]
    pub fn may_touch(&self, [a, b]: [u32; 2], margin: f32) -> bool {
        are_near(&self.proxy(a).bounds, &self.proxy(b).bounds, margin)
    }

    /// Whether two colliders may come within `margin` before either is displaced.
    pub fn are_neighbors(&self, [a, b]: [u32; 2], margin: f32) -> bool {
        let (a, b) = (&self.proxy(a).fat_aabb, &self.proxy(b).fat_aabb);
        !a.is_empty() && !b.is_empty() && are_near(a, b, margin)
    }

    /// Calls `visit` once for each of a collider's [neighbors](Self::are_neighbors).
    pub fn for_each_neighbor(&self, slot: u32, margin: f32, mut visit: impl FnMut(u32)) {
        let mut offer = |other| {
            if other != slot && self.are_neighbors([slot, other], margin) {
                visit(other);
            }
        };
        self.unbounded().for_each(&mut offer);
        self.tree.for_each(&self.proxy(slot).fat_aabb.expanded(margin), offer);
    }
}

/// Gives a slot these bounds if the tree takes them, and returns its fat AABB. Otherwise the slot
/// leaves the tree.
fn set_or_remove(tree: &mut DynamicTree, slot: u32, bounds: Option<Aabb>) -> Option<Aabb> {
    let is_set = bounds.is_some_and(|bounds| {
        tree.set_bounds(slot, &bounds).or_else(|_| tree.insert(slot, &bounds)).is_ok()
    });
    if !is_set {
        tree.remove(slot);
    }
    tree.padded_bounds_of(slot)
}

fn underground(collider: &Collider, bounds: &Aabb) -> Option<Aabb> {
    let Shape::HeightField(field) = &collider.shape else { return None };
    let down = Frame::new(&collider.pose).axes[1] * -MAX_LENGTH.copysign(field.scale().y) as f64;
    Some(bounds.union(&bounds.translated(down.to_vector())))
}
