//! Fast, exact 3D collision detection.
//!
//! ```
//! use bolt::prelude::*;
//!
//! let floor = Cuboid::new(Vector::new(20.0, 1.0, 20.0))?;
//! let ball = Sphere::new(0.5)?;
//! let (start, fall) = (Pose::translation(0.0, 5.0, 0.0), Vector::new(0.0, -10.0, 0.0));
//!
//! let hit = query::shapecast(&start, fall, &ball, &Pose::identity(), &floor, &Options::default());
//! assert_eq!(hit.map(|hit| hit.distance), Some(4.0));
//! # Ok::<(), bolt::ShapeError>(())
//! ```
//!
//! There are two doors to the same answers. [`query`] takes any two shapes and picks the fastest
//! exact route. [`gjk`], [`mpr`] and [`dispatch`] name an algorithm, and keep the paths and the
//! argument order of the Luau library that Bolt began as.

pub use bolt_bvh as bvh;
pub use bolt_contact as contact;
pub use bolt_contact::sat;
#[cfg(feature = "cook")]
pub use bolt_cook as cook;
pub use bolt_core::{
    Aabb, Capsule, ChildId, Cone, Contact, Convex, CornerWedge, Cuboid, CustomShape, Cylinder,
    Ellipsoid, Face, Hull, HullData, HullPiece, MassProperties, Material, PartGeometry, PartKind,
    PartPath, PartProperties, PartRecord, Point, Polytope, Pose, Ray, RayHit, Rotation, Separation,
    ShapeError, ShapeHit, Side, Sphere, Support, Terrain, TerrainSurface, Triangle, TrianglePoint,
    Vector, Voxel, Wedge, nalgebra, sample_hull, tessellate,
};
#[cfg(feature = "debug")]
pub use bolt_debug as debug;
pub use bolt_gjk as gjk;
pub use bolt_hulls as hulls;
#[cfg(feature = "import")]
pub use bolt_import as import;
pub use bolt_mesh::{
    Child, Composite, DistanceField, DynamicComposite, FieldGrid, HalfSpace, HeightField,
    MeshError, PartShapes, Shape, ShapeRef, SkippedTriangle, TriMesh, TriangleFlaw, dispatch,
    query,
};
pub use bolt_mpr as mpr;
pub use bolt_world as world;

/// The shapes, the math types and the `query` module.
pub mod prelude {
    pub use crate::query::{self, Options, Sweep};
    pub use crate::{
        Aabb, Capsule, Composite, Cone, Convex, CornerWedge, Cuboid, CustomShape, Cylinder,
        DistanceField, DynamicComposite, Ellipsoid, FieldGrid, HalfSpace, HeightField, Hull, Point,
        Pose, Ray, Rotation, Shape, Sphere, Support, TriMesh, Triangle, Vector, Wedge,
    };
}
