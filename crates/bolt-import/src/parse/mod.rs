//! What the readers share: bytes, text, XML, numbers, polygons and the triangle soup.

pub mod holes;
pub mod load;
pub mod nearby;
pub mod paint;
pub mod placement;
pub mod polygon;
pub mod scalar;
pub mod soup;
pub mod text;
pub mod transform;
pub mod welder;
pub mod xml;
