//! From a model file to a collider file.

mod batch;
mod deliver;
mod field;
mod hints;
mod job;
mod options;
mod prepare;
mod report;
mod robot;
mod stamp;
mod weigh;

pub use batch::{Batch, BatchEntry};
pub use job::{cook_file, cook_file_with_progress};
pub use options::{CookOptions, Inertia, Mode, Weight};
pub use report::CookReport;
pub use robot::{
    CookedMesh, LinkShape, RobotReport, cook_robot, link_shapes, link_shapes_with_progress,
};
