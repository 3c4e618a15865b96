//! Questions about a point and a shape.

use bolt_contact::internal::{self as convex, ConvexQuery, DepenetrationSearch};
use bolt_core::internal::results::Children;
use bolt_core::internal::{ConvexProxy, DVec, Frame, Pair, Posed, Witness};
use bolt_core::{ChildId, Contact, Point, Pose, Vector};

use super::Options;
use crate::midphase::{Order, PosedShape, Traversal, each_near_moved, pair_of, with_part};
use crate::narrow_phase::Best;
use crate::shapes::{HalfSpace, Kind, ShapeRef, Surface, nearest_triangle};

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
    let (shape, tolerance) = (&shape.into(), options.tolerance());
    match &shape.0 {
        Kind::Convex(proxy) => at_convex(&point.into(), pose, proxy, tolerance, 0.0).overlap(),
        _ => contains(point.into(), pose, shape, tolerance),
    }
}

/// The nearest point of a shape's surface, from outside or from inside.
///
/// A [distance field](crate::DistanceField) answers from its samples, names no child, and gives its
/// gradient as the normal. Inside a composite, the seams between children are not surface, and the search is that of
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
    let (shape, limit) = (&shape.into(), options.max_distance());
    let Kind::Convex(proxy) = &shape.0 else {
        return closest(point.into(), pose, shape, limit as f64);
    };
    let Contact { point_b, normal, depth, .. } =
        at_convex(&point.into(), pose, proxy, 0.0, limit).contact()?;
    Some(SurfacePoint { point: point_b, normal, distance: 0.0 - depth, child: None })
}

/// The distance alone of [`closest_point`]: negative inside, and infinite where that has no answer.
///
/// On a [distance field](crate::DistanceField) it is the quicker of the two, and they agree only to
/// within the field's error.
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
    let shape = shape.into();
    let distance = match &shape.0 {
        Kind::Surface(surface) if shape.0.is_field() => {
            in_field(point, pose, surface, options.max_distance())
        }
        _ => closest_point(point, pose, shape, options).map(|found| found.distance),
    };
    distance.unwrap_or(f32::INFINITY)
}

#[inline(never)]
fn in_field(point: Point, pose: &Pose, surface: &Surface, limit: f32) -> Option<f32> {
    let distance = surface.solid(&Frame::new(pose))?.distance(point.into(), limit.into())?;
    Some(distance as f32).filter(|&distance| distance <= limit)
}

#[inline(always)]
fn at_convex<'q>(
    point: &'q Pose,
    pose: &'q Pose,
    shape: &'q ConvexProxy,
    tolerance: f32,
    prediction: f32,
) -> ConvexQuery<'q> {
    ConvexQuery {
        poses: [point, pose],
        shapes: [&ConvexProxy::POINT, shape],
        tolerance,
        prediction,
    }
}

fn contains(point: DVec, pose: &Pose, shape: &ShapeRef, tolerance: f32) -> bool {
    if let Kind::HalfSpace(solid) = shape.0 {
        return over_plane(point, pose, solid, tolerance, 0.0).is_some();
    }
    let (probe, body) = (PosedShape::convex(Posed::point(point)), &PosedShape::new(pose, *shape));
    is_enclosed(point, body)
        || Traversal::touching(tolerance).run(&probe, body, &mut |a, b, _| {
            bolt_contact::internal::overlap(&pair_of(a, b, tolerance))
        })
}

fn is_enclosed(point: DVec, body: &PosedShape) -> bool {
    match body.solid() {
        Some(solid) => solid.contains(point),
        None => body.surface().is_some_and(|surface| surface.encloses(&body.frame, point)),
    }
}

#[inline(always)]
fn over_plane(
    point: DVec,
    pose: &Pose,
    solid: &HalfSpace,
    tolerance: f32,
    limit: f64,
) -> Option<Witness> {
    let point = Posed::point(point);
    let over = solid.plane(&Frame::new(pose)).under((&point).into(), tolerance);
    Some(over.deepest()).filter(|deepest| over.is_within(deepest, limit))
}

fn closest(point: DVec, pose: &Pose, shape: &ShapeRef, limit: f64) -> Option<SurfacePoint> {
    let (Witness { point_b, normal, separation, .. }, child) = match shape.0 {
        Kind::HalfSpace(solid) => (over_plane(point, pose, solid, 0.0, limit)?, None),
        Kind::Surface(ref surface) if shape.0.is_field() => (
            surface
                .solid(&Frame::new(pose))?
                .witness(point, limit)
                .filter(|it| it.separation <= limit)?,
            None,
        ),
        _ => closest_of_parts(point, &PosedShape::new(pose, *shape), limit)?,
    };
    Some(SurfacePoint {
        point: point_b.to_point(),
        normal: normal.to_vector(),
        distance: separation as f32,
        child,
    })
}

fn closest_of_parts(
    point: DVec,
    body: &PosedShape,
    limit: f64,
) -> Option<(Witness, Option<ChildId>)> {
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
    Some((witness, children[1]))
}

/// With no tolerance: on a curved surface, a point is only good to the square root of its distance.
fn least_signed_distance(
    point: DVec,
    body: &PosedShape,
    limit: f64,
) -> Option<(Witness, Children)> {
    if let Some(surface) = body.surface() {
        let triangle = nearest_triangle(surface, &body.frame, point, limit)?;
        let witness = with_part(
            body,
            triangle,
            || unreachable!("it is a surface"),
            |part| {
                convex::signed_distance(&Pair::new(&Posed::point(point), part, 0.0), limit, None)
            },
        );
        return Some((witness?, [None, Some(ChildId::new(triangle))]));
    }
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
