//! The exact convex outline of points that lie in or near a plane.
//!
//! Follows Andrew, "Another Efficient Algorithm for Convex Hulls in Two Dimensions" (1979).

use super::exact::{VectorF64, project, projected_area};
use super::gather;
use crate::Point;

/// Appends the outline of `members`, anticlockwise about `normal`, to `outline`.
pub(super) fn push_outline(
    points: &[Point],
    members: &mut Vec<u32>,
    normal: &VectorF64,
    outline: &mut Vec<u32>,
) {
    let axis = normal.iamax();
    // Adding zero makes the two signed zeros one.
    let key = |index: u32| project(points[index as usize], axis).map(|value| value + 0.0);
    members.sort_unstable_by(|&a, &b| {
        let ([ax, ay], [bx, by]) = (key(a), key(b));
        ax.total_cmp(&bx).then(ay.total_cmp(&by)).then(a.cmp(&b))
    });
    members.dedup_by_key(|index| key(*index));
    let turns_left =
        |turn| projected_area(gather(points, turn), axis) * normal[axis].signum() > 0.0;
    push_chain(members.iter().copied(), turns_left, outline);
    push_chain(members.iter().rev().copied(), turns_left, outline);
}

/// Appends one side of the outline, without its last vertex.
fn push_chain(
    sorted: impl Iterator<Item = u32>,
    turns_left: impl Fn([u32; 3]) -> bool,
    outline: &mut Vec<u32>,
) {
    let start = outline.len();
    for next in sorted {
        while matches!(outline[start..], [.., a, b] if !turns_left([a, b, next])) {
            outline.pop();
        }
        outline.push(next);
    }
    outline.pop();
}

/// Appends triangles that fill a convex outline. Halving keeps every vertex's degree low.
pub(super) fn triangulate(outline: &[u32], triangles: &mut Vec<[u32; 3]>) {
    if let [first, _, .., last] = *outline {
        let middle = outline.len() / 2;
        triangles.push([first, outline[middle], last]);
        triangulate(&outline[..=middle], triangles);
        triangulate(&outline[middle..], triangles);
    }
}
