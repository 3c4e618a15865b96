//! A convex polyhedron that planes can clip. Its coordinates are meant to be of about unit size.
//!
//! Each face is split by itself. The points that this leaves in the plane are the corners of the
//! section, which caps both halves.

use std::cmp::Ordering;

use bolt_core::internal::{Moments, VectorF64};
use bolt_import::internal::edges_of;

use super::plane::{ClipPlane, Sides, tangents};

/// A plane that would cut off less than this leaves the cell whole. `f32` could not tell.
const SNAP: f64 = 1e-9;

/// A corner this close to a cut lies in it. Any more would bend the section of a grazing cut.
const ROUNDING: f64 = 1e-14;

/// A face of a cell, anticlockwise as seen from outside.
#[derive(Clone, Debug)]
struct CellFace {
    plane: ClipPlane,
    corners: Vec<VectorF64>,
}

/// A convex solid, which may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    faces: Vec<CellFace>,
}

impl Cell {
    /// What lies behind all the planes and within `half_side` of the origin along each axis.
    pub(crate) fn behind(planes: impl IntoIterator<Item = ClipPlane>, half_side: f64) -> Self {
        let face = |normal: VectorF64| {
            let [u, v] = tangents(&normal);
            let corners = [u + v, v - u, -u - v, u - v].map(|corner| (normal + corner) * half_side);
            CellFace { plane: ClipPlane { normal, offset: half_side }, corners: corners.into() }
        };
        let axes = [VectorF64::x(), VectorF64::y(), VectorF64::z()];
        let cube =
            Self { faces: axes.into_iter().flat_map(|axis| [axis, -axis]).map(face).collect() };
        planes.into_iter().fold(cube, |cell, plane| cell.clipped(&plane))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.faces.is_empty()
    }

    /// The outward planes of the faces.
    pub(crate) fn planes(&self) -> impl ExactSizeIterator<Item = ClipPlane> {
        self.faces.iter().map(|face| face.plane)
    }

    /// Each corner once.
    pub(crate) fn corners(&self) -> Vec<VectorF64> {
        let mut corners: Vec<VectorF64> =
            self.faces.iter().flat_map(|face| &face.corners).copied().collect();
        corners.sort_unstable_by(lexicographic);
        corners.dedup();
        corners
    }

    /// The most corners that a face has.
    pub(crate) fn max_corners(&self) -> usize {
        self.faces.iter().map(|face| face.corners.len()).max().unwrap_or(0)
    }

    /// Each edge once.
    pub(crate) fn edges(&self) -> impl Iterator<Item = [VectorF64; 2]> {
        let edges = self.faces.iter().flat_map(|face| edges_of(&face.corners));
        edges.filter(|[from, to]| lexicographic(from, to).is_lt())
    }

    pub(crate) fn moments(&self) -> Moments {
        let fans = self.faces.iter().flat_map(|CellFace { corners, .. }| {
            corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
        });
        fans.map(Moments::of_cone).sum()
    }

    /// Whether the cell has a corner on each side of the plane.
    pub(crate) fn occupied_sides(&self, plane: &ClipPlane) -> Sides<bool> {
        let faces = self.faces.iter().map(|face| plane.occupied_sides(&face.corners, SNAP));
        faces.fold([false; 2], |so_far, next| [so_far[0] || next[0], so_far[1] || next[1]])
    }

    /// The part behind the plane.
    pub(crate) fn clipped(self, plane: &ClipPlane) -> Self {
        let [back, _] = self.split(plane);
        back
    }

    pub(crate) fn split(self, plane: &ClipPlane) -> Sides<Self> {
        match self.occupied_sides(plane) {
            [_, false] => return [self, Self::default()],
            [false, true] => return [Self::default(), self],
            [true, true] => {}
        }
        let mut halves = Sides::<Self>::default();
        let mut section = Vec::new();
        for face in self.faces {
            let in_plane = |corner: &&VectorF64| plane.snapped_distance(**corner, ROUNDING) == 0.0;
            section.extend(face.corners.iter().filter(in_plane));
            match plane.occupied_sides(&face.corners, ROUNDING) {
                [false, false] => {}
                [true, true] => {
                    section.extend(
                        edges_of(&face.corners).filter_map(|edge| plane.crossing(edge, ROUNDING)),
                    );
                    let mut parts = Sides::<Vec<VectorF64>>::default();
                    plane.split_polygon(&face.corners, ROUNDING, parts.each_mut());
                    for (half, corners) in halves.iter_mut().zip(parts) {
                        half.faces.push(CellFace { plane: face.plane, corners });
                    }
                }
                [_, is_in_front] => halves[usize::from(is_in_front)].faces.push(face),
            }
        }
        // Cap the back half with the section, and the front half with its reverse.
        sort_about(&plane.normal, &mut section);
        halves[0].faces.push(CellFace { plane: *plane, corners: section.clone() });
        section.reverse();
        halves[1].faces.push(CellFace { plane: plane.flipped(), corners: section });
        halves
    }
}

fn lexicographic(a: &VectorF64, b: &VectorF64) -> Ordering {
    (a.x, a.y, a.z).partial_cmp(&(b.x, b.y, b.z)).unwrap_or(Ordering::Equal)
}

/// Puts the corners of a convex polygon in anticlockwise order, each once.
fn sort_about(normal: &VectorF64, corners: &mut Vec<VectorF64>) {
    corners.sort_by(lexicographic);
    corners.dedup();
    let center = corners.iter().sum::<VectorF64>() / corners.len() as f64;
    let [u, v] = tangents(normal);
    // The distance along the diamond |x| + |y| = 1 rises with the angle, and needs no trigonometry.
    let pseudo_angle = |corner: &VectorF64| {
        let (x, y) = (u.dot(&(corner - center)), v.dot(&(corner - center)));
        (1.0 - x / (x.abs() + y.abs() + f64::MIN_POSITIVE)).copysign(y)
    };
    corners.sort_by(|a, b| pseudo_angle(a).total_cmp(&pseudo_angle(b)));
}
