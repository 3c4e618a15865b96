//! Triangles in a tree, for nearest points and crossings.

use bolt_bvh::StaticTree;
use bolt_core::internal::Wide;
use bolt_core::{Aabb, Ray};

use super::{area_vector, edges_of, narrow};

/// Bounds grow by this much, since the tree is in `f32` and the queries are not.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Triangles whose coordinates are of about unit size.
#[derive(Debug)]
pub(crate) struct Surface {
    triangles: Vec<[Wide; 3]>,
    tree: StaticTree,
}

/// Where a segment passes through a triangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) triangle: usize,
    pub(crate) fraction: f64,
    /// Whether the segment comes from behind the triangle.
    pub(crate) is_exit: bool,
}

impl Surface {
    pub(crate) fn new(triangles: Vec<[Wide; 3]>) -> Self {
        let bounds =
            |corners: &[Wide; 3]| Aabb::from_points(corners.map(narrow)).expanded(ROUNDING);
        let tree = StaticTree::new((0..).zip(triangles.iter().map(bounds)))
            .expect("a validated model has finite bounds");
        Self { triangles, tree }
    }

    pub(crate) fn triangles(&self) -> &[[Wide; 3]] {
        &self.triangles
    }

    /// The triangle that is nearest to `point`, and its nearest point.
    pub(crate) fn nearest(&self, point: Wide) -> Option<([Wide; 3], Wide)> {
        let closest = |id: u32| closest_on_triangle(self.triangles[id as usize], point);
        let distance = |id, _| Some((closest(id) - point).norm() as f32);
        let id = self.tree.nearest(narrow(point), f32::INFINITY, distance)?.id;
        Some((self.triangles[id as usize], closest(id)))
    }

    /// Calls `visit` for each triangle that the segment passes through.
    pub(crate) fn for_each_crossing(&self, [from, to]: [Wide; 2], mut visit: impl FnMut(Crossing)) {
        let along = to - from;
        self.tree.for_each(&Ray::new(narrow(from), narrow(along).coords), |id| {
            let corners = self.triangles[id as usize].map(|corner| corner - from);
            let [a, b, c] = corners;
            // Two triangles get exactly opposite values for their common edge, so no gap opens.
            let turns = [[a, b], [b, c], [c, a]].map(|[p, q]| along.dot(&p.cross(&q)));
            let is_exit = turns.iter().all(|&turn| turn > 0.0);
            if is_exit || turns.iter().all(|&turn| turn < 0.0) {
                let normal = area_vector(corners);
                let fraction = normal.dot(&a) / normal.dot(&along);
                if (0.0..=1.0).contains(&fraction) {
                    visit(Crossing { triangle: id as usize, fraction, is_exit });
                }
            }
        });
    }
}

/// The nearest point of a triangle, which may be degenerate.
pub(crate) fn closest_on_triangle(corners: [Wide; 3], point: Wide) -> Wide {
    let normal = area_vector(corners);
    let mut closest = (f64::INFINITY, point);
    for [from, to] in edges_of(&corners) {
        let (along, offset) = (to - from, point - from);
        if along.cross(&offset).dot(&normal) <= 0.0 {
            let share = along.dot(&offset) / along.norm_squared().max(f64::MIN_POSITIVE);
            let candidate = from + along * share.clamp(0.0, 1.0);
            let distance = (candidate - point).norm_squared();
            if distance < closest.0 {
                closest = (distance, candidate);
            }
        }
    }
    if closest.0.is_finite() {
        return closest.1;
    }
    point - normal * (normal.dot(&(point - corners[0])) / normal.norm_squared())
}
