//! Queries on two convex shapes that use their faces and edges directly.
//!
//! Spheres, capsules and boxes have closed forms, which [`overlap`], [`contact`] and [`raycast`]
//! take where they apply. For all other shapes those functions give GJK's answer. [`manifold()`]
//! finds the several points that rest one shape on another, and [`time_of_impact`] the first contact
//! of shapes that turn. Margins count in all of them, and none allocates.

mod closed;
mod escape;
mod manifold;
mod planes;
mod route;
pub mod sat;
mod sweep;

/// What sibling crates share. Nothing here is stable.
#[doc(hidden)]
pub mod internal {
    pub use crate::closed::Clip;
    pub use crate::escape::{Escape, Neighbors};
    pub use crate::manifold::{manifold, manifold_along, manifold_around, manifold_cached};
    pub use crate::planes::{Limit, least_move};
    pub use crate::route::{cast, gap, overlap, signed_gap};
    pub use crate::sat::glance::glance;
    pub use crate::sweep::{first_contact, sweep_hit, sweep_parts};
}

use bolt_core::internal::{View, usable_margin, with_pair};
use bolt_core::{Contact, Pose, Ray, RayHit, Support};
pub use manifold::{FeatureId, Manifold, ManifoldCache, ManifoldPoint};
pub use sweep::{Sweep, SweepHit};

/// Whether two shapes are within `tolerance` of each other.
///
/// ```
/// use bolt_core::{Capsule, Cuboid, Pose, Vector};
///
/// let (bar, block) = (Capsule::new(0.5, 4.0)?, Cuboid::new(Vector::repeat(2.0))?);
/// assert!(bolt_contact::overlap(&Pose::translation(0.0, 1.5, 0.0), &bar, &Pose::identity(), &block, 0.0));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn overlap(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> bool {
    let exact =
        || with_pair((pose_a, a), (pose_b, b), tolerance, |pair| Some(route::overlap(pair)));
    sat::glance::glance(pose_a, &View::of(a), pose_b, &View::of(b), tolerance)
        .or_else(exact)
        .unwrap_or(false)
}

/// The least move that parts two shapes, if they are within `tolerance` of each other.
///
/// ```
/// use bolt_core::{Pose, Sphere};
///
/// let (ball, above) = (Sphere::new(1.0)?, Pose::translation(0.0, 1.5, 0.0));
/// assert_eq!(bolt_contact::contact(&above, &ball, &Pose::identity(), &ball, 1e-4).unwrap().depth, 0.5);
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn contact(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Option<Contact> {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        Some(route::signed_gap(pair, 0.0, None)?.contact(&pair.thresholds, [None; 2]))
    })
}

/// Where a ray first touches a shape.
///
/// ```
/// use bolt_core::{Capsule, Point, Pose, Ray, Vector};
///
/// let ray = Ray::new(Point::new(5.0, 0.0, 0.0), Vector::x() * -10.0);
/// let hit = bolt_contact::raycast(&ray, &Pose::identity(), &Capsule::new(0.5, 2.0)?, 1e-4);
/// assert_eq!(hit.unwrap().distance, 3.5);
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn raycast(ray: &Ray, pose: &Pose, shape: &dyn Support, tolerance: f32) -> Option<RayHit> {
    View::of(shape).raycast(ray, pose, tolerance, route::cast)
}

/// The points at which two shapes touch, or are within `prediction` of touching.
///
/// ```
/// use bolt_core::{Cuboid, Pose, Vector};
///
/// let (cube, above) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.25, 1.0, 0.0));
/// let manifold = bolt_contact::manifold(&above, &cube, &Pose::identity(), &cube, 0.0, 1e-4).unwrap();
/// assert_eq!((manifold.normal, manifold.points().len()), (Vector::y(), 4));
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn manifold(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    prediction: f32,
    tolerance: f32,
) -> Option<Manifold> {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        manifold::manifold(pair, usable_margin(prediction) as f64)
    })
}

/// As [`manifold()`], but much cheaper for a pair that has barely moved since the last call.
///
/// ```
/// use bolt_contact::{ManifoldCache, manifold_cached};
/// use bolt_core::{Capsule, Cuboid, Pose, Vector};
///
/// let (log, floor) = (Capsule::new(0.5, 2.0)?, Cuboid::new(Vector::new(10.0, 1.0, 10.0))?);
/// let mut cache = ManifoldCache::default();
/// for frame in 0..10 {
///     let pose = Pose::translation(frame as f32 * 0.01, 0.99, 0.0);
///     let manifold = manifold_cached(&pose, &log, &Pose::identity(), &floor, 0.0, 1e-4, &mut cache);
///     assert_eq!(manifold.unwrap().points().len(), 2);
/// }
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn manifold_cached(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    prediction: f32,
    tolerance: f32,
    cache: &mut ManifoldCache,
) -> Option<Manifold> {
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        manifold::manifold_cached(pair, usable_margin(prediction) as f64, cache)
    })
}

/// The first contact of two shapes that each move and turn between two poses.
///
/// ```
/// use bolt_contact::{Sweep, time_of_impact};
/// use bolt_core::{Capsule, Pose, Sphere, Vector};
///
/// // A bar swings a quarter turn, past a pin that it touches at neither end of the swing.
/// let (bar, pin) = (Capsule::new(0.01, 4.0)?, Sphere::new(0.01)?);
/// let swing = Sweep::new(&Pose::identity(), &Pose::rotation(Vector::z() * std::f32::consts::FRAC_PI_2));
/// let still = Sweep::stationary(&Pose::translation(1.0, 1.0, 0.0));
/// let hit = time_of_impact(&swing, &bar, &still, &pin, 1e-4).unwrap();
/// assert!((hit.fraction - 0.491).abs() < 1e-3);
/// # Ok::<(), bolt_core::ShapeError>(())
/// ```
pub fn time_of_impact(
    sweep_a: &Sweep,
    a: &dyn Support,
    sweep_b: &Sweep,
    b: &dyn Support,
    tolerance: f32,
) -> Option<SweepHit> {
    let (pose_a, pose_b) = (sweep::sweep_parts(sweep_a)?.0, sweep::sweep_parts(sweep_b)?.0);
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        Some(sweep::sweep_hit(sweep::first_contact(pair, [sweep_a, sweep_b], 1.0)?, [None; 2]))
    })
}
