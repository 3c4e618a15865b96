//! What every other Bolt crate shares: poses, bounds, rays, convex shapes and query results.

mod aabb;
mod error;
mod hull;
mod hull_data;
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal;
mod mass;
mod polytope;
mod ray;
mod results;
mod roblox;
mod sampling;
#[cfg(feature = "serde")]
mod saved;
mod shapes;

pub use aabb::Aabb;
pub use error::ShapeError;
pub use hull_data::{HullData, HullPiece};
pub use internal::convex::Support;
pub use mass::MassProperties;
pub use nalgebra;
pub use polytope::{Face, Polytope};
pub use ray::Ray;
pub use results::{ChildId, Contact, RayHit, Separation, ShapeHit, Side, TrianglePoint};
pub use roblox::{
    Material, PartGeometry, PartKind, PartPath, PartProperties, PartRecord, Terrain,
    TerrainSurface, Voxel,
};
pub use sampling::{sample_hull, tessellate};
pub use shapes::{
    Capsule, Cone, Convex, CornerWedge, Cuboid, CustomShape, Cylinder, Ellipsoid, Hull, Sphere,
    Triangle, Wedge,
};

/// A rotation followed by a translation: where a shape stands.
pub type Pose = nalgebra::Isometry3<f32>;
/// A position.
pub type Point = nalgebra::Point3<f32>;
/// A direction, a displacement or a size.
pub type Vector = nalgebra::Vector3<f32>;
/// An orientation.
pub type Rotation = nalgebra::UnitQuaternion<f32>;
