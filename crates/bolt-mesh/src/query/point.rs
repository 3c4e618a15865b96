//! Questions about a point and a shape.

use bolt_contact::internal::{self as convex, DepenetrationSearch};
use bolt_core::internal::results::Children;
use bolt_core::internal::{DVec, Pair, Posed, Witness};
use bolt_core::{ChildId, Point, Pose, Vector};

use super::Options;
use crate::midphase::{Order, PosedShape, Traversal, each_near_moved, pair_of};
use crate::narrow_phase::Best;
use crate::shapes::{Kind, ShapeRef};

/// The point of a shape's surface that is nearest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// The point on the surface.
    pub point: Point,
    /// The outward unit normal there.
    pub normal: Vector,
    /// The distance to it, which is negative from inside the shape.
    pub distance: f32,
    /// The child that it lies on, if the shape has children.
    pub child: Option<ChildId>,
}

/// Whether a point is in a shape, or within the tolerance of it.
///
/// What a closed mesh surrounds is in it, as is what lies under a height field. An open mesh has
/// no inside.
///
/// ```
/// use bolt::prelude::*;
///
/// assert!(query::contains_point(Point::new(0.0, 1.0, 0.0), &Pose::identity(), &Sphere::new(1.0)?, &Options::default()));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn contains_point<'a>(
    point: Point,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> bool {
    contains(point.into(), &PosedShape::new(pose, shape.into()), options.tolerance())
}

/// The nearest point of a shape's surface, from outside or from inside.
///
/// Inside a composite, the seams between children are not surface, and the search is that of
/// [`depenetration`](super::depenetration). There is no answer for an empty shape, a pose or a point
/// that is not finite, or a point further outside than the options' greatest distance.
///
/// ```
/// use bolt::prelude::*;
///
/// let cube = Cuboid::new(Vector::repeat(2.0))?;
/// let found = query::closest_point(Point::new(0.0, 0.75, 0.0), &Pose::identity(), &cube, &Options::default()).unwrap();
/// assert_eq!((found.point, found.distance), (Point::new(0.0, 1.0, 0.0), -0.25));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn closest_point<'a>(
    point: Point,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> Option<SurfacePoint> {
    closest(point.into(), &PosedShape::new(pose, shape.into()), options.max_distance() as f64)
}

/// The distance alone of [`closest_point`]: negative inside, and infinite where that has no answer.
///
/// ```
/// use bolt::prelude::*;
///
/// assert_eq!(query::signed_distance(Point::origin(), &Pose::identity(), &Sphere::new(2.0)?, &Options::default()), -2.0);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn signed_distance<'a>(
    point: Point,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> f32 {
    closest_point(point, pose, shape, options).map_or(f32::INFINITY, |found| found.distance)
}

fn contains(point: DVec, body: &PosedShape, tolerance: f32) -> bool {
    let probe = PosedShape::convex(Posed::point(point));
    is_enclosed(point, body)
        || Traversal::touching(tolerance).run(&probe, body, &mut |a, b, _| {
            bolt_contact::internal::overlap(&pair_of(a, b, tolerance))
        })
}

fn is_enclosed(point: DVec, body: &PosedShape) -> bool {
    body.surface().is_some_and(|surface| surface.encloses(&body.frame, point))
}

fn closest(point: DVec, body: &PosedShape, limit: f64) -> Option<SurfacePoint> {
    let is_inside = is_enclosed(point, body);
    let limit = if is_inside { f64::INFINITY } else { limit };
    let (mut witness, mut children) = least_signed_distance(point, body, limit)?;
    if let (Some(surface), Some(triangle)) = (body.surface(), children[1]) {
        witness = surface.facing_out(&body.frame, triangle, &witness, is_inside);
    }
    if matches!(body.kind, Kind::Parts(_)) && witness.separation <= 0.0 {
        let probe = PosedShape::convex(Posed::point(point));
        let neighbors = |shift, query_margin, visit: &mut dyn FnMut(&Pair) -> bool| {
            each_near_moved([&probe, body], shift, query_margin, 0.0, visit);
        };
        if let Some(push) =
            (DepenetrationSearch { neighbors: &neighbors, rounding: 0.0 }).find(f64::INFINITY)
        {
            (witness, children) = least_signed_distance(point + push, body, f64::INFINITY)?;
            witness.separation = -(witness.point_b - point).length();
        }
    }
    let Witness { point_b, normal, separation, .. } = witness;
    Some(SurfacePoint {
        point: point_b.to_point(),
        normal: normal.to_vector(),
        distance: separation as f32,
        child: children[1],
    })
}

/// With no tolerance: on a curved surface, a point is only good to the square root of its distance.
fn least_signed_distance(
    point: DVec,
    body: &PosedShape,
    limit: f64,
) -> Option<(Witness, Children)> {
    let mut best = Best::new();
    let traversal = Traversal { order: Order::Outward, tolerance: 0.0, limit };
    traversal.run(&PosedShape::convex(Posed::point(point)), body, &mut |a, b, limit| {
        if let Some(witness) = convex::signed_distance(&pair_of(a, b, 0.0), *limit, None) {
            *limit = best.offer(witness.separation, witness, [a.id, b.id]).max(0.0);
        }
        false
    });
    best.best
}
