//! The plain questions, for any two shapes, each answered by the fastest exact route.
//!
//! Of several children, the nearest answers; of equally near ones, the first. No query panics, and
//! a pose or a ray that is not finite touches nothing.

mod cache;
mod contact;
mod convex;
mod custom;
pub(crate) mod depenetration;
mod manifold;
mod patch;
mod point;
mod sweep;
mod through;

pub use bolt_contact::{FeatureId, Manifold, ManifoldPoint, Sweep, SweepHit};
use bolt_core::{Pose, Ray, RayHit, Separation, ShapeHit, Vector};
pub use cache::{Cache, overlap_cached};
pub use contact::{contact, contacts};
use convex::convex_query;
pub use custom::{ConvexPart, any_part_pair, probe};
pub use depenetration::{Depenetration, depenetration};
pub use manifold::{manifolds, manifolds_cached};
pub use patch::{patches, patches_cached};
pub use point::{SurfacePoint, closest_point, contains_point, signed_distance};
pub use sweep::time_of_impact;
pub use through::{ray_exit, raycast_all};

use crate::midphase::QueryPair;
use crate::narrow_phase::{self, Departure, Fastest, Wanted};
pub use crate::options::Options;
pub use crate::patch::{Patch, PatchPoint};
use crate::shapes::ShapeRef;

/// Whether two shapes touch or overlap.
///
/// ```
/// use bolt::prelude::*;
///
/// let (bar, block) = (Capsule::new(0.5, 4.0)?, Cuboid::new(Vector::repeat(2.0))?);
/// let beside = Pose::translation(3.5, 0.0, 0.0);
/// assert!(query::overlap(&beside, &bar, &Pose::identity(), &block, &Options::default()));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn overlap<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> bool {
    #[inline(never)]
    fn of_parts(query: &QueryPair) -> bool {
        narrow_phase::overlap::<Fastest>(query)
    }
    let (a, b) = (&a.into(), &b.into());
    match convex_query([pose_a, pose_b], [a, b], options) {
        Some(ref convex) => convex.overlap(),
        None => of_parts(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance())),
    }
}

/// How far apart two shapes are, and their closest points.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, block) = (Sphere::new(0.5)?, Cuboid::new(Vector::repeat(2.0))?);
/// let above = Pose::translation(0.0, 4.0, 0.0);
/// let gap = query::distance(&above, &ball, &Pose::identity(), &block, &Options::default());
/// assert_eq!((gap.distance, gap.point_a), (2.5, Some(Point::new(0.0, 3.5, 0.0))));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn distance<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> Separation {
    #[inline(never)]
    fn of_parts(query: &QueryPair, limit: f32) -> Separation {
        narrow_phase::distance::<Fastest>(query, limit as f64)
    }
    let (a, b, limit) = (&a.into(), &b.into(), options.max_distance());
    match convex_query([pose_a, pose_b], [a, b], options) {
        Some(ref convex) => convex.distance(limit),
        None => of_parts(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance()), limit),
    }
}

/// Where a ray first touches a shape.
///
/// ```
/// use bolt::prelude::*;
///
/// let ray = Ray::new(Point::new(0.0, 5.0, 0.0), Vector::new(0.0, -8.0, 0.0));
/// let hit = query::raycast(&ray, &Pose::identity(), &Sphere::new(1.0)?, &Options::default()).unwrap();
/// assert_eq!((hit.distance, hit.fraction, hit.normal), (4.0, 0.5, Some(Vector::y())));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn raycast<'a>(
    ray: &Ray,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> Option<RayHit> {
    fn inner(ray: &Ray, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> Option<RayHit> {
        narrow_phase::raycast::<Fastest>(ray, pose, shape, tolerance, Wanted::First)
    }
    if options.is_selective() {
        return selective_raycast(ray, pose, shape.into(), options);
    }
    inner(ray, pose, &shape.into(), options.tolerance())
}

/// Where a ray touches a shape, which need not be where it first does. On a shape of many parts that
/// is the quicker to find, and is enough for a line of sight.
///
/// ```
/// use bolt::prelude::*;
///
/// let posts = Composite::new([2.0, 5.0].map(|x| (Pose::translation(x, 0.0, 0.0), Sphere::new(0.5).unwrap())))?;
/// let sight = Ray::between(Point::origin(), Point::new(9.0, 0.0, 0.0));
/// assert!(query::raycast_any(&sight, &Pose::identity(), &posts, &Options::default()).is_some());
/// # Ok::<(), bolt::MeshError>(())
/// ```
#[inline]
#[doc(alias("occluded", "shadow ray"))]
pub fn raycast_any<'a>(
    ray: &Ray,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> Option<RayHit> {
    fn inner(ray: &Ray, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> Option<RayHit> {
        narrow_phase::raycast::<Fastest>(ray, pose, shape, tolerance, Wanted::Any)
    }
    if options.is_selective() {
        return selective_raycast(ray, pose, shape.into(), options);
    }
    inner(ray, pose, &shape.into(), options.tolerance())
}

/// Where A, moved by `motion`, first touches B.
///
/// ```
/// use bolt::prelude::*;
///
/// let (cube, above) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.5, 3.0, 0.0));
/// let fall = Vector::new(0.0, -10.0, 0.0);
/// let hit = query::shapecast(&above, fall, &cube, &Pose::identity(), &cube, &Options::default()).unwrap();
/// assert_eq!((hit.distance, hit.normal), (2.0, Some(Vector::y())));
/// # Ok::<(), bolt::ShapeError>(())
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
    #[inline(never)]
    fn of_parts(query: &QueryPair, motion: Vector) -> Option<ShapeHit> {
        narrow_phase::shapecast::<Fastest>(query, motion)
    }
    if options.is_selective() {
        let (a, b) = ((pose_a, a.into()), (pose_b, b.into()));
        return Departure::of_shape(a, motion, b, options).shapecast(a, motion, b, options);
    }
    let (a, b) = (&a.into(), &b.into());
    match convex_query([pose_a, pose_b], [a, b], options) {
        Some(ref convex) => convex.cast(motion),
        None => of_parts(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance()), motion),
    }
}

fn selective_raycast(ray: &Ray, pose: &Pose, shape: ShapeRef, options: &Options) -> Option<RayHit> {
    Departure::of_ray(ray, (pose, shape), options).raycast(ray, (pose, shape), options)
}
