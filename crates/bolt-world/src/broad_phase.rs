//! Finds the few colliders that a query can touch, by their slots.

use std::collections::BTreeMap;

use bolt_bvh::{DynamicTree, Probe};
use bolt_core::Aabb;
use bolt_core::internal::{Frame, MAX_LENGTH};
use bolt_mesh::Shape;
use bolt_mesh::internal::contact_bounds;

use crate::Collider;
use crate::store::Entry;

/// A collider is in the tree, among the unbounded, or, if its shape is empty, in neither.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    pub tree: DynamicTree,
    /// Half-spaces would swell every node above them, so each query is offered them all instead.
    unbounded: BTreeMap<u32, Aabb>,
    /// Height fields again, with all that is below them: a point there counts as inside.
    pub undergrounds: DynamicTree,
    /// The fewest colliders that the tree has held since it was last built whole.
    least_len: usize,
}

impl BroadPhase {
    /// Enters a collider that is new or has changed.
    pub fn place(&mut self, entry: &Entry, tolerance: f32) {
        let (slot, collider) = (entry.handle.slot, &entry.collider);
        let bounds = contact_bounds(&collider.pose, (&collider.shape).into(), tolerance);
        let is_half_space = matches!(collider.shape, Shape::HalfSpace(_));
        if set_or_remove(&mut self.tree, slot, (!is_half_space).then_some(bounds))
            || bounds.is_empty()
        {
            self.unbounded.remove(&slot);
        } else {
            self.unbounded.insert(slot, bounds);
        }
        set_or_remove(&mut self.undergrounds, slot, underground(collider, &bounds));
    }

    pub fn remove(&mut self, slot: u32) {
        self.unbounded.remove(&slot);
        self.tree.remove(slot);
        self.undergrounds.remove(slot);
    }

    /// Rebuilds the tree once it has grown by half, and the parts of it that other edits have worn.
    /// Either takes a number of edits in proportion to the tree, so each pays a constant share.
    pub fn maintain(&mut self) {
        self.least_len = self.least_len.min(self.tree.len());
        if self.tree.len() > self.least_len + self.least_len / 2 {
            self.tree.rebuild();
            self.least_len = self.tree.len();
        }
        for tree in [&mut self.tree, &mut self.undergrounds] {
            if tree.needs_rebuild() {
                tree.rebuild_partial();
            }
        }
    }

    #[inline]
    pub fn unbounded(&self) -> impl Iterator<Item = u32> {
        self.unbounded.keys().copied()
    }

    /// Calls `visit` once for each pair of slots that may touch.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32)) {
        self.tree.for_each_pair(&mut visit);
        for (&slot, bounds) in &self.unbounded {
            self.tree.for_each(Probe::from(bounds), |other| visit(slot, other));
            self.unbounded.range(..slot).for_each(|(&other, _)| visit(slot, other));
        }
    }
}

/// Gives a slot these bounds if the tree takes them, and says so. Otherwise the slot leaves the tree.
fn set_or_remove(tree: &mut DynamicTree, slot: u32, bounds: Option<Aabb>) -> bool {
    let is_set = bounds.is_some_and(|bounds| {
        tree.set_bounds(slot, &bounds).or_else(|_| tree.insert(slot, &bounds)).is_ok()
    });
    if !is_set {
        tree.remove(slot);
    }
    is_set
}

fn underground(collider: &Collider, bounds: &Aabb) -> Option<Aabb> {
    let Shape::HeightField(field) = &collider.shape else { return None };
    let down = Frame::new(&collider.pose).axes[1] * -MAX_LENGTH.copysign(field.scale().y) as f64;
    Some(bounds.union(&bounds.translated(down.to_vector())))
}
