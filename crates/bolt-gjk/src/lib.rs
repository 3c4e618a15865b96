//! Overlap, distance, exact penetration and casts for any two convex shapes.
//!
//! Every function takes a `tolerance`: the distance within which shapes count as in contact. Zero
//! is fine. None of them allocates or panics, and a pose that is not finite touches nothing.

mod cast;
mod epa;
mod gjk;
mod ray;
mod simplex;

/// What sibling crates share. Nothing here is stable.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::cast::cast;
    pub use crate::epa::signed_distance;
    pub use crate::gjk::{distance, overlap, separating_axis};
    pub use crate::ray::raycast;
}

use bolt_core::internal::results::{Distance, Motion};
use bolt_core::internal::{ConvexProxy, DVec, with_pair};
use bolt_core::{Contact, Point, Pose, Ray, RayHit, Separation, ShapeHit, Support, Vector};

/// Whether two shapes touch or overlap.
///
/// ```
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(1.0)?;
/// let (here, there) = (Pose::identity(), Pose::translation(2.0, 0.0, 0.0));
/// assert!(bolt::gjk::intersects(&here, &ball, &there, &ball, 0.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn intersects(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> bool {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| Some(gjk::overlap(pair))).unwrap_or(false)
}

/// What [`intersects_cached`] remembers of a pair. A stale one costs time, never correctness.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cache {
    axis: Option<DVec>,
}

impl Cache {
    /// The unit vector, from B toward A, that separated the pair in the last call, if that missed.
    pub fn separating_axis(&self) -> Option<Vector> {
        self.axis.and_then(DVec::try_normalize).map(DVec::to_vector)
    }
}

/// As [`intersects`], but starts from the axis that last separated the pair. While it still does,
/// the answer takes a single step.
///
/// ```
/// use bolt::prelude::*;
///
/// let cube = Cuboid::new(Vector::repeat(1.0))?;
/// let mut cache = bolt::gjk::Cache::default();
/// for frame in 0..10 {
///     let above = Pose::translation(0.0, 2.0 + frame as f32 * 0.01, 0.0);
///     assert!(!bolt::gjk::intersects_cached(&above, &cube, &Pose::identity(), &cube, 1e-4, &mut cache));
/// }
/// assert_eq!(cache.separating_axis(), Some(Vector::y()));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn intersects_cached(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
    cache: &mut Cache,
) -> bool {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        cache.axis = gjk::separating_axis(pair, cache.axis);
        Some(cache.axis.is_none())
    })
    .unwrap_or(false)
}

/// How far apart two shapes are, and their closest points.
///
/// ```
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(1.0)?;
/// let gap = bolt::gjk::distance(&Pose::translation(5.0, 0.0, 0.0), &ball, &Pose::identity(), &ball, 1e-4);
/// assert_eq!(gap.distance, 3.0);
/// assert_eq!(gap.point_b, Some(Point::new(1.0, 0.0, 0.0)));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn distance(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Separation {
    let found = with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        Some(gjk::distance(pair, f64::INFINITY))
    });
    found.unwrap_or(Distance::Beyond).separation([None; 2])
}

/// The least move that parts two shapes, if they are in contact.
///
/// ```
/// use bolt::prelude::*;
///
/// let (cube, sunk) = (Cuboid::new(Vector::repeat(2.0))?, Pose::translation(0.5, 1.75, 0.0));
/// let contact = bolt::gjk::penetration(&sunk, &cube, &Pose::identity(), &cube, 1e-4).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vector::y(), 0.25));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
#[doc(alias = "EPA")]
pub fn penetration(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Option<Contact> {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        Some(epa::signed_distance(pair, 0.0, None)?.contact(&pair.thresholds, [None; 2]))
    })
}

/// Where the ray from `origin` to `origin + direction` first touches a shape.
///
/// ```
/// use bolt::prelude::*;
///
/// let cube = Cuboid::new(Vector::repeat(2.0))?;
/// let (origin, down) = (Point::new(0.0, 5.0, 0.0), Vector::new(0.0, -10.0, 0.0));
/// let hit = bolt::gjk::raycast(origin, down, &Pose::identity(), &cube, 1e-4).unwrap();
/// assert_eq!((hit.distance, hit.normal), (4.0, Some(Vector::y())));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn raycast(
    origin: Point,
    direction: Vector,
    pose: &Pose,
    shape: &dyn Support,
    tolerance: f32,
) -> Option<RayHit> {
    ray::raycast(&Ray::new(origin, direction), pose, &ConvexProxy::of(shape), tolerance)
}

/// Where A, moved by `motion`, first touches B.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, floor) = (Sphere::new(0.5)?, Cuboid::new(Vector::new(10.0, 1.0, 10.0))?);
/// let (start, fall) = (Pose::translation(0.0, 3.0, 0.0), Vector::new(0.0, -4.0, 0.0));
/// let hit = bolt::gjk::shapecast(&start, fall, &ball, &Pose::identity(), &floor, 1e-4).unwrap();
/// assert_eq!((hit.distance, hit.fraction), (2.0, 0.5));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn shapecast(
    pose_a: &Pose,
    motion: Vector,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Option<ShapeHit> {
    let motion = Motion::new(motion.into())?;
    let impact = with_pair((pose_a, a), (pose_b, b), tolerance, |pair| cast::cast(pair, &motion))?;
    Some(impact.shape_hit(&motion, [None; 2]))
}

/// The distance alone of [`shapecast`].
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, ahead) = (Sphere::new(0.5)?, Pose::translation(3.0, 0.0, 0.0));
/// let distance = bolt::gjk::shapecast_simple(&Pose::identity(), Vector::x() * 5.0, &ball, &ahead, &ball, 1e-4);
/// assert_eq!(distance, Some(2.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn shapecast_simple(
    pose_a: &Pose,
    motion: Vector,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Option<f32> {
    shapecast(pose_a, motion, a, pose_b, b, tolerance).map(|hit| hit.distance)
}
