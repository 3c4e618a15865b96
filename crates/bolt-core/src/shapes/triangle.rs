//! The triangle.

use crate::error::check_points;
use crate::internal::convex::{ConvexProxy, Core};
use crate::{Point, ShapeError, Vector};

/// A triangle with two sides and no thickness. It may have no area either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    corners: [Point; 3],
    bounding_radius: f32,
    margin: f32,
}

impl Triangle {
    /// The triangle with these corners.
    ///
    /// # Errors
    /// If a corner is not finite.
    pub fn new(a: Point, b: Point, c: Point) -> Result<Self, ShapeError> {
        let corners = [a, b, c];
        check_points(&corners)?;
        let bounding_radius = corners.iter().map(|corner| corner.coords.norm()).fold(0.0, f32::max);
        Ok(Self { corners, bounding_radius, margin: 0.0 })
    }

    /// The corners, in the order they were given.
    pub fn corners(&self) -> [Point; 3] {
        self.corners
    }

    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        let [a, b, c] = self.corners.map(|corner| corner.coords.component_mul(&scale).into());
        Self::new(a, b, c)
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        ConvexProxy::new(Core::Triangle(&self.corners), self.bounding_radius)
    }
}

convex_shape!(Triangle);
