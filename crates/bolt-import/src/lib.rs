//! Reads triangle models from OBJ, STL, PLY and glTF files, and with the feature `roblox` from
//! Roblox and hull files.
//!
//! [`import`] is the entry point, and [`Model`] the result. No input is trusted: damage gives a
//! [`FileError`], and [`Limits`] caps what a file may cost.

mod error;
mod file_error;
mod format;
mod geometry;
mod imported;
mod mass;
mod model;
mod options;
mod parse;
mod readers;
mod repair;

pub use bolt_hulls::{LimitExceeded, Limits};
pub use error::CookError;
pub use file_error::{FileError, FileErrorKind};
pub use format::InputFormat;
pub use imported::{Imported, import, import_bytes};
pub use mass::MassMode;
pub use model::{Model, Topology};
pub use options::{Axis, ImportOptions};

/// What sibling crates share. Nothing here is stable, which is why they pin this exact version.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::error::{budget_too_small, invalid_tolerance};
    pub use crate::file_error::{
        InFile, Result, invalid_request, io_failure, malformed, unsupported,
    };
    pub use crate::geometry::{
        Crossing, Surface, UnitFrame, area_vector, closest_on_triangle, cone_volume, edges_of,
        narrow, shell_moments,
    };
    pub use crate::model::{
        DisjointSets, HalfEdge, by_edge, check_watertight, corners_about, diagonal,
        sorted_half_edges,
    };
    pub use crate::options::check_options;
    pub use crate::repair::{Repaired, repair};
}
