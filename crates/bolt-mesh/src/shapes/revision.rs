//! A number for each state of a shape's shared data, by which caches know it again.

use std::sync::atomic::{AtomicU64, Ordering};

/// Clones share it, and every build or edit draws a new one. An address would not do: it can be reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision(u64);

impl Revision {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
