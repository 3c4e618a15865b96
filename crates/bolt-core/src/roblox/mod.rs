//! Roblox parts as plain data, which file readers and shapes share.

mod part;
mod path;

pub use part::{PartGeometry, PartKind, PartRecord};
pub use path::PartPath;
