//! The shapes that are not convex, and [`Shape`], which holds any.

mod composite;
mod distance_field;
mod halfspace;
mod heightfield;
mod part_shapes;
mod revision;
#[cfg(feature = "serde")]
mod saved;
mod shape;
#[cfg(feature = "serde")]
pub(crate) mod sharing;
mod surface;
mod trimesh;

pub(crate) use composite::Parts;
pub use composite::{Child, Composite, DynamicComposite};
pub use distance_field::{DistanceField, FieldGrid};
pub(crate) use distance_field::{Feature, Interior, Nearest, Solid};
pub(crate) use halfspace::Boundary;
pub use halfspace::HalfSpace;
pub use heightfield::HeightField;
pub use part_shapes::PartShapes;
pub(crate) use revision::Revision;
pub(crate) use shape::Kind;
pub use shape::{Shape, ShapeRef};
pub(crate) use surface::{Geometry, March, Store, Surface, nearest_triangle};
pub use trimesh::TriMesh;
