//! What sibling crates share. Nothing here is stable, which is why they pin this exact version.

pub(crate) mod convex;
pub(crate) mod math;
pub(crate) mod shortcut;

pub use convex::*;
pub use math::*;
pub use shortcut::Shortcut;

pub use crate::error::{
    MAX_LENGTH, check_scale, check_size, is_in_range, scale_between, usable_margin,
};
pub use crate::hull::{FaceHit, HullGeometry};
pub use crate::hull_data::check_mesh;
pub use crate::mass::{Moments, principal_axes};
pub use crate::polytope::{
    VectorF64, gather, hull_of, hull_triangles, hull_volume_and_area, to_f64,
};
pub use crate::roblox::{Chunk, terrain_of};
pub use crate::shapes::hull_scanning;

/// Saving through serde.
#[cfg(feature = "serde")]
pub mod saved {
    pub use crate::saved::*;
}
