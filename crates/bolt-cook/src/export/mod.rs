//! Colliders as the files that engines and simulators read.

mod asset;
mod encode;
mod folder;
mod format;
mod glb;
mod inertial;
mod mjcf;
mod name;
mod obj;
mod robot;
mod sdf;
mod stl;
mod text;
mod texture;
mod urdf;
mod usd;
mod visual;

pub(crate) use asset::{Asset, Collider};
pub(crate) use encode::Files;
pub(crate) use folder::MeshFolder;
pub use format::OutputFormat;
pub(crate) use inertial::Inertial;
pub(crate) use name::{Name, distinct_names};
pub(crate) use robot::{Rewrite, named_files};
pub(crate) use visual::Visual;
