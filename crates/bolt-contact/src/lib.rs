//! Queries on two convex shapes that use their faces and edges directly.
//!
//! Spheres, capsules and boxes have closed forms, which [`overlap`], [`contact`] and [`raycast`]
//! take where they apply. For all other shapes those functions give GJK's answer. [`manifold()`]
//! finds the several points that rest one shape on another, and [`time_of_impact`] the first contact
//! of shapes that turn. Margins count in all of them, and none allocates.

mod analytic;
mod cache;
mod depenetration;
mod dispatch;
mod input;
mod manifold;
mod query;
pub mod sat;
mod separating_axes;
mod toi;

/// What sibling crates share. Nothing here is stable.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::analytic::offset_from_triangle;
    pub use crate::cache::{Reuse, manifold_cached};
    pub use crate::depenetration::{
        CLEARANCE, DepenetrationSearch, Neighbors, PlaneConstraint, directions, solve_planes,
    };
    pub use crate::dispatch::{cast, distance, overlap, raycast, signed_distance};
    pub use crate::input::ConvexQuery;
    pub use crate::manifold::{BLANK_MANIFOLD, manifold, manifold_along, manifold_around};
    pub use crate::manifold::{
        Candidate, IncidentFace, OverPlane, ReferenceTriangle, SpareCorners, choose, facing_normal,
        is_corner_of, points_mut, single_point, swap_shapes, swapped,
    };
    pub use crate::toi::{carry, first_contact, sweep_hit, sweep_parts};
    pub use bolt_core::internal::Shortcut;
}

use bolt_core::internal::{ConvexProxy, usable_margin, with_pair};
use bolt_core::{Contact, Pose, Ray, RayHit, Support};
pub use cache::ManifoldCache;
use cache::Reuse;
use input::ConvexQuery;
use manifold::written;
pub use manifold::{FeatureId, Manifold, ManifoldPoint};
pub use toi::{Sweep, SweepHit};

/// Whether two shapes are within `tolerance` of each other.
///
/// ```
/// use bolt::prelude::*;
///
/// let (bar, block) = (Capsule::new(0.5, 4.0)?, Cuboid::new(Vector::repeat(2.0))?);
/// assert!(bolt::contact::overlap(&Pose::translation(0.0, 1.5, 0.0), &bar, &Pose::identity(), &block, 0.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn overlap(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> bool {
    let shapes = [&ConvexProxy::of(a), &ConvexProxy::of(b)];
    ConvexQuery { poses: [pose_a, pose_b], shapes, tolerance, prediction: 0.0 }.overlap()
}

/// The least move that parts two shapes, if they are within `tolerance` of each other.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, above) = (Sphere::new(1.0)?, Pose::translation(0.0, 1.5, 0.0));
/// assert_eq!(bolt::contact::contact(&above, &ball, &Pose::identity(), &ball, 1e-4).unwrap().depth, 0.5);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn contact(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    tolerance: f32,
) -> Option<Contact> {
    let shapes = [&ConvexProxy::of(a), &ConvexProxy::of(b)];
    ConvexQuery { poses: [pose_a, pose_b], shapes, tolerance, prediction: 0.0 }.contact()
}

/// Where a ray first touches a shape.
///
/// ```
/// use bolt::prelude::*;
///
/// let ray = Ray::new(Point::new(5.0, 0.0, 0.0), Vector::x() * -10.0);
/// let hit = bolt::contact::raycast(&ray, &Pose::identity(), &Capsule::new(0.5, 2.0)?, 1e-4);
/// assert_eq!(hit.unwrap().distance, 3.5);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn raycast(ray: &Ray, pose: &Pose, shape: &dyn Support, tolerance: f32) -> Option<RayHit> {
    dispatch::raycast(ray, pose, &ConvexProxy::of(shape), tolerance)
}

/// The points at which two shapes touch, or are within `prediction` of touching.
///
/// ```
/// use bolt::prelude::*;
///
/// let (cube, above) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.25, 1.0, 0.0));
/// let manifold = bolt::contact::manifold(&above, &cube, &Pose::identity(), &cube, 0.0, 1e-4).unwrap();
/// assert_eq!((manifold.normal, manifold.points().len()), (Vector::y(), 4));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
pub fn manifold(
    pose_a: &Pose,
    a: &dyn Support,
    pose_b: &Pose,
    b: &dyn Support,
    prediction: f32,
    tolerance: f32,
) -> Option<Manifold> {
    let (shapes, prediction) =
        ([&ConvexProxy::of(a), &ConvexProxy::of(b)], usable_margin(prediction));
    let query = ConvexQuery { poses: [pose_a, pose_b], shapes, tolerance, prediction };
    written(|manifold| query.manifold(manifold))
}

/// As [`manifold()`], but much cheaper for a pair that has barely moved since the last call.
///
/// ```
/// use bolt::contact::{manifold_cached, ManifoldCache};
/// use bolt::prelude::*;
///
/// let (log, floor) = (Capsule::new(0.5, 2.0)?, Cuboid::new(Vector::new(10.0, 1.0, 10.0))?);
/// let mut cache = ManifoldCache::default();
/// for frame in 0..10 {
///     let pose = Pose::translation(frame as f32 * 0.01, 0.99, 0.0);
///     let manifold = manifold_cached(&pose, &log, &Pose::identity(), &floor, 0.0, 1e-4, &mut cache);
///     assert_eq!(manifold.unwrap().points().len(), 2);
/// }
/// # Ok::<(), bolt::ShapeError>(())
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
    let (shapes, prediction) =
        ([&ConvexProxy::of(a), &ConvexProxy::of(b)], usable_margin(prediction));
    let query = ConvexQuery { poses: [pose_a, pose_b], shapes, tolerance, prediction };
    written(|manifold| cache::manifold_cached(&query, Reuse::default(), cache, manifold))
}

/// The first contact of two shapes that each move and turn between two poses.
///
/// ```
/// use bolt::contact::time_of_impact;
/// use bolt::prelude::*;
///
/// // A bar swings a quarter turn, past a pin that it touches at neither end of the swing.
/// let (bar, pin) = (Capsule::new(0.01, 4.0)?, Sphere::new(0.01)?);
/// let swing = Sweep::new(&Pose::identity(), &Pose::rotation(Vector::z() * std::f32::consts::FRAC_PI_2));
/// let still = Sweep::stationary(&Pose::translation(1.0, 1.0, 0.0));
/// let hit = time_of_impact(&swing, &bar, &still, &pin, 1e-4).unwrap();
/// assert!((hit.fraction - 0.491).abs() < 1e-3);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[doc(alias("continuous collision detection", "CCD", "TOI"))]
pub fn time_of_impact(
    sweep_a: &Sweep,
    a: &dyn Support,
    sweep_b: &Sweep,
    b: &dyn Support,
    tolerance: f32,
) -> Option<SweepHit> {
    let (pose_a, pose_b) = (toi::sweep_parts(sweep_a)?.0, toi::sweep_parts(sweep_b)?.0);
    with_pair((pose_a, a), (pose_b, b), tolerance, |pair| {
        Some(toi::sweep_hit(toi::first_contact(pair, [sweep_a, sweep_b], [0.0, 1.0])?, [None; 2]))
    })
}
