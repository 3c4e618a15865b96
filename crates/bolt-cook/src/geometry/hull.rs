//! A convex hull's vertices, triangles and principal axes.

use bolt_core::Polytope;
use bolt_core::internal::{Moments, VectorF64, gather, hull_of, principal_axes, to_f64};
use bolt_import::internal::{narrow, shell_moments};

/// The hull of the points, once they are rounded to `f32`.
pub(crate) fn hull_around(points: impl IntoIterator<Item = VectorF64>) -> Polytope {
    hull_of(&points.into_iter().map(narrow).collect::<Vec<_>>())
}

pub(crate) fn vertices_of(hull: &Polytope) -> impl Iterator<Item = VectorF64> + Clone {
    hull.vertices().iter().copied().map(to_f64)
}

pub(crate) fn triangles_of(hull: &Polytope) -> impl Iterator<Item = [VectorF64; 3]> {
    hull.triangles().iter().map(|&corners| gather(hull.vertices(), corners).map(to_f64))
}

/// The center of a hull's surface and its principal axes, the thinnest first.
pub(crate) fn principal_frame(hull: &Polytope) -> (VectorF64, [VectorF64; 3]) {
    let mut moments: Moments = triangles_of(hull).map(shell_moments).sum();
    if moments.measure == 0.0 {
        moments = vertices_of(hull).map(|vertex| Moments::of_simplex([vertex], 1.0)).sum();
    }
    let center = moments.first / moments.measure;
    let (_, axes) = principal_axes(moments.translated(-center).second);
    (center, [0, 1, 2].map(|index| axes.column(index).into_owned()))
}
