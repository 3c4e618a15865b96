//! Shapes made of many convex parts, and queries over any pair of shapes.

mod anatomy;
mod composite;
pub mod dispatch;
mod error;
mod halfspace;
mod heightfield;
mod narrow;
mod nearby;
mod part_shapes;
mod parts;
pub mod query;
mod ray;
#[cfg(feature = "serde")]
mod saved;
mod shape;
mod surface;
mod traverse;
mod trimesh;

/// What sibling crates share. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::anatomy::{Piece, each_piece, tree_of};
    pub use crate::nearby::each_part;
    pub use crate::query::contact::each_contact;
    pub use crate::query::depenetration::{each_neighbor, free};
    pub use crate::query::manifold::each_manifold;
    pub use crate::traverse::contact_bounds;
}

pub use composite::{Child, Composite, DynamicComposite};
pub use error::MeshError;
pub use halfspace::HalfSpace;
pub use heightfield::HeightField;
pub use part_shapes::PartShapes;
pub use shape::{Shape, ShapeRef};
pub use trimesh::{SkippedTriangle, TriMesh, TriangleFlaw};
