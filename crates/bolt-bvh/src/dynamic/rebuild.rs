//! Restores a dynamic tree's quality after many edits.

use super::DynamicTree;
use crate::node::{MAX_DEPTH, Node, Slot, WIDTH, lanes};

/// After this many edits for each proxy that it was built over, a tree may be twice as slow as a
/// new one, and a rebuild costs a small part of what the edits did. A move is two edits.
const EDITS_PER_PROXY: usize = 2;

impl DynamicTree {
    /// Whether so many proxies have come, gone or left their padding that a rebuild is worthwhile.
    /// Queries are right either way.
    pub fn needs_rebuild(&self) -> bool {
        self.len() > WIDTH && self.edits_to_spare == 0
    }

    /// Builds the whole tree anew, in the memory that it has.
    pub fn rebuild(&mut self) {
        self.dismantle(|_| true);
        self.tree.nodes.clear();
        self.tree.free.clear();
        // Room to spare, or the next edit that needs a node would pause to copy them all.
        self.tree.nodes.reserve(self.subtrees.len() / 2);
        self.build_over_subtrees();
    }

    /// Builds anew only the nodes under which something has changed since the last rebuild. It is
    /// much faster than a full rebuild when most proxies are at rest.
    pub fn rebuild_partial(&mut self) {
        if !self.is_empty() && self.node(self.root).is_changed {
            self.dismantle(|node| node.is_changed);
            self.build_over_subtrees();
            self.limit_depth();
        }
    }

    /// Keeps the tree within the queries' stacks, whatever the history of edits.
    pub(super) fn limit_depth(&mut self) {
        if usize::from(self.node(self.root).height) > MAX_DEPTH {
            self.rebuild();
        }
    }

    /// Frees the root and the nodes below it that `dissolves` picks, and gathers what they held.
    fn dismantle(&mut self, dissolves: impl Fn(&Node) -> bool) {
        let Self { tree, subtrees, .. } = self;
        subtrees.clear();
        let mut next = tree.free.len();
        tree.free.extend((!tree.is_empty()).then_some(tree.root));
        while let Some(&index) = tree.free.get(next) {
            for lane in lanes(tree.node(index).used) {
                let child = tree.node(index).child(lane);
                if !child.is_leaf && dissolves(tree.node(child.link)) {
                    tree.free.push(child.link);
                } else {
                    subtrees.push(child);
                }
            }
            next += 1;
        }
    }

    fn build_over_subtrees(&mut self) {
        if let Some(root) = self.builder.build(&self.subtrees, &mut self.tree) {
            self.tree.set_root(root);
        }
        for index in self.builder.built() {
            let node = self.tree.node(index);
            for lane in lanes(node.leaves) {
                self.proxies.set_slot(node.links[lane], Slot::new(index, lane));
            }
        }
        self.edits_to_spare = self.len() * EDITS_PER_PROXY;
    }
}
