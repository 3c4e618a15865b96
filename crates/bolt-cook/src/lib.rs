//! Offline work that turns a model into a collider: hulls under a budget, convex decomposition
//! and mass properties.

mod budget;
mod collider;
mod decompose;
mod enclose;
mod error;
mod file_error;
mod geometry;
mod import;
mod mass;
mod model;
mod solid;

pub use budget::Budget;
pub use collider::{Cooked, single_hull};
pub use decompose::{DecomposeOptions, decompose, decompose_with_progress};
pub use error::CookError;
pub use file_error::{FileError, FileErrorKind};
pub use import::{Axis, ImportOptions, Imported, InputFormat, import, import_bytes};
pub use mass::{MassMode, union_mass_properties};
pub use model::{Model, Topology};
