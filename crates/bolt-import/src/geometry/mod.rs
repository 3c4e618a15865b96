//! Triangles and surfaces in `f64`, for measuring and repairing a model.

mod frame;
mod surface;
mod triangle;

pub use frame::{UnitFrame, narrow};
pub use surface::{Crossing, Surface, WINDING_RAY};
pub use triangle::{area, area_vector, closest_on_triangle, cone_volume, edges_of, shell_moments};
