//! Baking: from a mesh or a function to a closed surface, and from that surface to its samples.
//!
//! Distances are always measured to the closed surface. So faces that lie within the solid leave no
//! trace, and a function needs to be right only in its sign.

mod contour;
mod crossings;
mod function;
mod mesh;
mod orient;
mod sampling;
mod simplify;
mod winding;

use bolt_core::Point;
use bolt_core::internal::DVec;
pub(super) use function::surface_of_function;
pub(super) use mesh::surface_of_mesh;
pub(super) use sampling::sample;

use super::lattice::Lattice;

/// Triangles over shared vertices.
#[derive(Clone, Debug, Default)]
pub(super) struct Shell {
    vertices: Vec<DVec>,
    pub triangles: Vec<[u32; 3]>,
}

impl Shell {
    pub fn points(&self) -> Vec<Point> {
        self.vertices.iter().map(|vertex| vertex.to_point()).collect()
    }

    fn corners(&self, triangle: usize) -> [DVec; 3] {
        self.triangles[triangle].map(|vertex| self.vertices[vertex as usize])
    }

    /// Each triangle's corners, in cells.
    fn in_cells(&self, lattice: &Lattice) -> Vec<[DVec; 3]> {
        let corners = |triangle| self.corners(triangle).map(|corner| lattice.to_cells(corner));
        (0..self.triangles.len()).map(corners).collect()
    }
}

/// The normal of a triangle's front, as long as twice its area.
#[inline(always)]
pub(super) fn area_normal([a, b, c]: [DVec; 3]) -> DVec {
    (b - a).cross(c - a)
}
