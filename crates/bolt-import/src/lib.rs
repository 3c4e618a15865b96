//! Reads triangle models from OBJ, STL, PLY, glTF and COLLADA files, robots from URDF, and with the
//! feature `roblox` Roblox and hull files.
//!
//! [`import`] is the entry point, and [`Model`] the result. No input is trusted: damage gives a
//! [`FileError`], and [`Limits`] caps what a file may cost.

mod appearance;
mod companions;
mod error;
mod file_error;
mod foreign;
mod format;
mod geometry;
mod imported;
mod mass;
mod model;
mod options;
mod parse;
mod readers;
mod repair;
mod robot;

pub use bolt_hulls::{LimitExceeded, Limits};
pub use error::CookError;
pub use file_error::{FileError, FileErrorKind};
pub use format::InputFormat;
pub use imported::{Imported, import, import_bytes};
pub use mass::MassMode;
pub use model::{Model, Topology};
pub use options::{Axis, ImportOptions};
pub use repair::Inside;
pub use robot::{Link, LinkGeometry, LinkPart, Robot};

/// What sibling crates share. Nothing here is stable, which is why they pin this exact version.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::appearance::{Appearance, Image, ImageFormat, Material, Uv};
    pub use crate::companions::{Companions, companions, is_companion};
    pub use crate::error::{budget_too_small, invalid_tolerance};
    pub use crate::file_error::{
        InFile, Result, invalid_request, io_failure, malformed, unsupported,
    };
    pub use crate::foreign::foreign_format;
    pub use crate::geometry::{
        Crossing, Surface, UnitFrame, WINDING_RAY, area, area_vector, closest_on_triangle,
        cone_volume, edges_of, narrow, shell_moments,
    };
    pub use crate::imported::appearance_of;
    pub use crate::model::{
        DisjointSets, HalfEdge, by_edge, check_watertight, check_work, corners_about, diagonal,
        sorted_half_edges,
    };
    pub use crate::options::{check_options, with_appearance};
    pub use crate::parse::load::load;
    pub use crate::parse::xml::{Element, Tree};
    pub use crate::readers::urdf::{MeshFinder, colliders_of, shape_of};
    pub use crate::repair::{Guesses, Hole, Repaired, repair};
    pub use crate::robot::{Description, description_of};
}
