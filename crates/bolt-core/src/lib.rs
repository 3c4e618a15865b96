//! What every other Bolt crate shares: poses, bounds, rays, convex shapes and query results.

mod aabb;
mod error;
mod hull_data;
mod polytope;
mod ray;
mod support;

pub use aabb::Aabb;
pub use error::ShapeError;
pub use hull_data::{HullData, HullPiece};
pub use nalgebra;
pub use polytope::{Face, Polytope};
pub use ray::Ray;
pub use support::Support;

/// A rotation followed by a translation: where a shape stands.
pub type Pose = nalgebra::Isometry3<f32>;
/// A position.
pub type Point = nalgebra::Point3<f32>;
/// A direction, a displacement or a size.
pub type Vector = nalgebra::Vector3<f32>;
/// An orientation.
pub type Rotation = nalgebra::UnitQuaternion<f32>;
