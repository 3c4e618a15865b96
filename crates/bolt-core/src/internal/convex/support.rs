//! The one interface that convex queries need of a shape.

use super::{ConvexProxy, Core};
use crate::error::usable_margin;
use crate::{Aabb, Point, Pose, Vector};

/// A convex shape, described as a core that is inflated by a sphere.
///
/// Implement the first two methods, and your shape goes wherever a built-in one does.
///
/// ```
/// use bolt::prelude::*;
///
/// /// A square pyramid that stands on the XZ plane.
/// struct Pyramid;
///
/// impl Support for Pyramid {
///     fn support(&self, direction: Vector) -> Point {
///         let corner = Point::new(direction.x.signum(), 0.0, direction.z.signum());
///         let apex = Point::new(0.0, 2.0, 0.0);
///         if direction.dot(&(apex - corner)) > 0.0 { apex } else { corner }
///     }
///
///     fn interior_point(&self) -> Point {
///         Point::new(0.0, 0.5, 0.0)
///     }
/// }
///
/// assert_eq!(Pyramid.bounds(&Pose::identity()).size(), Vector::new(2.0, 2.0, 2.0));
/// ```
#[doc(alias("support function", "support map"))]
pub trait Support {
    /// The support function: a point of the core that lies furthest along `direction`, in the
    /// shape's own frame.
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
        let radius = usable_margin(self.rounding_radius());
        ConvexProxy::new(Core::Custom(&Unsized(self)), 0.0).inflated(radius).at(pose).bounds()
    }

    /// The distance from the shape's origin to its furthest point.
    ///
    /// The default is an upper bound that costs six support points. Every query asks for it, so a
    /// shape that knows its own answer is faster.
    fn circumradius(&self) -> f32 {
        let bounds = self.bounds(&Pose::identity());
        bounds.min().coords.abs().sup(&bounds.max().coords.abs()).norm()
    }

    /// Which core this is. `this` is `self` again, which may be unsized.
    #[doc(hidden)]
    fn convex_proxy<'a>(&'a self, this: &'a dyn Support) -> ConvexProxy<'a> {
        ConvexProxy::custom(this)
    }
}

/// Lets a shape that may be unsized pass as a trait object.
struct Unsized<'a, T: ?Sized>(&'a T);

impl<T: Support + ?Sized> Support for Unsized<'_, T> {
    fn support(&self, direction: Vector) -> Point {
        self.0.support(direction)
    }

    fn interior_point(&self) -> Point {
        self.0.interior_point()
    }

    // The default would wrap `Self` again, and so on without end.
    fn bounds(&self, pose: &Pose) -> Aabb {
        self.0.bounds(pose)
    }
}

impl std::fmt::Debug for dyn Support + '_ {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Support").field("bounds", &self.bounds(&Pose::identity())).finish()
    }
}
