//! Prefetches the items of a node's leaves while the node itself is loading.
//!
//! A cast at a large mesh waits twice for memory, first for the last node and then for its leaf.
//! This makes the two waits one.

use fearless_simd::Level;

use crate::node::prefetch;
use crate::tree::Tree;

/// Less than this stays in the cache, and asking for it again only costs time.
const MIN_BYTES: usize = 1 << 22;

/// Where the items that a tree's ids count lie in memory. It is never read through.
#[derive(Clone, Copy)]
pub(super) struct Payload<'a> {
    first: *const u8,
    stride: usize,
    leaf_ranges: &'a [[u32; 2]],
}

impl<'a> Payload<'a> {
    pub const NONE: Self = Self { first: std::ptr::null(), stride: 0, leaf_ranges: &[] };

    #[inline(always)]
    pub fn new<T>(tree: &'a Tree, items: &[T]) -> Self {
        let leaf_ranges = if size_of_val(items) < MIN_BYTES { &[][..] } else { &tree.leaf_ranges };
        Self { first: items.as_ptr().cast(), stride: size_of::<T>(), leaf_ranges }
    }

    #[inline(always)]
    pub fn prefetch_under(&self, level: Level, node: u32) {
        if let Some(&[start, end]) = self.leaf_ranges.get(node as usize) {
            let first = self.first.wrapping_add(start as usize * self.stride);
            prefetch(level, first, (end - start) as usize * self.stride);
        }
    }
}
