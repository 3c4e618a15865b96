//! Offline work that turns a model into a collider: hulls under a budget, convex decomposition
//! and mass properties. It re-exports `bolt-import`, which reads the model.

mod collider;
mod decompose;
mod deviation;
mod export;
mod fit;
mod geometry;
mod mass;
mod pipeline;
mod solid;
mod staging;
mod view;
mod write;

#[doc(inline)]
pub use bolt_import::{
    Axis, CookError, FileError, FileErrorKind, ImportOptions, Imported, InputFormat, Inside,
    LimitExceeded, Limits, Link, LinkGeometry, LinkPart, MassMode, Model, Robot, Topology, import,
    import_bytes,
};
pub use collider::{Cooked, single_hull};
pub use decompose::{DecomposeOptions, decompose, decompose_with_progress};
pub use export::OutputFormat;
pub use fit::Budget;
pub use mass::union_mass_properties;
pub use pipeline::{
    Batch, BatchEntry, CookOptions, CookReport, CookedMesh, Inertia, LinkShape, Mode, RobotReport,
    Weight, cook_file, cook_file_with_progress, cook_robot, link_shapes, link_shapes_with_progress,
};
pub use view::Page;
