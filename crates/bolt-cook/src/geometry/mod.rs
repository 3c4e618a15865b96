//! Planes, convex cells and distances, in `f64`.

mod cell;
mod plane;
mod surface;

use bolt_core::internal::{Moments, Wide, gather, hull_of, principal_axes, widen};
use bolt_core::{Point, Polytope};
pub(crate) use cell::Cell;
pub(crate) use plane::{Plane, Sides};
pub(crate) use surface::{Surface, closest_on_triangle};

pub(crate) fn narrow(point: Wide) -> Point {
    Point::new(point.x as f32, point.y as f32, point.z as f32)
}

/// The hull of the points, once they are rounded to `f32`.
pub(crate) fn hull_around(points: impl IntoIterator<Item = Wide>) -> Polytope {
    hull_of(&points.into_iter().map(narrow).collect::<Vec<_>>())
}

pub(crate) fn vertices_of(hull: &Polytope) -> impl Iterator<Item = Wide> + Clone {
    hull.vertices().iter().copied().map(widen)
}

pub(crate) fn triangles_of(hull: &Polytope) -> impl Iterator<Item = [Wide; 3]> {
    hull.triangles().iter().map(|&corners| gather(hull.vertices(), corners).map(widen))
}

/// The triangle's normal, as long as twice its area.
pub(crate) fn area_vector([a, b, c]: [Wide; 3]) -> Wide {
    (b - a).cross(&(c - a))
}

pub(crate) fn area(corners: [Wide; 3]) -> f64 {
    area_vector(corners).norm() / 2.0
}

/// The signed volume between the origin and a triangle.
pub(crate) fn cone_volume([a, b, c]: [Wide; 3]) -> f64 {
    a.dot(&b.cross(&c)) / 6.0
}

/// The moments of a triangle as a thin shell.
pub(crate) fn shell_moments(corners: [Wide; 3]) -> Moments {
    Moments::of_simplex(corners, area(corners))
}

/// The center of a hull's surface and its principal axes, the thinnest first.
pub(crate) fn principal_frame(hull: &Polytope) -> (Wide, [Wide; 3]) {
    let mut moments: Moments = triangles_of(hull).map(shell_moments).sum();
    if moments.measure == 0.0 {
        moments = vertices_of(hull).map(|vertex| Moments::of_simplex([vertex], 1.0)).sum();
    }
    let center = moments.first / moments.measure;
    let (_, axes) = principal_axes(moments.translated(-center).second);
    (center, [0, 1, 2].map(|index| axes.column(index).into_owned()))
}

/// Two unit vectors that make a right-handed frame with the unit `normal`.
pub(crate) fn tangents(normal: &Wide) -> [Wide; 2] {
    let first = normal.cross(&Wide::ith(normal.iamin(), 1.0)).normalize();
    [first, normal.cross(&first)]
}

/// A polygon's sides, the closing one included.
pub(crate) fn edges_of<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}
