//! Roblox parts as plain data, which file readers and shapes share.

mod material;
mod part;
mod path;
mod terrain;

pub use material::Material;
pub use part::{PartGeometry, PartKind, PartProperties, PartRecord};
pub use path::PartPath;
pub use terrain::{Chunk, Terrain, TerrainSurface, Voxel, terrain_of};
