//! Reads and writes the convex hulls of meshes, as Roblox and the Bolt plugin for Studio store
//! them.
//!
//! | feature | adds | for |
//! | --- | --- | --- |
//! | none | [`decode`], [`encode`] | the BLTH payload, which is a `.blth` file |
//! | `wrapper` | `Export` | the chunks and attributes in which the plugin keeps a payload |
//! | `roblox` | `HullFile`, `encode_model` | models, places, and parts' own collision data |
//!
//! No input is trusted: damage gives an [`Error`], and [`Limits`] caps what a file may cost.

mod blth;
mod cost;
#[cfg(feature = "roblox")]
mod csgphs;
mod cursor;
mod error;
mod error_kind;
#[cfg(feature = "wrapper")]
mod export;
mod limits;
mod quota;
#[cfg(feature = "roblox")]
mod roblox;
#[cfg(feature = "_text")]
mod text;
#[cfg(feature = "wrapper")]
mod zstd;

pub use blth::{decode, decode_with, encode};
pub use error::{Error, Result};
pub use error_kind::ErrorKind;
#[cfg(feature = "wrapper")]
pub use export::Export;
pub use limits::{LimitExceeded, Limits};
#[cfg(feature = "roblox")]
pub use roblox::{HullFile, ModelFormat, Part, Skipped, encode_model};

/// What sibling crates share. Nothing here is stable, which is why they pin this exact version.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::limits::check_limit;
    #[cfg(feature = "roblox")]
    pub use crate::roblox::read_loaded;
    #[cfg(feature = "_text")]
    pub use crate::text::{NotText, Text, excerpt};
}
