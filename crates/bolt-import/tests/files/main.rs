//! Model files of every format, as people save them and as they break.

mod appearance;
mod collada;
mod compressed;
mod floods;
mod gltf;
mod leniency;
mod limits;
mod placement;
mod polygons;
mod readers;
mod robots;
mod samples;
