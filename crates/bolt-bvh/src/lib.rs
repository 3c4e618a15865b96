//! Trees over bounds, which find the few things that a query can touch among many.
//!
//! Each box in a tree is a *proxy* for something of the caller's, and carries the caller's id.
//! Every kind of tree dereferences to [`Tree`], which has the queries.

mod build;
mod error;
mod node;
mod query;
mod static_tree;
mod tree;

pub use error::TreeError;
pub use query::{Closest, Nearest, Probe, TreePair};
pub use static_tree::StaticTree;
pub use tree::Tree;

/// What sibling crates need. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::build::{Group, build_grouped};
}
