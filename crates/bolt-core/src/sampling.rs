//! Polytopes that stand in for larger point sets and for curved shapes.

use std::f64::consts::FRAC_PI_2;

use crate::error::{check_length, check_points};
use crate::polytope::{GaussArc, hull_of};
use crate::{Aabb, Point, Polytope, ShapeError, Support, Vector};

/// Seven levels give 40,962 directions, more than any collider has a use for.
const MAX_LEVEL: u32 = 7;

/// A sphere has about 50,000 vertices at this tolerance, which is still well above rounding.
const MIN_TOLERANCE: f32 = 2e-5;

/// Each round quarters the error of a convex shape, so this stops only a faulty `Support`.
const MAX_ROUNDS: usize = 24;

/// As [`MAX_ROUNDS`], for a faulty `Support` whose every answer is a new vertex.
const MAX_VERTICES: usize = 1 << 18;

/// Thins a render mesh's points to those that are extreme in evenly spread directions.
///
/// Level 1 takes 12 directions, and each further level about four times as many: 42, 162, 642.
/// Levels outside 1 to 7 count as the nearer of the two. The points keep their order.
///
/// ```
/// use bolt::sample_hull;
/// use bolt::prelude::*;
///
/// let parabola = |i: i32| Point::new(i as f32, (i * i) as f32 / 500.0, (i % 7) as f32);
/// let points: Vec<Point> = (-500..500).map(parabola).collect();
/// assert!(sample_hull(&points, 2)?.len() <= 42);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
///
/// # Errors
/// If there is no point, or one is not finite.
pub fn sample_hull(points: &[Point], level: u32) -> Result<Vec<Point>, ShapeError> {
    check_points(points)?;
    let center = Aabb::from_points(points.iter().copied()).center();
    let furthest = |direction: Vector| {
        let heights = points.iter().map(|point| direction.dot(&(point - center))).enumerate();
        heights.fold((0, f32::MIN), |best, next| if next.1 > best.1 { next } else { best }).0
    };
    let mut chosen: Vec<usize> = geodesic_directions(level).into_iter().map(furthest).collect();
    chosen.sort_unstable();
    chosen.dedup();
    Ok(chosen.into_iter().map(|index| points[index]).collect())
}

/// A polytope whose vertices lie on the surface of `shape`, its margin included.
///
/// No triangle falls short of the surface by more than `tolerance` times the diagonal of the
/// shape's bounds; 1e-3 looks smooth, and anything below 2e-5 counts as that. The result is a
/// convex hull, so its triangles never fold or overlap.
///
/// ```
/// use bolt::tessellate;
/// use bolt::prelude::*;
///
/// let ball = tessellate(&Sphere::new(1.0)?, 1e-3)?;
/// assert!((4.1..4.19).contains(&ball.volume()));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
///
/// # Errors
/// If the tolerance is negative or not finite, or the shape gives a point that is not finite.
pub fn tessellate(shape: &dyn Support, tolerance: f32) -> Result<Polytope, ShapeError> {
    let radius = shape.rounding_radius();
    let tolerance = check_length("tolerance", tolerance)?;
    inscribe(|direction| shape.support(direction) + direction * radius, tolerance)
}

/// A polytope inside the shape whose furthest point in a unit direction is `support`.
pub(crate) fn inscribe(
    support: impl Fn(Vector) -> Point,
    tolerance: f32,
) -> Result<Polytope, ShapeError> {
    let mut points: Vec<Point> = geodesic_directions(2).into_iter().map(&support).collect();
    let mut hull = Polytope::new(&points)?;
    let bounds = Aabb::from_points(points.iter().copied());
    let rounding = 4.0 * f32::EPSILON * bounds.center().coords.norm();
    let allowed = (tolerance.max(MIN_TOLERANCE) * bounds.size().norm()).max(rounding);
    for _ in 0..MAX_ROUNDS {
        points = hull.vertices().to_vec();
        points.extend(probes(&hull).filter_map(|(direction, reached)| {
            let point = support(direction);
            let gap = direction.dot(&(point - reached));
            (gap > allowed || gap.is_nan()).then_some(point)
        }));
        if points.len() == hull.vertices().len() || points.len() > MAX_VERTICES {
            break;
        }
        hull = Polytope::new(&points)?;
    }
    Ok(hull)
}

/// The directions in which a hull may fall short, each with the hull's furthest point.
fn probes(hull: &Polytope) -> impl Iterator<Item = (Vector, Point)> {
    let faces = hull.triangle_normals().zip(hull.triangles_f64().map(|corners| corners[0]));
    // The faces of a thin shape say nothing about its rim.
    let sharp = hull.gauss_arcs().into_iter().filter(|arc| arc.angle > FRAC_PI_2);
    let rims = sharp.map(|arc| (arc.normal_at(arc.angle / 2.0), arc.ends[0]));
    faces.chain(rims).map(|(direction, point)| (direction.cast(), point.cast().into()))
}

/// The vertices of an icosahedron whose edges are halved `level - 1` times, as unit vectors.
pub(crate) fn geodesic_directions(level: u32) -> Vec<Vector> {
    let golden = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let corners = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)];
    let cycle = |(a, b)| [Vector::new(0.0, a, b), Vector::new(a, b, 0.0), Vector::new(b, 0.0, a)];
    let mut points: Vec<Point> =
        corners.into_iter().flat_map(cycle).map(|corner| corner.normalize().into()).collect();
    for _ in 1..level.min(MAX_LEVEL) {
        let gauss_arcs = hull_of(&points).gauss_arcs();
        let middles = gauss_arcs.iter().map(|GaussArc { ends: [a, b], .. }| (a + b).normalize());
        points.extend(middles.map(|middle| Point::from(middle.cast())));
    }
    points.into_iter().map(|point| point.coords).collect()
}
