//! Shapes made of many convex parts, and queries over any pair of shapes.

mod composite;
pub mod dispatch;
mod error;
mod narrow;
mod parts;
pub mod query;
mod shape;
mod traverse;

pub use composite::{Child, Composite};
pub use error::MeshError;
pub use shape::{Shape, ShapeRef};
