//! The storage that all kinds of tree share.

use bolt_core::Aabb;
use fearless_simd::Level;

use crate::node::{Child, Node, Slot};

/// The queries of every kind of tree.
///
/// Queries report *candidates*: they never miss a proxy that the exact query touches, and may add
/// one that it misses by a rounding error or by a dynamic tree's padding. They allocate nothing,
/// their callbacks may query the same tree, and one that is not finite finds nothing.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) nodes: Vec<Node>,
    pub(crate) root: u32,
    pub(crate) bounds: Aabb,
    pub(crate) len: usize,
    pub(crate) level: Level,
}

impl Tree {
    pub(crate) fn empty() -> Self {
        Self { nodes: Vec::new(), root: 0, bounds: Aabb::EMPTY, len: 0, level: Level::new() }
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
    pub(crate) fn child(&self, slot: Slot) -> Child {
        if slot == Slot::ROOT {
            Child { bounds: self.bounds, link: self.root, is_leaf: false }
        } else {
            self.node(slot.node()).child(slot.lane())
        }
    }
}
