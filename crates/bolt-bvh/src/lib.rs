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
    pub use crate::build::build_grid;
    pub use crate::groups::{Group, Grouping, build_grouped};
    pub use crate::node::lanes;
    pub use crate::query::{closest_with_prefetch, lowest_first, nearest_scaled, scaled_pair};
    pub use crate::query::{traverse_front_to_back, traverse_until};
    pub use crate::static_tree::refit_within;
    pub use crate::threads::{join, map, union};
}
