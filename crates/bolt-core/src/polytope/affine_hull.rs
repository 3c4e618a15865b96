//! How many dimensions a point set fills, exactly.

use super::exact::{OrientedPlane, VectorF64, area_vector, to_f64};
use super::gather;
use crate::Point;

/// A few points of a large cloud make as good a start as all of them.
const SAMPLE: usize = 256;

/// The indices of well-spread points that span the same space as the whole set.
#[derive(Clone, Copy, Debug)]
pub(super) enum AffineHull {
    Point,
    /// The two ends.
    Line([u32; 2]),
    Flat([u32; 3]),
    /// The first three are anticlockwise as seen from outside.
    Space([u32; 4]),
}

impl AffineHull {
    /// The span of at least one point, whose bounds have the size `extent`.
    pub(super) fn of(points: &[Point], extent: &VectorF64) -> Self {
        if let stride @ 2.. = points.len() / SAMPLE {
            let sample: Vec<Point> = points.iter().copied().step_by(stride).collect();
            if let Self::Space(corners) = Self::of_all(&sample, extent) {
                return Self::Space(corners.map(|corner| corner * stride as u32));
            }
        }
        Self::of_all(points, extent)
    }

    fn of_all(points: &[Point], extent: &VectorF64) -> Self {
        let axis = extent.imax();
        if extent[axis] == 0.0 {
            return Self::Point;
        }
        let a = best(points, |point| -f64::from(point[axis]));
        let b = best(points, |point| point[axis].into());

        let [start, end] = gather(points, [a, b]);
        let along = to_f64(end) - to_f64(start);
        let spread = |point| along.cross(&(to_f64(point) - to_f64(start))).norm_squared();
        let is_off_line = |point| area_vector([start, end, point]) != VectorF64::zeros();
        let Some(c) = best_valid(points, spread, is_off_line) else {
            return Self::Line([a, b]);
        };

        let corners = gather(points, [a, b, c]);
        let plane = OrientedPlane::new(corners, extent);
        let height = |point| plane.height(point, || corners);
        match best_valid(points, |point| plane.estimate(point).abs(), |point| height(point) != 0.0)
        {
            None => Self::Flat([a, b, c]),
            Some(d) if height(points[d as usize]) < 0.0 => Self::Space([a, b, c, d]),
            Some(d) => Self::Space([b, a, c, d]),
        }
    }
}

/// The first point with the highest score.
fn best(points: &[Point], score: impl Fn(Point) -> f64) -> u32 {
    let mut best = (0, f64::NEG_INFINITY);
    for (index, &point) in (0..).zip(points) {
        let score = score(point);
        if score > best.1 {
            best = (index, score);
        }
    }
    best.0
}

/// The best point if it is valid, or else any valid one: scores are rounded, validity is exact.
fn best_valid(
    points: &[Point],
    score: impl Fn(Point) -> f64,
    is_valid: impl Fn(Point) -> bool,
) -> Option<u32> {
    std::iter::once(best(points, score))
        .chain(0..points.len() as u32)
        .find(|&index| is_valid(points[index as usize]))
}
