//! The plain questions, for any two shapes, each answered by the fastest exact route.
//!
//! Of several children, the nearest answers; of equally near ones, the first. No query panics, and
//! a pose or a ray that is not finite touches nothing.

mod cache;
pub(crate) mod contact;
pub(crate) mod depenetration;
pub(crate) mod manifold;
mod options;
mod point;
mod seams;
mod sweep;

pub use bolt_contact::{FeatureId, Manifold, ManifoldPoint, Sweep, SweepHit};
use bolt_core::{Pose, Ray, RayHit, Separation, ShapeHit, Vector};
pub use cache::{Cache, overlap_cached};
pub use contact::{contact, contacts};
pub use depenetration::{Depenetration, depenetration};
pub use manifold::{manifolds, manifolds_cached};
pub use options::Options;
pub use point::{SurfacePoint, closest_point, contains_point, signed_distance};
pub use sweep::time_of_impact;

use crate::ShapeRef;
use crate::narrow::{self, Fastest, Inputs};
use crate::shape::Kind;

/// Whether two shapes touch or overlap.
///
/// ```
/// use bolt_core::{Capsule, Cuboid, Pose, Vector};
/// use bolt_mesh::query::{self, Options};
///
/// let (bar, block) = (Capsule::new(0.5, 4.0)?, Cuboid::new(Vector::repeat(2.0))?);
/// let beside = Pose::translation(3.5, 0.0, 0.0);
/// assert!(query::overlap(&beside, &bar, &Pose::identity(), &block, &Options::default()));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
#[inline]
pub fn overlap<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> bool {
    fn inner(inputs: &Inputs) -> bool {
        let glance = match (&inputs.a.0, &inputs.b.0) {
            (Kind::Convex(a), Kind::Convex(b)) => {
                bolt_contact::internal::glance(inputs.pose_a, a, inputs.pose_b, b, inputs.tolerance)
            }
            _ => None,
        };
        glance.unwrap_or_else(|| in_full(inputs))
    }
    // Out of line, so that a glance does not set up its stack frame.
    #[inline(never)]
    fn in_full(inputs: &Inputs) -> bool {
        narrow::overlap::<Fastest>(inputs)
    }
    inner(&Inputs::new(pose_a, a, pose_b, b, options.tolerance()))
}

/// How far apart two shapes are, and their closest points.
///
/// ```
/// use bolt_core::{Cuboid, Point, Pose, Sphere, Vector};
/// use bolt_mesh::query::{self, Options};
///
/// let (ball, block) = (Sphere::new(0.5)?, Cuboid::new(Vector::repeat(2.0))?);
/// let above = Pose::translation(0.0, 4.0, 0.0);
/// let gap = query::distance(&above, &ball, &Pose::identity(), &block, &Options::default());
/// assert_eq!((gap.distance, gap.point_a), (2.5, Some(Point::new(0.0, 3.5, 0.0))));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
#[inline]
pub fn distance<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> Separation {
    fn inner(inputs: &Inputs, limit: f32) -> Separation {
        narrow::distance::<Fastest>(inputs, limit as f64)
    }
    inner(&Inputs::new(pose_a, a, pose_b, b, options.tolerance()), options.max_distance())
}

/// Where a ray first touches a shape.
///
/// ```
/// use bolt_core::{Point, Pose, Ray, Sphere, Vector};
/// use bolt_mesh::query::{self, Options};
///
/// let ray = Ray::new(Point::new(0.0, 5.0, 0.0), Vector::new(0.0, -8.0, 0.0));
/// let hit = query::raycast(&ray, &Pose::identity(), &Sphere::new(1.0)?, &Options::default()).unwrap();
/// assert_eq!((hit.distance, hit.fraction, hit.normal), (4.0, 0.5, Some(Vector::y())));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
#[inline]
pub fn raycast<'a>(
    ray: &Ray,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> Option<RayHit> {
    fn inner(ray: &Ray, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> Option<RayHit> {
        crate::ray::raycast::<Fastest>(ray, pose, shape, tolerance)
    }
    inner(ray, pose, &shape.into(), options.tolerance())
}

/// Where A, moved by `motion`, first touches B.
///
/// ```
/// use bolt_core::{Cuboid, Pose, Vector};
/// use bolt_mesh::query::{self, Options};
///
/// let (cube, above) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.5, 3.0, 0.0));
/// let fall = Vector::new(0.0, -10.0, 0.0);
/// let hit = query::shapecast(&above, fall, &cube, &Pose::identity(), &cube, &Options::default()).unwrap();
/// assert_eq!((hit.distance, hit.normal), (2.0, Some(Vector::y())));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
#[inline]
pub fn shapecast<'a, 'b>(
    pose_a: &Pose,
    motion: Vector,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> Option<ShapeHit> {
    fn inner(inputs: &Inputs, motion: Vector) -> Option<ShapeHit> {
        narrow::shapecast::<Fastest>(inputs, motion)
    }
    inner(&Inputs::new(pose_a, a, pose_b, b, options.tolerance()), motion)
}
