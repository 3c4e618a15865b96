//! Minkowski portal refinement (MPR): where a line through the origin enters the Minkowski difference.
//!
//! This is Snethen's "XenoCollide" (Game Programming Gems 7, 2008). A portal is a triangle of support
//! points that the line passes through. The support point along its normal replaces one corner, which
//! moves the portal toward the surface, until the two are close. MPR asks this along the line of
//! centers, and a shape cast along its motion.
//!
//! One thing differs from Snethen: the portal is inflated by the pair's contact radius. It may then be
//! a point or an edge as well as a triangle, so rounded shapes converge as fast as sharp ones, and a
//! line through a corner is no special case. All of it works in a frame whose Z axis is the line.

use bolt_core::internal::{
    DVec, Frame, MAX_STEPS, MinkowskiDifference, Pair, SupportPoint, Thresholds, dispatch,
};
use fearless_simd::Simd;

use crate::portal::{Corners, Portal};

/// The part of the line that matters, as distances from the origin.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    /// An entry before this is of no interest.
    pub start: f64,
    /// Nor is one after this.
    pub end: f64,
}

/// How a refinement ends.
#[derive(Clone, Copy, Debug)]
pub enum Refinement<'r> {
    /// A plane with this normal, of any length, keeps the line clear up to the span's end.
    Clear(DVec),
    /// The line has entered before the span's start.
    Before,
    /// The line enters through this portal.
    Enters(Entry<'r>),
}

/// Where the line enters, in the line's frame.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'r> {
    corners: &'r Corners,
    portal: Portal,
    /// No point of the difference lies lower than this along the portal's normal.
    pub lower_bound: f64,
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
    pub fn point_over(&self, target: DVec) -> SupportPoint {
        self.portal.point_over(self.corners, target)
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

/// Finds where the line along the unit vector `axis` enters. `corners` holds the portal.
pub fn refine_portal<'r>(
    pair: &Pair,
    axis: DVec,
    interval: Interval,
    corners: &'r mut Corners,
) -> Refinement<'r> {
    dispatch!(simd => refine(simd, pair, axis, interval, corners))
}

#[inline(always)]
fn refine<'r, S: Simd>(
    simd: S,
    pair: &Pair,
    axis: DVec,
    interval: Interval,
    corners: &'r mut Corners,
) -> Refinement<'r> {
    debug_assert!(!axis.is_finite() || (axis.length() - 1.0).abs() < 1e-6);
    let frame = frame_along(axis);
    let difference = MinkowskiDifference::new(simd, pair).along(frame.axes);
    let (radius, Thresholds { accuracy, resolution, .. }) =
        (pair.contact_radius(), pair.thresholds);
    let mut portal = Portal::new(corners, difference.center(), radius);
    for step in 1.. {
        // The support plane behind the portal bounds the entry from below.
        let (vertex, normal) = (difference.support(-portal.plane.direction), portal.plane.normal);
        let (lower_bound, upper_bound) =
            (vertex.point.dot(normal), interval.end * normal.z + radius);
        if lower_bound > upper_bound {
            return Refinement::Clear(frame.rotate(normal));
        }
        // The portal itself bounds it from above.
        let is_within_interval = portal.height <= upper_bound;
        let is_settled =
            portal.height - lower_bound <= if is_within_interval { accuracy } else { resolution };
        // While the bounds are apart, the support point takes the place of a corner.
        let next = match is_settled || step == MAX_STEPS {
            true => None,
            false => portal.advanced(corners, vertex, radius, resolution),
        };
        let Some(next) = next else {
            // A line that only brushes the inflated surface can meet the portal anywhere along it.
            if !portal.meets_line || (is_settled && !is_within_interval) {
                return Refinement::Clear(frame.rotate(normal));
            }
            return Refinement::Enters(Entry { corners, portal, lower_bound, axis });
        };
        portal = next;
        if portal.meets_line && portal.height - radius <= interval.start * portal.plane.normal.z {
            break;
        }
    }
    Refinement::Before
}
