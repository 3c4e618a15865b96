//! One reader for each format. Each adds what it finds to a triangle soup.

pub mod collada;
pub mod gltf;
pub mod obj;
pub mod ply;
#[cfg(feature = "roblox")]
pub mod roblox;
pub mod stl;
pub mod urdf;

/// How far a ball's or a cylinder's triangles may fall short, relative to its diagonal.
pub const ROUNDNESS: f32 = 1e-3;
