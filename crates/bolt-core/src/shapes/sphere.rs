//! The sphere.

use super::common_factor;
use crate::error::check_length;
use crate::internal::convex::ConvexProxy;
use crate::{ShapeError, Vector};

/// A solid ball around the origin.
///
/// ```
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(0.5)?.with_margin(0.25);
/// assert_eq!(ball.circumradius(), 0.75);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sphere {
    radius: f32,
    margin: f32,
}

impl Sphere {
    /// A sphere of this radius. Zero makes a point.
    ///
    /// # Errors
    /// If the radius is negative or not finite.
    pub fn new(radius: f32) -> Result<Self, ShapeError> {
        Ok(Self { radius: check_length("sphere radius", radius)?, margin: 0.0 })
    }

    /// The radius, without the margin.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        Self::new(self.radius * common_factor("sphere", scale, &[0, 1, 2])?)
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        ConvexProxy { radius: self.radius, ..ConvexProxy::POINT }
    }
}

convex_shape!(Sphere);
