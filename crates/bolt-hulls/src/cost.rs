//! What things take in memory while a file is read, in bytes.
//!
//! Each figure allows for a list that has just doubled, and for the allocator's own overhead. They
//! are not taken from `size_of`, so that every platform accepts the same files.

pub const HULL: usize = 256;
pub const VERTEX: usize = 16;
pub const TRIANGLE: usize = 24;
/// Decoding and welding a hull take this many times what is kept of it.
pub const HULL_WORK: usize = 3;

/// For each byte of a frame or chunk: itself, a buffer that doubles, and what is copied out of it.
#[cfg(feature = "wrapper")]
pub const EXPANSION_WORK: usize = 4;

/// For each byte that is made UTF-8: a bad one becomes three, in a buffer that doubles.
#[cfg(feature = "_text")]
pub const CONVERSION: usize = 4;

#[cfg(feature = "roblox")]
pub use roblox::*;

#[cfg(feature = "roblox")]
mod roblox {
    pub const INSTANCE: usize = 384;
    pub const PROPERTY: usize = 64;
    /// A part's record, its path, and its entry among the meshes.
    pub const PART: usize = 384;
    pub const CHUNK: usize = 128;
    /// Equal voxels in a row.
    pub const RUN: usize = 6;
    /// The most that a triangle takes while the terrain's collider is built. These lists never double.
    pub const TERRAIN_TRIANGLE: usize = 38;
    pub const ERROR: usize = 256;
    /// For each byte of a name or a value, which is converted and then copied.
    pub const TEXT_WORK: usize = super::CONVERSION + 3;
}
