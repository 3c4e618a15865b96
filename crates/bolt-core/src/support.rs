//! The one interface that convex queries need of a shape.

use crate::{Aabb, Point, Pose, Vector};

/// A convex shape, described as a core that is swept by a sphere.
pub trait Support {
    /// A point of the core that lies furthest along `direction`, in the shape's own frame.
    ///
    /// The direction may have any length. For zero, any point of the core is right.
    fn support(&self, direction: Vector) -> Point;

    /// A point of the core, as far from its surface as is convenient.
    fn interior_point(&self) -> Point;

    /// The radius of the sphere that sweeps the core, the margin included.
    fn rounding_radius(&self) -> f32 {
        0.0
    }

    /// The bounds of the shape when it stands at `pose`.
    fn bounds(&self, pose: &Pose) -> Aabb {
        let extreme = |axis: Vector| pose * self.support(pose.rotation.inverse() * axis);
        let axes = [Vector::x(), Vector::y(), Vector::z()];
        Aabb::from_points(axes.into_iter().flat_map(|axis| [extreme(axis), extreme(-axis)]))
            .expanded(self.rounding_radius())
    }
}
