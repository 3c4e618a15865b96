//! What triangle meshes and height fields are to queries: a tree over leaves of eight triangles.

mod enclosure;
mod geometry;
mod grid;
mod inside;
mod march;
mod methods;
mod nearest;
mod store;

pub(crate) use enclosure::Enclosure;
pub(crate) use geometry::Geometry;
pub(crate) use grid::{Grid, checked_range};
pub(crate) use march::March;
pub(crate) use methods::surface_methods;
pub(crate) use nearest::nearest_triangle;
pub(crate) use store::{Store, Surface};
