//! Model files in, and collider files out.

mod batch;
mod cooking;
mod gltf;
mod polygons;
mod readers;
mod samples;
