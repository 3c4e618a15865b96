//! Planes, convex cells and hulls, in `f64`.

mod cell;
mod hull;
mod plane;

pub(crate) use cell::Cell;
pub(crate) use hull::{Shell, hull_around, principal_frame, triangles_of, vertices_of};
pub(crate) use plane::{ClipPlane, Sides, tangents};
