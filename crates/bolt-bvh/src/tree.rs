//! The storage that all kinds of tree share.

use bolt_core::Aabb;
use fearless_simd::Level;

use crate::node::{Child, Node, Slot, lanes};

/// The queries of every kind of tree.
///
/// Queries report *candidates*: they never miss a proxy that the exact query touches, and may add
/// one that it misses by a rounding error or by a dynamic tree's padding. They allocate nothing,
/// their callbacks may query the same tree, and one that is not finite finds nothing.
#[doc(alias("BVH", "bounding volume hierarchy", "AABB tree"))]
#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    /// The nodes that are not in use.
    pub(crate) free: Vec<u32>,
    /// If each node's ids are in a row, the first of them and one past the last. Else empty.
    pub(crate) leaf_ranges: Vec<[u32; 2]>,
    pub(crate) root: u32,
    pub(crate) bounds: Aabb,
    pub(crate) len: usize,
    pub(crate) level: Level,
}

impl Tree {
    pub(crate) fn empty() -> Self {
        Self {
            nodes: Vec::new(),
            free: Vec::new(),
            leaf_ranges: Vec::new(),
            root: 0,
            bounds: Aabb::EMPTY,
            len: 0,
            level: Level::new(),
        }
    }

    /// How many proxies there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no proxy.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Bounds that hold every proxy. Those of an empty tree are empty.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    #[inline(always)]
    pub(crate) fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    #[inline(always)]
    pub(crate) fn node_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }

    /// The index of an empty node.
    #[inline]
    pub(crate) fn allocate(&mut self) -> u32 {
        if let Some(index) = self.free.pop() {
            *self.node_mut(index) = Node::EMPTY;
            return index;
        }
        self.nodes.push(Node::EMPTY);
        self.nodes.len() as u32 - 1
    }

    /// Forgets every proxy, and keeps the memory.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
        self.free.clear();
        (self.bounds, self.len) = (Aabb::EMPTY, 0);
    }

    /// A node as its parent holds it.
    #[inline(always)]
    pub(crate) fn branch(&self, index: u32) -> Child {
        Child { bounds: self.node(index).bounds(), link: index, is_leaf: false }
    }

    /// Fills an unused slot, and updates a child node's parent and this node's height.
    #[inline(always)]
    pub(crate) fn put(&mut self, slot: Slot, child: &Child) {
        self.node_mut(slot.node()).put(slot.lane(), child);
        if !child.is_leaf {
            let below = self.node_mut(child.link);
            below.parent = slot;
            let height = below.height + 1;
            let node = self.node_mut(slot.node());
            node.height = node.height.max(height);
        }
    }

    pub(crate) fn set_root(&mut self, index: u32) {
        self.node_mut(index).parent = Slot::ROOT;
        (self.root, self.bounds) = (index, self.node(index).bounds());
    }

    /// Appends the nodes of another tree, and returns where its root now is. That has no parent yet.
    pub(crate) fn graft(&mut self, other: &Self) -> u32 {
        debug_assert!(other.free.is_empty());
        let shift = self.nodes.len() as u32;
        self.nodes.extend(other.nodes.iter().cloned().map(|mut node| {
            lanes(node.used & !node.leaves).for_each(|lane| node.links[lane] += shift);
            if node.parent != Slot::ROOT {
                node.parent = Slot::new(node.parent.node() + shift, node.parent.lane());
            }
            node
        }));
        other.root + shift
    }
}
