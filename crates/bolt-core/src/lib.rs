//! What every other Bolt crate shares: poses, bounds, rays, convex shapes and query results.

mod aabb;
mod error;
mod hull;
mod hull_data;
#[doc(hidden)]
pub mod internal;
mod mass;
mod part;
mod part_path;
mod polytope;
mod ray;
mod results;
mod sampling;
mod shapes;
mod support;

pub use aabb::Aabb;
pub use error::ShapeError;
pub use hull_data::{HullData, HullPiece};
pub use mass::MassProperties;
pub use nalgebra;
pub use part::{PartGeometry, PartKind, PartRecord};
pub use part_path::PartPath;
pub use polytope::{Face, Polytope};
pub use ray::Ray;
pub use results::{ChildId, Contact, RayHit, Separation, ShapeHit, Side, TrianglePoint};
pub use sampling::{sample_hull, tessellate};
pub use shapes::{
    Capsule, Cone, Convex, CornerWedge, Cuboid, CustomShape, Cylinder, Ellipsoid, Hull, Sphere,
    Triangle, Wedge,
};
pub use support::Support;

/// A rotation followed by a translation: where a shape stands.
pub type Pose = nalgebra::Isometry3<f32>;
/// A position.
pub type Point = nalgebra::Point3<f32>;
/// A direction, a displacement or a size.
pub type Vector = nalgebra::Vector3<f32>;
/// An orientation.
pub type Rotation = nalgebra::UnitQuaternion<f32>;
