//! The original library's queries for any pair of shapes, meshes included.
//!
//! These keep its argument order and its bare tolerance. [`query`](crate::query) asks the same
//! questions by the fastest route.

pub mod gjk;
pub mod mpr;
