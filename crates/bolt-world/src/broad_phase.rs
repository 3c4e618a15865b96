//! Finds the few colliders that a query can touch, by their slots.

use std::collections::BTreeMap;

use bolt_bvh::{DynamicTree, Probe};
use bolt_core::Aabb;
use bolt_mesh::Shape;
use bolt_mesh::internal::contact_bounds;

use crate::store::Entry;

/// A collider is in the tree, among the endless, or, if its shape is empty, in neither.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    pub tree: DynamicTree,
    /// Half-spaces would swell every node above them, so each query is offered them all instead.
    endless: BTreeMap<u32, Aabb>,
}

impl BroadPhase {
    /// Files a collider that is new or has changed.
    pub fn place(&mut self, entry: &Entry, tolerance: f32) {
        let (slot, collider) = (entry.handle.slot, &entry.collider);
        let bounds = contact_bounds(&collider.pose, (&collider.shape).into(), tolerance);
        self.endless.remove(&slot);
        let is_in_tree = !matches!(collider.shape, Shape::HalfSpace(_))
            && self
                .tree
                .set_bounds(slot, &bounds)
                .or_else(|_| self.tree.insert(slot, &bounds))
                .is_ok();
        if !is_in_tree {
            self.tree.remove(slot);
            self.endless.extend((!bounds.is_empty()).then_some((slot, bounds)));
        }
    }

    pub fn remove(&mut self, slot: u32) {
        self.endless.remove(&slot);
        self.tree.remove(slot);
    }

    /// Rebuilds the tree once edits have worn it. They take longer than the rebuilds that they cause.
    pub fn maintain(&mut self) {
        if self.tree.needs_rebuild() {
            self.tree.rebuild_partial();
        }
    }

    #[inline]
    pub fn endless(&self) -> impl Iterator<Item = u32> {
        self.endless.keys().copied()
    }

    /// Calls `visit` once for each pair of slots that may touch.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32)) {
        self.tree.for_each_pair(&mut visit);
        for (&slot, bounds) in &self.endless {
            self.tree.for_each(Probe::from(bounds), |other| visit(slot, other));
            self.endless.range(..slot).for_each(|(&other, _)| visit(slot, other));
        }
    }
}
