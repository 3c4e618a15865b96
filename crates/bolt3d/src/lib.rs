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
//! Every query takes a [`Pose`] before each shape, and answers in world space. Of two shapes, the
//! first is A and the second B, and a normal points from B toward A. Sizes are full extents, and a
//! cast's motion is its whole displacement. Building a shape can fail, but a query cannot.
//!
//! # Where to look
//!
//! | for | use |
//! | --- | --- |
//! | the names that most programs need | [`prelude`] |
//! | a convex shape | [`Sphere`], [`Cuboid`], [`Capsule`], [`Cylinder`], [`Hull`], or any other [`Convex`]; your own, by [`Support`] |
//! | a concave shape that moves | [`Composite`], [`DynamicComposite`], [`DistanceField`] |
//! | a level | [`TriMesh`], [`HeightField`], [`HalfSpace`] |
//! | a shape of any kind | [`Shape`], or [`ShapeRef`] to borrow one |
//! | overlap, distance, contacts and casts of any two shapes | [`query`] |
//! | many colliders, their contacts, characters, and a planner's scene | [`world`] |
//! | trees of boxes, for a broad phase of your own | [`bvh`] |
//! | hulls from Roblox and BLTH files | [`hulls`] |
//! | one algorithm by name, for convex shapes | [`gjk`], [`mpr`], [`sat`], [`contact`] |
//! | the same for any shapes, as in the Luau library that Bolt began as | [`dispatch`] |
//!
//! # Features
//!
//! None is on by default.
//!
//! | feature | adds |
//! | --- | --- |
//! | `import` | the module `import`: models from OBJ, STL, PLY, glTF and COLLADA, and robots from URDF |
//! | `roblox` | `hulls::HullFile`: Roblox models, places, terrain and plugin exports |
//! | `cook` | both of those, and the module `cook`: convex decomposition, simulator files and the viewer |
//! | `debug` | the module `debug`: shapes and answers as colored lines |
//! | `parallel` | rayon's threads for a world's batches and contacts, and for large builds |
//! | `serde` | saving and loading shapes, worlds and characters |
//! | `glam`, `glam032`, `glam031`, `glam030`, `mint` | conversions to and from those libraries' types |
//!
//! The repository's `docs` folder has a tutorial and a manual.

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
