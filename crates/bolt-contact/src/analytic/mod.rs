//! Closed forms: the nearest points of spheres, capsules and boxes, and rays against round shapes.

mod nearest;
mod ray;

pub(crate) use nearest::nearest;
pub(crate) use ray::clip;
