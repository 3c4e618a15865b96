//! The narrow phase for any two shapes, which both of the public doors share.

mod best;
mod pairs;
mod ray;
mod ray_composite;
mod ray_surface;
mod route;

pub(crate) use best::Best;
pub(crate) use pairs::{distance, overlap, shapecast};
pub(crate) use ray::raycast;
pub(crate) use route::{Fastest, General, Route};
