//! What sibling crates share. Nothing here is stable, which is why they pin this exact version.

#![allow(missing_docs, reason = "hidden from users; documented where the name is not enough")]

mod dvec;
mod float;
mod frame;
pub mod line;
mod pair;
pub mod quad;
pub mod results;
#[cfg(feature = "serde")]
pub mod saved;
mod thresholds;
mod view;

pub use dvec::DVec;
pub use float::{larger, round_up, smaller};
pub use frame::Frame;
pub use pair::{Pair, Vertex, Witness};
pub use thresholds::*;
pub use view::{Core, Placed, View};

pub use crate::error::{MAX_LENGTH, check_scale, check_size, is_in_range, scale_between};
pub use crate::hull::{Aim, Clip, HullGeometry};
pub use crate::hull_data::check_mesh;
pub use crate::mass::{Moments, principal_axes};
pub use crate::polytope::{Wide, gather, hull_of, hull_volume_and_area, widen};
pub use crate::shapes::{hull_scanning, usable_margin};
