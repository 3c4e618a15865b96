//! What the readers share: bytes, text, numbers, polygons and the triangle soup.

pub mod load;
pub mod polygon;
pub mod scalar;
pub mod soup;
pub mod text;
pub mod welder;
