//! Leaves of eight triangles, and the kernels that test them in SIMD lanes. Nothing here knows
//! of a mesh or a height field.

mod cast;
mod contact;
mod culling;
mod edge_cast;
mod lanes;
mod leaf;
mod leaf_culling;
mod local;
mod ray;
mod rounded_bounds;
mod scale;
mod separating_axes;

pub(crate) use cast::{cast_round, locate};
pub(crate) use contact::{ClosestPoints, TriangleLanes};
pub(crate) use culling::TriangleCuller;
pub(crate) use leaf::{Leaf, VACANT, WIDTH, padded};
pub(crate) use leaf_culling::LeafCuller;
pub(crate) use local::LocalTriangle;
pub(crate) use ray::Shear;
pub(crate) use rounded_bounds::RoundedBounds;
pub(crate) use scale::MeshScale;
