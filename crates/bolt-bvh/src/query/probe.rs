//! What a tree is asked about.

use bolt_core::{Aabb, Point, Pose, Ray, Support, Vector};

/// A box, at rest or moving in a straight line. Bounds, points and rays convert to one.
///
/// ```
/// use bolt::bvh::{Probe, StaticTree};
/// use bolt::{Aabb, Point, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let tree = StaticTree::new([(0, cube(5.0))])?;
/// assert!(!tree.any(&cube(0.0), |_| true));
/// assert!(tree.any(Probe::from(&cube(0.0)).swept(Vector::x() * 4.0), |_| true));
/// # Ok::<(), bolt::bvh::TreeError>(())
/// ```
#[doc(alias = "swept AABB")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub(super) bounds: Aabb,
    pub(super) motion: Vector,
}

impl Probe {
    /// The bounds of a shape that stands at `pose`.
    #[inline]
    pub fn shape(pose: &Pose, shape: &dyn Support) -> Self {
        Self::from(&shape.bounds(pose))
    }

    /// The same box, moving by `motion`.
    #[inline]
    #[must_use]
    pub fn swept(self, motion: Vector) -> Self {
        Self { motion, ..self }
    }

    /// The box grown by `query_margin` on every side.
    #[doc(alias = "query margin")]
    #[inline]
    #[must_use]
    pub fn expanded(self, query_margin: f32) -> Self {
        Self { bounds: self.bounds.expanded(query_margin), ..self }
    }

    /// The bounds of the whole path. They are not finite if the motion is not.
    pub(super) fn path(&self) -> Aabb {
        let back = self.motion.inf(&Vector::zeros());
        Aabb::new(self.bounds.min() + back, self.bounds.max() + (self.motion - back))
    }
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
