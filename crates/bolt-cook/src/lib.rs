//! Offline work that turns a model into a collider: hulls under a budget, convex decomposition
//! and mass properties.

mod budget;
mod collider;
mod decompose;
mod enclose;
mod error;
mod export;
mod file_error;
mod geometry;
mod import;
mod mass;
mod model;
mod pipeline;
mod solid;
mod view;

pub use bolt_hulls::{LimitExceeded, Limits};
pub use budget::Budget;
pub use collider::{Cooked, single_hull};
pub use decompose::{DecomposeOptions, decompose, decompose_with_progress};
pub use error::CookError;
pub use export::OutputFormat;
pub use file_error::{FileError, FileErrorKind};
pub use import::{Axis, ImportOptions, Imported, InputFormat, import, import_bytes};
pub use mass::{MassMode, union_mass_properties};
pub use model::{Model, Topology};
pub use pipeline::{
    Batch, BatchEntry, CookOptions, CookReport, Inertia, Mode, Weight, cook_file,
    cook_file_with_progress,
};
pub use view::Page;
