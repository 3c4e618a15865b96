//! A convex shape and the frame in which it stands, owned or borrowed.

use fearless_simd::Simd;

use super::{ConvexProxy, Core};
use crate::internal::math::{DVec, Frame, dispatch, larger, round_up, smaller};
use crate::{Aabb, Point};

/// A convex shape and where it stands.
#[derive(Clone, Copy, Debug)]
pub struct Posed<'a> {
    /// The shape.
    pub proxy: ConvexProxy<'a>,
    /// Where it stands.
    pub frame: Frame,
}

impl Posed<'_> {
    /// A single point.
    #[inline(always)]
    pub fn point(position: DVec) -> Self {
        Self { proxy: ConvexProxy::POINT, frame: Frame::at(position) }
    }

    /// The tight bounds, rounded outward.
    pub fn bounds(&self) -> Aabb {
        let [x, y, z] = self.frame.axes;
        let (low, high) = match self.proxy.core {
            Core::Point => (DVec::ZERO, DVec::ZERO),
            Core::Segment { half_height } => symmetric(x.abs() * half_height as f64),
            Core::Cuboid { half_size } => {
                let frame = Frame { axes: [x.abs(), y.abs(), z.abs()], origin: DVec::ZERO };
                symmetric(frame.rotate(half_size.into()))
            }
            Core::Triangle(&[a, b, c]) => {
                let [a, b, c] = [a, b, c].map(|corner| self.frame.rotate(corner.into()).to_array());
                let fold =
                    |pick: fn(f64, f64) -> f64| [0, 1, 2].map(|at| pick(pick(a[at], b[at]), c[at]));
                (fold(smaller).into(), fold(larger).into())
            }
            _ => dispatch!(simd => self.extremes(simd)),
        };
        let radius = DVec::from([self.proxy.radius; 3]);
        outward_bounds(self.frame.origin + (low - radius), self.frame.origin + (high + radius))
    }

    #[inline(always)]
    fn extremes<S: Simd>(&self, simd: S) -> (DVec, DVec) {
        let mut extents = [0.0; 6];
        for (index, extent) in extents.iter_mut().enumerate() {
            let outward = DVec::AXES[index % 3] * if index < 3 { -1.0 } else { 1.0 };
            let local = self.frame.inverse_rotate(outward);
            *extent = local.dot(self.proxy.core.support(simd, local));
        }
        let [a, b, c, d, e, f] = extents;
        (-DVec::new(a, b, c), DVec::new(d, e, f))
    }
}

/// A [`Posed`] whose parts are borrowed, which avoids a store-forwarding stall.
#[derive(Clone, Copy, Debug)]
pub struct PosedRef<'a> {
    /// The shape.
    pub proxy: &'a ConvexProxy<'a>,
    /// Where it stands.
    pub frame: &'a Frame,
}

impl<'a> PosedRef<'a> {
    /// The shape as seen from `frame`.
    #[inline(always)]
    pub fn seen_from(&self, frame: &Frame) -> Posed<'a> {
        Posed { proxy: *self.proxy, frame: frame.inverse_transform_frame(self.frame) }
    }

    /// Bounds in `frame` of all that is within `margin` of the shape.
    #[inline(always)]
    pub fn bounds_in(&self, frame: &Frame, margin: f32) -> Aabb {
        // Capsules are the most common shape in motion, and only one of their axes matters.
        let Core::Segment { half_height } = self.proxy.core else {
            return Posed { proxy: self.proxy.inflated(margin), ..self.seen_from(frame) }.bounds();
        };
        let spine = frame.inverse_rotate(self.frame.axes[0]).abs() * half_height as f64;
        let (center, half) = (
            frame.inverse_transform_point(self.frame.origin),
            spine + [self.proxy.radius + margin; 3].into(),
        );
        outward_bounds(center - half, center + half)
    }

    /// A point of the core, measured from the frame's origin.
    #[inline(always)]
    pub fn interior_point(&self) -> DVec {
        self.frame.rotate(self.proxy.core.interior_point())
    }
}

impl<'a> From<&'a Posed<'a>> for PosedRef<'a> {
    #[inline(always)]
    fn from(Posed { proxy, frame }: &'a Posed<'a>) -> Self {
        Self { proxy, frame }
    }
}

fn symmetric(half: DVec) -> (DVec, DVec) {
    (-half, half)
}

/// The smallest `f32` box around an `f64` one.
#[inline(always)]
fn outward_bounds(low: DVec, high: DVec) -> Aabb {
    let min = Point::new(-round_up(-low.x), -round_up(-low.y), -round_up(-low.z));
    Aabb::new(min, Point::new(round_up(high.x), round_up(high.y), round_up(high.z)))
}
