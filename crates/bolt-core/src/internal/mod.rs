//! What sibling crates share. Nothing here is stable, which is why they pin this exact version.

#![allow(missing_docs, reason = "hidden from users; documented where the name is not enough")]

mod difference;
mod dvec;
mod float;
mod frame;
pub mod lanes;
pub mod line;
mod pair;
mod pierce;
pub mod quad;
pub mod results;
#[cfg(feature = "serde")]
pub mod saved;
pub mod simd;
mod standard;
mod thresholds;
mod view;

pub use difference::Difference;
pub use dvec::DVec;
pub use float::{larger, round_up, smaller, within};
pub use frame::Frame;
pub use pair::{Couple, Pair, Vertex, Witness, with_pair};
pub use pierce::{Cast, Pierce};
pub use thresholds::*;
pub use view::{Core, Placed, PlacedRef, View};

pub use crate::__dispatch as dispatch;
pub use crate::error::{MAX_LENGTH, check_scale, check_size, is_in_range, scale_between};
pub use crate::hull::HullGeometry;
pub use crate::hull_data::check_mesh;
pub use crate::mass::{Moments, principal_axes};
pub use crate::polytope::{Wide, gather, hull_of, hull_volume_and_area, widen};
pub use crate::shapes::{hull_scanning, usable_margin};
