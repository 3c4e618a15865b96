//! Colliders as the files that engines and simulators read.

mod asset;
mod encode;
mod format;
mod glb;
mod inertial;
mod name;
mod obj;
mod robot;
mod text;
mod usd;

pub(crate) use asset::{Asset, Collider};
pub use format::OutputFormat;
pub(crate) use inertial::Inertial;
pub(crate) use name::{MeshFolder, Name};
