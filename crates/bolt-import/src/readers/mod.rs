//! One reader for each format. Each adds what it finds to a triangle soup.

pub mod gltf;
pub mod obj;
pub mod ply;
#[cfg(feature = "roblox")]
pub mod roblox;
pub mod stl;
