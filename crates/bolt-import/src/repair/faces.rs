//! Distinct triangles, each with a count of how it was listed.

use bolt_core::internal::{VectorF64, gather};

use crate::geometry::area;
use crate::model::{HalfEdge, sorted_half_edges};

/// A triangle, whichever way it is wound.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    /// In rising order.
    pub corners: [u32; 3],
    /// The times that it was listed in that order, less the times in the other: 0 if two-sided.
    pub net: i32,
    /// As `net`, for the repaired surface. At 0 it bounds no solid.
    pub weight: i32,
    /// Whether stitching has moved it by more than rounding.
    pub is_moved: bool,
}

impl Face {
    /// A triangle that is listed once, unless it has collapsed.
    pub fn new(corners: [u32; 3]) -> Option<Self> {
        Self { corners, net: 1, weight: 0, is_moved: false }.with_corners(corners)
    }

    /// The face with other corners in place of its own, unless it then collapses.
    pub fn with_corners(self, mut corners: [u32; 3]) -> Option<Self> {
        let [a, b, c] = corners;
        let is_reversed = (a > b) ^ (a > c) ^ (b > c);
        corners.sort_unstable();
        let net = if is_reversed { -self.net } else { self.net };
        (a != b && b != c && c != a).then_some(Self { corners, net, ..self })
    }

    /// Its corners, anticlockwise as seen from outside.
    pub fn outward(&self) -> [u32; 3] {
        let [a, b, c] = self.corners;
        if self.weight < 0 { [a, c, b] } else { [a, b, c] }
    }

    /// Its triangle, as many times as it bounds a solid.
    pub fn wound(&self) -> impl Iterator<Item = [u32; 3]> + use<> {
        std::iter::repeat_n(self.outward(), self.weight.unsigned_abs() as usize)
    }

    pub fn area(&self, vertices: &[VectorF64]) -> f64 {
        area(gather(vertices, self.corners))
    }
}

/// Sorts the faces, and makes one of those with the same corners.
pub(super) fn merge_repeats(faces: &mut Vec<Face>) {
    faces.sort_unstable_by_key(|face| face.corners);
    faces.dedup_by(|repeat, kept| {
        let is_repeat = repeat.corners == kept.corners;
        if is_repeat {
            kept.net += repeat.net;
            kept.is_moved &= repeat.is_moved;
        }
        is_repeat
    });
}

/// The half-edges of the faces as their corners run.
pub(super) fn half_edges_of(faces: &[Face]) -> Vec<HalfEdge> {
    sorted_half_edges(&Vec::from_iter(faces.iter().map(|face| face.corners)))
}

/// 1 if the half-edge runs from its lower vertex to its higher, and otherwise -1.
pub(super) fn direction(half: &HalfEdge) -> i32 {
    if half.is_reversed { -1 } else { 1 }
}
