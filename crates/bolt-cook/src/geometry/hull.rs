//! A convex hull's vertices, triangles and principal axes.

use bolt_core::internal::{Moments, VectorF64, gather, hull_of, principal_axes, to_f64};
use bolt_core::{Point, Polytope};
use bolt_import::internal::{narrow, shell_moments};

/// The hull of the points, once they are rounded to `f32`.
pub(crate) fn hull_around(points: impl IntoIterator<Item = VectorF64>) -> Polytope {
    hull_of(&points.into_iter().map(narrow).collect::<Vec<_>>())
}

/// The surface of a hull, however that was built.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shell<'a> {
    pub(crate) vertices: &'a [Point],
    pub(crate) triangles: &'a [[u32; 3]],
}

impl<'a> From<&'a Polytope> for Shell<'a> {
    fn from(hull: &'a Polytope) -> Self {
        Self { vertices: hull.vertices(), triangles: hull.triangles() }
    }
}

pub(crate) fn vertices_of<'a>(
    hull: impl Into<Shell<'a>>,
) -> impl Iterator<Item = VectorF64> + Clone {
    hull.into().vertices.iter().copied().map(to_f64)
}

pub(crate) fn triangles_of<'a>(hull: impl Into<Shell<'a>>) -> impl Iterator<Item = [VectorF64; 3]> {
    let Shell { vertices, triangles } = hull.into();
    triangles.iter().map(|&corners| gather(vertices, corners).map(to_f64))
}

/// The center of a hull's surface and its principal axes, the thinnest first.
pub(crate) fn principal_frame<'a>(hull: impl Into<Shell<'a>>) -> (VectorF64, [VectorF64; 3]) {
    let hull = hull.into();
    let mut moments: Moments = triangles_of(hull).map(shell_moments).sum();
    if moments.measure == 0.0 {
        moments = vertices_of(hull).map(|vertex| Moments::of_simplex([vertex], 1.0)).sum();
    }
    let center = moments.first / moments.measure;
    let (_, axes) = principal_axes(moments.translated(-center).second);
    (center, [0, 1, 2].map(|index| axes.column(index).into_owned()))
}
