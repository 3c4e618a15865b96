//! Where a line through the origin enters the difference of two shapes.
//!
//! Casts ask this along the motion, and MPR along the line of centers. The search is Snethen's
//! portal refinement ("XenoCollide", Game Programming Gems 7, 2008), with one change: the portal is
//! swept by the pair's contact radius. It may then be a point or an edge as well as a triangle, so
//! rounded shapes converge as fast as sharp ones, and a line through a corner is no special case.
//!
//! The search works in a frame whose Z axis is the line.

mod meet;
mod portal;

use crate::internal::dispatch;
use fearless_simd::Simd;
pub use portal::Corners;
use portal::Portal;

use super::{DVec, Difference, Frame, MAX_STEPS, Pair, Thresholds, Vertex};

/// The part of the line that matters, as distances from the origin.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome<'r> {
    /// A plane with this normal, of any length, keeps the line clear up to the span's end.
    Clear(DVec),
    /// The line has entered before the span's start.
    Before,
    Enters(Entry<'r>),
}

/// Where the line enters, in the line's frame.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'r> {
    corners: &'r Corners,
    portal: Portal,
    /// No point of the difference lies lower than this along the portal's normal.
    pub floor: f64,
    /// The line's direction, in the pair's frame.
    axis: DVec,
}

impl Entry<'_> {
    /// The portal's unit normal.
    #[inline(always)]
    pub fn normal(&self) -> DVec {
        self.portal.plane.normal
    }

    /// How far the portal lies along its normal.
    #[inline(always)]
    pub fn height(&self) -> f64 {
        self.portal.height
    }

    /// The normal at which the line would meet the same portal under another radius.
    #[inline(always)]
    pub fn normal_with(&self, radius: f64) -> DVec {
        self.portal.normal_with(self.corners, radius)
    }

    /// The portal's point that has the X and Y of `target`, or one on its border near that.
    #[inline(always)]
    pub fn vertex_over(&self, target: DVec) -> Vertex {
        self.portal.vertex_over(self.corners, target)
    }

    /// The line's frame in the pair's.
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        frame_along(self.axis)
    }
}

#[inline(always)]
fn frame_along(axis: DVec) -> Frame {
    let [x, y] = axis.basis();
    Frame { axes: [x, y, axis], origin: DVec::ZERO }
}

/// Searches along the unit vector `axis`.
pub fn search<'r>(pair: &Pair, axis: DVec, span: Span, corners: &'r mut Corners) -> Outcome<'r> {
    dispatch!(simd => refine(simd, pair, axis, span, corners))
}

#[inline(always)]
fn refine<'r, S: Simd>(
    simd: S,
    pair: &Pair,
    axis: DVec,
    span: Span,
    corners: &'r mut Corners,
) -> Outcome<'r> {
    let frame = frame_along(axis);
    let difference = Difference::new(simd, pair).along(frame.axes);
    let (radius, Thresholds { accuracy, resolution, .. }) =
        (pair.contact_radius(), pair.thresholds);
    let mut portal = Portal::new(corners, difference.center(), radius);
    for step in 1.. {
        let (vertex, normal) = (difference.lowest(portal.plane.direction), portal.plane.normal);
        let (floor, ceiling) = (vertex.point.dot(normal), span.end * normal.z + radius);
        if floor > ceiling {
            return Outcome::Clear(frame.rotate(normal));
        }
        let is_within_span = portal.height <= ceiling;
        let is_settled =
            portal.height - floor <= if is_within_span { accuracy } else { resolution };
        let next = match is_settled || step == MAX_STEPS {
            true => None,
            false => portal.advanced(corners, vertex, radius, resolution),
        };
        let Some(next) = next else {
            // A line that only brushes the swept surface can meet the portal anywhere along it.
            if !portal.meets_line || (is_settled && !is_within_span) {
                return Outcome::Clear(frame.rotate(normal));
            }
            return Outcome::Enters(Entry { corners, portal, floor, axis });
        };
        portal = next;
        if portal.meets_line && portal.height - radius <= span.start * portal.plane.normal.z {
            break;
        }
    }
    Outcome::Before
}
