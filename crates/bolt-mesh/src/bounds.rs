//! Bounding boxes that stand in a frame.

use bolt_core::internal::{ConvexProxy, Core, DVec, Frame, Posed, round_up};
use bolt_core::{Aabb, Pose};

/// The distance from the origin to a box's furthest corner.
#[inline(always)]
pub(crate) fn bounding_radius_of(bounds: &Aabb) -> f64 {
    if bounds.is_empty() {
        return 0.0;
    }
    DVec::from(bounds.min().coords.abs().sup(&bounds.max().coords.abs())).length()
}

/// A box of `frame` as a shape, unless it is empty.
pub(crate) fn posed_box(local: &Aabb, frame: &Frame) -> Option<Posed<'static>> {
    let (min, max) = (DVec::from(local.min()), DVec::from(local.max()));
    let half = (max - min) * 0.5;
    let core = Core::Cuboid { half_size: half.to_array().map(round_up) };
    let frame = Frame { origin: frame.transform_point((min + max) * 0.5), ..*frame };
    (!local.is_empty())
        .then_some(Posed { proxy: ConvexProxy::new(core, round_up(half.length())), frame })
}

/// The bounds of a box that stands at `pose`, rounded outward.
pub(crate) fn posed_bounds(local: &Aabb, pose: &Pose) -> Aabb {
    posed_box(local, &Frame::new(pose)).map_or(Aabb::EMPTY, |posed| posed.bounds())
}
