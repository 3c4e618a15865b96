//! GJK's queries for any pair of shapes. Of several children, the nearest answers; of equally near
//! ones, the first.
//!
//! ```
//! use bolt::dispatch::gjk;
//! use bolt::prelude::*;
//!
//! let post = Cuboid::new(Vector::new(1.0, 4.0, 1.0))?;
//! let gate = Composite::new([-2.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), post)))?;
//! let (ball, origin) = (Sphere::new(0.5)?, Pose::identity());
//!
//! assert!(!gjk::intersects(&origin, &ball, &origin, &gate, 1e-4));
//! assert_eq!(gjk::distance(&origin, &ball, &origin, &gate, 1e-4).distance, 1.0);
//!
//! let right = Vector::x() * 10.0;
//! let hit = gjk::shapecast(&origin, right, &ball, &origin, &gate, 1e-4).unwrap();
//! assert_eq!((hit.distance, hit.child_b.unwrap().index()), (1.0, 1));
//! assert_eq!(gjk::shapecast_simple(&origin, right, &ball, &origin, &gate, 1e-4), Some(1.0));
//! assert_eq!(gjk::raycast(Point::origin(), right, &origin, &gate, 1e-4).unwrap().distance, 1.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use bolt_core::{Point, Pose, Ray, RayHit, Separation, ShapeHit, Vector};

use crate::midphase::QueryPair;
use crate::narrow_phase::{self, General, Wanted};
use crate::shapes::ShapeRef;

/// Whether two shapes touch or overlap.
#[inline]
pub fn intersects<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
) -> bool {
    fn inner(query: &QueryPair) -> bool {
        narrow_phase::overlap::<General>(query)
    }
    inner(&QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), tolerance))
}

/// How far apart two shapes are, and their closest points.
#[inline]
pub fn distance<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
) -> Separation {
    fn inner(query: &QueryPair) -> Separation {
        narrow_phase::distance::<General>(query, f64::INFINITY)
    }
    inner(&QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), tolerance))
}

/// Where the ray from `origin` to `origin + direction` first touches a shape.
#[inline]
pub fn raycast<'a>(
    origin: Point,
    direction: Vector,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    tolerance: f32,
) -> Option<RayHit> {
    fn inner(ray: &Ray, pose: &Pose, shape: ShapeRef, tolerance: f32) -> Option<RayHit> {
        narrow_phase::raycast::<General>(ray, pose, &shape, tolerance, Wanted::First)
    }
    inner(&Ray::new(origin, direction), pose, shape.into(), tolerance)
}

/// Where A, moved by `motion`, first touches B.
#[inline]
pub fn shapecast<'a, 'b>(
    pose_a: &Pose,
    motion: Vector,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
) -> Option<ShapeHit> {
    fn inner(query: &QueryPair, motion: Vector) -> Option<ShapeHit> {
        narrow_phase::shapecast::<General>(query, motion)
    }
    inner(&QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), tolerance), motion)
}

/// The distance alone of [`shapecast`].
#[inline]
pub fn shapecast_simple<'a, 'b>(
    pose_a: &Pose,
    motion: Vector,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
) -> Option<f32> {
    shapecast(pose_a, motion, a, pose_b, b, tolerance).map(|hit| hit.distance)
}
