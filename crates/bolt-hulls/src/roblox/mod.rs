//! Roblox models and places. The readers keep only the few properties that collision needs.

mod attributes;
mod binary;
mod blobs;
mod cframe;
mod class;
mod columns;
mod defaults;
mod file;
mod folder;
mod part;
mod scope;
mod smooth_grid;
mod survey;
mod tree;
mod write;
mod xml;
mod xml_events;

pub use file::{HullFile, read_loaded};
pub use part::{Part, Skipped};
pub use write::{ModelFormat, encode_model};
