//! What a tree is asked about.

use bolt_core::{Aabb, Point, Pose, Ray, Support, Vector};

use crate::error::is_valid;

/// A box, at rest or moving in a straight line. Bounds, points and rays convert to one.
///
/// ```
/// use bolt_bvh::{Probe, StaticTree};
/// use bolt_core::{Aabb, Point, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let tree = StaticTree::new([(0, cube(5.0))])?;
/// assert!(!tree.any(&cube(0.0), |_| true));
/// assert!(tree.any(Probe::from(&cube(0.0)).swept(Vector::x() * 4.0), |_| true));
/// # Ok::<(), bolt_bvh::TreeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub(super) bounds: Aabb,
    pub(super) motion: Vector,
}

impl Probe {
    /// The bounds of a shape that stands at `pose`.
    #[inline]
    pub fn shape(shape: &dyn Support, pose: &Pose) -> Self {
        Self::from(&shape.bounds(pose))
    }

    /// The same box, moving by `motion`.
    #[inline]
    #[must_use]
    pub fn swept(self, motion: Vector) -> Self {
        Self { motion, ..self }
    }

    /// The box grown by `reach` on every side.
    #[inline]
    #[must_use]
    pub fn expanded(self, reach: f32) -> Self {
        Self { bounds: self.bounds.expanded(reach), ..self }
    }

    #[inline]
    pub(super) fn is_valid(&self) -> bool {
        is_valid(&self.bounds) & is_finite(self.motion)
    }
}

#[inline]
pub(super) fn is_finite(vector: Vector) -> bool {
    vector.x.is_finite() & vector.y.is_finite() & vector.z.is_finite()
}

impl From<&Aabb> for Probe {
    #[inline]
    fn from(bounds: &Aabb) -> Self {
        Self { bounds: *bounds, motion: Vector::zeros() }
    }
}

impl From<Point> for Probe {
    #[inline]
    fn from(point: Point) -> Self {
        Self::from(&Aabb::new(point, point))
    }
}

impl From<&Ray> for Probe {
    #[inline]
    fn from(ray: &Ray) -> Self {
        Self::from(ray.origin()).swept(ray.direction())
    }
}
