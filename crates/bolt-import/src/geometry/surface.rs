//! Triangles in a bounding volume hierarchy, for closest points and segment intersections.
//!
//! A segment's line passes through a triangle if its scalar triple products with the three edges
//! have one sign. See Ericson, "Real-Time Collision Detection" (2005), 5.3.4.

use bolt_bvh::StaticTree;
use bolt_core::internal::VectorF64;
use bolt_core::{Aabb, Ray};

use super::frame::narrow;
use super::triangle::{area_vector, closest_on_triangle};

/// Bounds grow by this much, since the tree is in `f32` and the queries are not.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// The ray for counting crossings: along no edge that a modeler would draw, yet nearly along
/// an axis, so that it meets few boxes of the tree. It is long enough to leave any model.
pub const WINDING_RAY: VectorF64 = VectorF64::new(0.012_345_678_9, 1.5, 0.023_571_113_17);

/// Triangles whose coordinates are of about unit size.
#[derive(Debug)]
pub struct Surface {
    triangles: Vec<[VectorF64; 3]>,
    tree: StaticTree,
}

/// Where a segment passes through a triangle.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    /// The triangle's index.
    pub triangle: usize,
    /// How far along the segment, from 0 to 1.
    pub fraction: f64,
    /// Whether the segment comes from behind the triangle.
    pub is_exit: bool,
}

impl Surface {
    /// Builds the tree. The corners must be finite.
    pub fn new(triangles: Vec<[VectorF64; 3]>) -> Self {
        let bounds =
            |corners: &[VectorF64; 3]| Aabb::from_points(corners.map(narrow)).expanded(ROUNDING);
        let tree = StaticTree::new((0..).zip(triangles.iter().map(bounds)))
            .expect("a validated model has finite bounds");
        Self { triangles, tree }
    }

    /// The triangles, as given.
    #[inline]
    pub fn triangles(&self) -> &[[VectorF64; 3]] {
        &self.triangles
    }

    /// The triangle that is nearest to `point`, and its nearest point.
    #[inline]
    pub fn nearest(&self, point: VectorF64) -> Option<([VectorF64; 3], VectorF64)> {
        let (index, closest) = self.nearest_among(point, 0.0, |_| true)?;
        Some((self.triangles[index], closest))
    }

    /// The index of the nearest triangle that `accept` takes, and its nearest point. The first that
    /// is found within `enough` ends the search.
    #[inline]
    pub fn nearest_among(
        &self,
        point: VectorF64,
        enough: f64,
        accept: impl Fn(usize) -> bool,
    ) -> Option<(usize, VectorF64)> {
        let closest = |id: u32| closest_on_triangle(self.triangles[id as usize], point);
        let distance = |id, _| {
            let distance = accept(id as usize).then(|| (closest(id) - point).norm())?;
            Some(if distance <= enough { 0.0 } else { distance as f32 })
        };
        let id = self.tree.nearest(narrow(point), f32::INFINITY, distance)?.id;
        Some((id as usize, closest(id)))
    }

    /// Calls `visit` for each triangle that the segment passes through.
    pub fn for_each_crossing(&self, [from, to]: [VectorF64; 2], mut visit: impl FnMut(Crossing)) {
        let along = to - from;
        self.tree.for_each(&Ray::new(narrow(from), narrow(along).coords), |id| {
            let corners = self.triangles[id as usize].map(|corner| corner - from);
            let [a, b, c] = corners;
            // Two triangles get exactly opposite values for their common edge, so no gap opens.
            let volumes = [[a, b], [b, c], [c, a]].map(|[p, q]| along.dot(&p.cross(&q)));
            let is_exit = volumes.iter().all(|&volume| volume > 0.0);
            if is_exit || volumes.iter().all(|&volume| volume < 0.0) {
                let normal = area_vector(corners);
                let fraction = normal.dot(&a) / normal.dot(&along);
                if (0.0..=1.0).contains(&fraction) {
                    visit(Crossing { triangle: id as usize, fraction, is_exit });
                }
            }
        });
    }
}
