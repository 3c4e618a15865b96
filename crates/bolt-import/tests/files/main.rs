//! Model files of every format, as people save them and as they break.

mod floods;
mod gltf;
mod limits;
mod polygons;
mod readers;
mod samples;
