//! Restores a dynamic tree's quality after many edits.

use super::DynamicTree;
use crate::node::{MAX_DEPTH, Node, Slot, WIDTH, lanes};

/// After this many edits for each proxy that it was built over, a tree may be twice as slow as a
/// new one, and a rebuild costs a small part of what the edits did. A move is two edits.
const EDITS_PER_PROXY: usize = 2;

/// A step rebuilds up to this many nodes, from at least this many levels above a leaf's node.
const TREELET_NODES: usize = 80;
const TREELET_LEVELS: u32 = 2;

/// About half as many as a step has subtrees, so that each edit pays for two.
const EDITS_PER_STEP: usize = 200;

/// What [`rebuild_step`] goes by.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wear {
    /// Since the last step.
    edits: usize,
    steps: u32,
    pub last_placed: u32,
}

impl DynamicTree {
    /// Whether so many proxies have come, gone or left their padding that a rebuild is worthwhile.
    /// Queries are right either way.
    pub fn needs_rebuild(&self) -> bool {
        self.len() > WIDTH && self.edits_to_spare == 0
    }

    /// Builds the whole tree anew, in the memory that it has.
    pub fn rebuild(&mut self) {
        self.dismantle(self.root, |_, _| true);
        self.tree.nodes.clear();
        self.tree.free.clear();
        // Room to spare, or the next edit that needs a node would pause to copy them all.
        self.tree.nodes.reserve(self.subtrees.len() / 2);
        self.build_root();
    }

    /// Builds anew only the nodes under which something has changed since the last rebuild. It is
    /// much faster than a full rebuild when most proxies are at rest.
    pub fn rebuild_partial(&mut self) {
        if !self.is_empty() && self.node(self.root).is_changed {
            self.dismantle(self.root, |node, _| node.is_changed);
            self.build_root();
            self.limit_depth();
        }
    }

    /// Keeps the tree within the queries' stacks, whatever the history of edits.
    pub(super) fn limit_depth(&mut self) {
        if usize::from(self.node(self.root).height) > MAX_DEPTH {
            self.rebuild();
        }
    }

    pub(super) fn count_edit(&mut self) {
        self.edits_to_spare = self.edits_to_spare.saturating_sub(1);
        self.wear.edits += 1;
    }

    /// Builds anew the top of the subtree at `top`, over a bounded number of subtrees.
    fn rebuild_treelet(&mut self, top: u32) {
        let Node { parent, .. } = *self.node(top);
        self.dismantle(top, |_, freed| freed < TREELET_NODES);
        let Some(top) = self.build_over_subtrees() else { return };
        // It holds unchanged subtrees beside changed ones, and no mark may hide below a clean node.
        self.builder.built().for_each(|index| self.tree.node_mut(index).is_changed = true);
        if parent == Slot::ROOT {
            self.tree.set_root(top);
        } else {
            self.replace(parent, &self.branch(top));
        }
        let mut slot = parent;
        while slot != Slot::ROOT {
            let node = self.node(slot.node());
            let below =
                lanes(node.used & !node.leaves).map(|lane| self.node(node.links[lane]).height);
            let height = below.max().unwrap_or(0) + 1;
            let node = self.tree.node_mut(slot.node());
            (node.height, node.is_changed, slot) = (height, true, node.parent);
        }
        self.limit_depth();
    }

    /// Frees a node and those below it that `dissolves` picks, and gathers what they held.
    /// `dissolves` also gets how many are freed so far.
    fn dismantle(&mut self, top: u32, dissolves: impl Fn(&Node, usize) -> bool) {
        let Self { tree, subtrees, .. } = self;
        subtrees.clear();
        let first = tree.free.len();
        tree.free.extend((!tree.is_empty()).then_some(top));
        let mut next = first;
        while let Some(&index) = tree.free.get(next) {
            for lane in lanes(tree.node(index).used) {
                let child = tree.node(index).child(lane);
                if !child.is_leaf && dissolves(tree.node(child.link), tree.free.len() - first) {
                    tree.free.push(child.link);
                } else {
                    subtrees.push(child);
                }
            }
            next += 1;
        }
    }

    fn build_root(&mut self) {
        if let Some(root) = self.build_over_subtrees() {
            self.tree.set_root(root);
        }
        self.edits_to_spare = self.len() * EDITS_PER_PROXY;
        self.wear.edits = 0;
    }

    fn build_over_subtrees(&mut self) -> Option<u32> {
        let top = self.builder.build(&self.subtrees, &mut self.tree);
        for index in self.builder.built() {
            let node = self.tree.node(index);
            for lane in lanes(node.leaves) {
                self.proxies.set_slot(node.links[lane], Slot::new(index, lane));
            }
        }
        top
    }
}

/// Mends a bounded part of the tree once enough edits have worn it. Called after each edit, it
/// takes the place of rebuilds, whose pause grows with the tree.
pub fn rebuild_step(tree: &mut DynamicTree) {
    if tree.wear.edits < EDITS_PER_STEP {
        return;
    }
    let Some(proxy) = tree.proxies.find(tree.wear.last_placed) else { return };
    tree.wear = Wear { edits: 0, steps: tree.wear.steps.wrapping_add(1), ..tree.wear };
    // The last edit is a fair sample of where edits are. Each level up gets half as many turns.
    let mut top = tree.proxies[proxy].slot.node();
    for _ in 0..TREELET_LEVELS + tree.wear.steps.trailing_zeros() {
        let parent = tree.node(top).parent;
        top = if parent == Slot::ROOT { top } else { parent.node() };
    }
    tree.rebuild_treelet(top);
}
