//! The triangle.

use crate::error::check_points;
use crate::internal::{Core, View};
use crate::{Point, ShapeError, Vector};

/// A triangle with two sides and no thickness. It may have no area either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    corners: [Point; 3],
    reach: f32,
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
        let reach = corners.iter().map(|corner| corner.coords.norm()).fold(0.0, f32::max);
        Ok(Self { corners, reach, margin: 0.0 })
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
    fn bare_view(&self) -> View<'_> {
        View::new(Core::Triangle(&self.corners), self.reach)
    }
}

convex_shape!(Triangle);
