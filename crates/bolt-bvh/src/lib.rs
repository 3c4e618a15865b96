//! Bounding volume hierarchies (BVH) of axis-aligned boxes, for the broad phase and the midphase:
//! they find the few things that a query can touch among many.
//!
//! Each box in a tree is a *proxy* for something of the caller's, and carries the caller's id.
//! Every kind of tree dereferences to [`Tree`], which has the queries.

mod boxes;
mod build;
mod dynamic;
mod error;
mod groups;
mod levels;
mod node;
mod query;
mod ranking;
mod rounding;
mod static_tree;
mod temporal;
#[cfg(test)]
mod tests;
mod threads;
mod tree;

pub use dynamic::DynamicTree;
pub use error::TreeError;
pub use query::{Closest, Nearest, Probe, TreePair};
pub use static_tree::StaticTree;
pub use temporal::{PastPose, TemporalTree};
pub use tree::Tree;

/// What sibling crates need. It may change in any release.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::groups::{Group, build_grouped};
    pub use crate::query::{closest_with_prefetch, traverse_front_to_back};
    pub use crate::threads::{join, map, union};
}
