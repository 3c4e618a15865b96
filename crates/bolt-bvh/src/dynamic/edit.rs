//! Adds and removes leaves. A full node splits upward, so the tree grows only at its root.
//!
//! Follows Guttman, "R-Trees: A Dynamic Index Structure for Spatial Searching" (1984).

use bolt_core::Aabb;

use super::DynamicTree;
use super::placement::{best_lane, split};
use crate::node::{Child, Slot, WIDTH};

impl DynamicTree {
    pub(super) fn insert_leaf(&mut self, id: u32, bounds: &Aabb) {
        if self.tree.is_empty() {
            self.tree.root = self.tree.allocate();
        }
        self.tree.len += 1;
        self.edits_to_spare = self.edits_to_spare.saturating_sub(1);
        let node = self.choose_subtree(bounds);
        self.add_child(node, Child { bounds: *bounds, link: id, is_leaf: true });
        self.limit_depth();
    }

    pub(super) fn remove_leaf(&mut self, slot: Slot) {
        debug_assert!(self.tree.node(slot.node()).child(slot.lane()).is_leaf);
        self.tree.len -= 1;
        self.edits_to_spare = self.edits_to_spare.saturating_sub(1);
        if self.tree.is_empty() {
            return self.tree.clear();
        }
        self.tree.node_mut(slot.node()).vacate(slot.lane());
        let deepest = self.collapse_single_child(slot.node());
        self.refit_upward(deepest);
    }

    /// Grows the path to the bottom node that `bounds` fit best, and returns that node.
    fn choose_subtree(&mut self, bounds: &Aabb) -> u32 {
        self.tree.bounds = self.tree.bounds.union(bounds);
        let (level, mut index) = (self.tree.level, self.tree.root);
        loop {
            let node = self.tree.node_mut(index);
            node.is_changed = true;
            if node.height == 1 {
                return index;
            }
            let lane = best_lane(level, node, bounds);
            let child = node.child(lane);
            let grown = child.bounds.union(bounds);
            if child.is_leaf {
                // Leaves pair up below, or they would crowd the upper nodes into splitting.
                let pair = self.new_node(&[child]);
                self.replace(
                    Slot::new(index, lane),
                    &Child { bounds: grown, link: pair, is_leaf: false },
                );
                return pair;
            }
            node.set_bounds(lane, &grown);
            index = child.link;
        }
    }

    /// Adds a child to a node whose ancestors hold its bounds already.
    fn add_child(&mut self, mut index: u32, mut child: Child) {
        // Each split hands one more child to the parent, which may be full too.
        while self.tree.node(index).used == u8::MAX {
            let parent = self.tree.node(index).parent;
            let halves = self.split_node(index, child);
            if parent == Slot::ROOT {
                let root = self.new_node(&halves);
                return self.tree.set_root(root);
            }
            self.replace(parent, &halves[0]);
            (index, child) = (parent.node(), halves[1]);
        }
        let lane = self.tree.node(index).used.trailing_ones() as usize;
        self.put(Slot::new(index, lane), &child);
    }

    /// Frees a full node, and shares its children and one more between two new ones.
    fn split_node(&mut self, index: u32, extra: Child) -> [Child; 2] {
        let node = self.tree.node(index);
        debug_assert_eq!(node.used, u8::MAX);
        let mut children =
            std::array::from_fn(|lane| if lane < WIDTH { node.child(lane) } else { extra });
        let cut = split(&mut children);
        self.tree.free.push(index);
        [&children[..cut], &children[cut..]].map(|half| {
            let index = self.new_node(half);
            self.tree.branch(index)
        })
    }

    /// Puts a node's only child in its place. Returns the lowest node whose bounds may have shrunk.
    fn collapse_single_child(&mut self, index: u32) -> u32 {
        let node = self.tree.node(index);
        if !node.used.is_power_of_two() {
            return index;
        }
        let (parent, child) = (node.parent, node.child(node.used.trailing_zeros() as usize));
        if parent != Slot::ROOT {
            self.tree.free.push(index);
            self.replace(parent, &child);
            parent.node()
        } else if child.is_leaf {
            index
        } else {
            self.tree.free.push(index);
            self.tree.set_root(child.link);
            child.link
        }
    }

    /// Refits a node and its ancestors, and marks them for the next partial rebuild.
    fn refit_upward(&mut self, mut index: u32) {
        loop {
            let node = self.tree.node_mut(index);
            node.is_changed = true;
            let (bounds, slot) = (node.bounds(), node.parent);
            if slot == Slot::ROOT {
                self.tree.bounds = bounds;
                return;
            }
            let parent = self.tree.node_mut(slot.node());
            // The ancestors of a marked node are marked, and no bounds above it would change.
            if parent.is_changed && parent.child(slot.lane()).bounds == bounds {
                return;
            }
            parent.set_bounds(slot.lane(), &bounds);
            index = slot.node();
        }
    }

    fn new_node(&mut self, children: &[Child]) -> u32 {
        let index = self.tree.allocate();
        self.tree.node_mut(index).is_changed = true;
        for (lane, child) in children.iter().enumerate() {
            self.put(Slot::new(index, lane), child);
        }
        index
    }

    fn replace(&mut self, slot: Slot, child: &Child) {
        self.tree.node_mut(slot.node()).vacate(slot.lane());
        self.put(slot, child);
    }

    fn put(&mut self, slot: Slot, child: &Child) {
        self.tree.put(slot, child);
        if child.is_leaf {
            self.proxies.set_slot(child.link, slot);
        }
    }
}
