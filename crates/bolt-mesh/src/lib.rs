//! Shapes made of many convex parts, and queries over any pair of shapes.

mod composite;
pub mod dispatch;
mod error;
mod halfspace;
mod heightfield;
mod narrow;
mod parts;
pub mod query;
mod shape;
mod surface;
mod traverse;
mod trimesh;

pub use composite::{Child, Composite};
pub use error::MeshError;
pub use halfspace::HalfSpace;
pub use heightfield::HeightField;
pub use shape::{Shape, ShapeRef};
pub use trimesh::{Flaw, Skipped, TriMesh};
