//! Closed forms: the contacts of spheres, capsules and boxes, and rays against round shapes.

mod nearest;
mod ray;
mod segment_box;
mod signed_distance;

pub(crate) use nearest::nearest;
pub(crate) use ray::clip;
pub(crate) use segment_box::{SegmentInBox, greatest_axis};
pub(crate) use signed_distance::{overlap, signed_distance};
