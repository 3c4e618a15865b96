//! Joins a polygon's holes to its outline, so that ear clipping can take it as one loop.
//!
//! See Eberly, "Triangulation by Ear Clipping" (2002). Each hole is cut open at its furthest corner,
//! toward the nearest corner of the loop so far that can be seen from there.

use std::ops::Range;

use bolt_core::internal::VectorF64;

use super::polygon::{Point2, TESTS_PER_CORNER, fan, orientation, projection, too_tangled};
use crate::file_error::Result;
use crate::geometry::{area_vector, edges_of};

/// The corners in the order of one loop. Those before the first hole are the outline's.
pub fn bridge_holes(
    position: impl Fn(usize) -> VectorF64,
    holes: &[Range<usize>],
) -> Result<Vec<usize>> {
    let normal = |ring: &[usize]| -> VectorF64 {
        fan(ring).map(|corners| area_vector(corners.map(&position))).sum()
    };
    let count = holes.last().map_or(0, |hole| hole.end);
    let mut outline = Vec::from_iter(0..holes.first().map_or(0, |hole| hole.start));
    let up = normal(&outline);
    let points = Vec::from_iter((0..count).map(&position).map(projection(up)));

    // Each hole runs clockwise from its furthest corner along X. The furthest hole goes first, so
    // that no other lies between it and the loop.
    let mut holes =
        Vec::from_iter(holes.iter().filter(|it| it.len() > 2).cloned().map(Vec::from_iter));
    for hole in &mut holes {
        if normal(hole).dot(&up) > 0.0 {
            hole.reverse();
        }
        let furthest =
            (0..hole.len()).max_by(|&a, &b| points[hole[a]].x.total_cmp(&points[hole[b]].x));
        hole.rotate_left(furthest.unwrap_or(0));
    }
    holes.sort_by(|a, b| points[b[0]].x.total_cmp(&points[a[0]].x));

    let mut tests_left = count.saturating_mul(TESTS_PER_CORNER);
    for hole in holes {
        let from = points[hole[0]];
        let distance = |at: usize| (points[outline[at]] - from).norm_squared();
        let mut nearest =
            Vec::from_iter((0..outline.len()).filter(|&at| points[outline[at]].x >= from.x));
        nearest.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let found = nearest.into_iter().find(|&at| {
            tests_left = tests_left.saturating_sub(outline.len());
            tests_left > 0 && is_visible(&outline, at, from, &points)
        });
        let at = found.ok_or_else(|| too_tangled(count))?;
        let back = [hole[0], outline[at]];
        outline.splice(at + 1..at + 1, hole.into_iter().chain(back));
    }
    Ok(outline)
}

/// Whether a point lies in the angle of the loop's corner, with no side between them.
fn is_visible(outline: &[usize], at: usize, from: Point2, points: &[Point2]) -> bool {
    let count = outline.len();
    let [previous, corner, next] =
        [count - 1, 0, 1].map(|step| points[outline[(at + step) % count]]);
    let sides = [[previous, corner, from], [corner, next, from]].map(|it| orientation(it) > 0.0);
    let is_convex = orientation([previous, corner, next]) > 0.0;
    let separates = |[a, b]: [Point2; 2], [p, q]: [Point2; 2]| {
        orientation([a, b, p]) * orientation([a, b, q]) < 0.0
    };
    let crosses = |side: [usize; 2]| {
        let side = side.map(|it| points[it]);
        separates(side, [from, corner]) && separates([from, corner], side)
    };
    (if is_convex { sides == [true; 2] } else { sides.contains(&true) })
        && !edges_of(outline).any(crosses)
}
