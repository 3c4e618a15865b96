//! A half-space's boundary plane, and the box that takes its place beside one convex shape.
//!
//! The box is as small as it can be without the shape telling the difference, since the thresholds of
//! a query grow with its size.

use bolt_contact::internal::OverPlane;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{
    ConvexProxy, Core, DVec, Frame, Pair, Posed, PosedRef, larger, round_up,
};

/// Gives the box beside a point a face.
const MIN_HALF_SIZE: f64 = 1.0 / 16.0;

/// The box reaches to where a cast lands, unless that is flatter than this. It then stops within
/// the tolerance, as a grazing cast may, because a longer box would round by more.
const FLATTEST: f64 = 1e-5;

/// The squared sine under which two planes count as parallel: that of a quarter turn's rounding.
const PARALLEL: f64 = 1e-12;

/// The boundary of a half-space, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boundary {
    pub normal: DVec,
    pub origin: DVec,
}

impl Boundary {
    #[inline(always)]
    pub fn height_of(&self, point: DVec) -> f64 {
        (point - self.origin).dot(self.normal)
    }

    /// The query of a convex shape against this.
    #[inline(always)]
    pub fn under<'a>(&self, shape: PosedRef<'a>, tolerance: f32) -> OverPlane<'a> {
        OverPlane::new(shape, self.normal, self.height_of(shape.frame.origin), tolerance)
    }

    /// A box whose top is nearer than its other faces to all within `query_margin` of `center`.
    pub fn box_under(&self, center: DVec, query_margin: f64) -> Posed<'static> {
        let height = self.height_of(center);
        let half = round_up(2.0 * (query_margin + larger(-height, 0.0)) + MIN_HALF_SIZE);
        let [x, y] = self.normal.basis();
        let origin = center - self.normal * (height + half as f64);
        Posed {
            proxy: ConvexProxy::new(
                Core::Cuboid { half_size: [half; 3] },
                half * 3f32.sqrt().next_up(),
            ),
            frame: Frame { axes: [x, y, self.normal], origin },
        }
    }

    /// The box for a shape and `query_margin` around it, where its motion first brings it within that.
    pub fn box_for(
        &self,
        shape: PosedRef,
        query_margin: f32,
        motion: Option<Motion>,
    ) -> Posed<'static> {
        let (mut center, query_margin) = (shape.frame.origin, query_margin as f64);
        let mut spread = shape.proxy.bounding_radius() as f64 + query_margin;
        if let Some(motion) = motion {
            let separation =
                Pair::new(shape, &Posed::point(self.origin), 0.0).separation_along(self.normal);
            let approach = -self.normal.dot(motion.heading);
            if separation > 0.0 && approach > 0.0 {
                center = center
                    + motion.heading
                        * ((separation - query_margin) / approach).clamp(0.0, motion.length);
                spread += query_margin / larger(approach, FLATTEST);
            }
        }
        self.box_under(center, spread)
    }

    /// A point of this plane that is as near to the other as any.
    pub fn nearest_to(&self, other: &Self) -> DVec {
        let uphill = other.normal - self.normal * self.normal.dot(other.normal);
        let slope = uphill.length_squared();
        let step = if slope > PARALLEL { other.height_of(self.origin) / slope } else { 0.0 };
        self.origin - uphill * step
    }
}
