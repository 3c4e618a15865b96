//! Closed forms: the contacts and casts of spheres, capsules and boxes, and rays.

mod cast;
mod chord;
mod line;
mod nearest;
mod ray;
mod revolved;
mod segment_box;
mod signed_distance;

pub(crate) use cast::cast;
pub(crate) use ray::RayQuery;
pub(crate) use segment_box::{SegmentInBox, greatest_axis};
pub(crate) use signed_distance::{distance, overlap, signed_distance};

pub use nearest::offset_from_triangle;
