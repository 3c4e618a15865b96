//! The part of a solid that lies in one convex cell.
//!
//! Its hull is that of the surface within the cell and of the cell's corners within the solid.
//! Cuts therefore need no caps, and cannot fail on a broken mesh.

use bolt_core::internal::VectorF64;
use bolt_import::internal::{area_vector, edges_of};

use super::tolerance::SNAP;
use crate::geometry::{Cell, ClipPlane, Sides};
use crate::solid::{Notch, Solid};

/// A cell's corners and edges are tested this far inside it, clear of any surface in its faces.
const INSET: f64 = 5.0 * SNAP;

/// Convex parts of the solid's triangles.
#[derive(Clone, Debug, Default)]
struct Polygons {
    corners: Vec<VectorF64>,
    /// Where each polygon's corners end, and the triangle that it came from.
    records: Vec<(usize, usize)>,
}

impl Polygons {
    fn iter(&self) -> impl Iterator<Item = (&[VectorF64], usize)> {
        self.records.iter().scan(0, |start, &(end, triangle)| {
            Some((&self.corners[std::mem::replace(start, end)..end], triangle))
        })
    }

    fn close(&mut self, triangle: usize) {
        self.records.push((self.corners.len(), triangle));
    }

    fn split(&self, plane: &ClipPlane, solid: &Solid) -> Sides<Self> {
        let mut halves = Sides::<Self>::default();
        for (polygon, triangle) in self.iter() {
            let is_in_front = match plane.occupied_sides(polygon, SNAP) {
                [true, true] => {
                    plane.split_polygon(
                        polygon,
                        SNAP,
                        halves.each_mut().map(|half| &mut half.corners),
                    );
                    halves.iter_mut().for_each(|half| half.close(triangle));
                    continue;
                }
                // A polygon in the plane goes with the solid that lies behind it.
                [false, false] => area_vector(solid.triangles()[triangle]).dot(&plane.normal) < 0.0,
                [_, is_in_front] => is_in_front,
            };
            let half = &mut halves[usize::from(is_in_front)];
            half.corners.extend(polygon);
            half.close(triangle);
        }
        halves
    }
}

/// The part of a solid that lies in one convex cell.
#[derive(Debug)]
pub(super) struct Fragment {
    cell: Cell,
    polygons: Polygons,
    pub(super) notches: Vec<Notch>,
    /// The cell's corners that lie in the solid.
    inner_corners: Vec<VectorF64>,
    /// The intervals of the cell's edges that lie in the solid.
    inner_edges: Vec<[VectorF64; 2]>,
}

impl Fragment {
    pub(super) fn whole(solid: &Solid) -> Self {
        let polygons = Polygons {
            corners: solid.triangles().as_flattened().into(),
            records: (0..solid.triangles().len()).map(|index| (3 * index + 3, index)).collect(),
        };
        let (cell, notches) = (Cell::behind([], 1.0), solid.notches());
        Self { cell, polygons, notches, inner_corners: Vec::new(), inner_edges: Vec::new() }
    }

    fn new(solid: &Solid, cell: Cell, polygons: Polygons, notches: Vec<Notch>) -> Option<Self> {
        let mut inner_corners = cell.corners();
        let center = inner_corners.iter().sum::<VectorF64>() / inner_corners.len() as f64;
        let inset = |point: VectorF64| point + (center - point).cap_magnitude(INSET);
        inner_corners.retain(|&corner| solid.contains(inset(corner)));
        let inner_edges = cell.edges().flat_map(|ends @ [from, to]| {
            let intervals = solid.intervals_inside(ends.map(inset)).into_iter();
            intervals.map(move |interval| interval.map(|fraction| from.lerp(&to, fraction)))
        });
        let inner_edges = inner_edges.collect();
        let is_empty = polygons.records.is_empty() && inner_corners.is_empty();
        (!is_empty).then_some(Self { cell, polygons, notches, inner_corners, inner_edges })
    }

    /// Points with the same hull as the fragment.
    pub(super) fn points(&self) -> impl Iterator<Item = VectorF64> {
        self.polygons.corners.iter().chain(&self.inner_corners).copied()
    }

    /// Segments that give the hull of whatever part of the fragment a plane cuts off.
    pub(super) fn edges(&self) -> impl Iterator<Item = [VectorF64; 2]> {
        self.polygons().flat_map(edges_of).chain(self.inner_edges.iter().copied())
    }

    pub(super) fn polygons(&self) -> impl Iterator<Item = &[VectorF64]> {
        self.polygons.iter().map(|(polygon, _)| polygon)
    }

    pub(super) fn cell_planes(&self) -> impl Iterator<Item = ClipPlane> {
        self.cell.planes()
    }

    /// The parts on each side of the plane that hold anything.
    pub(super) fn split(&self, plane: &ClipPlane, solid: &Solid) -> Sides<Option<Self>> {
        let mut notches = Sides::<Vec<Notch>>::default();
        for notch in &self.notches {
            for (list, ends) in notches.iter_mut().zip(plane.split_segment(notch.ends, SNAP)) {
                list.extend(ends.map(|ends| Notch { ends, ..*notch }));
            }
        }
        let (mut cells, mut polygons) =
            (self.cell.clone().split(plane), self.polygons.split(plane, solid));
        [0, 1].map(|side| {
            use std::mem::take;
            Self::new(
                solid,
                take(&mut cells[side]),
                take(&mut polygons[side]),
                take(&mut notches[side]),
            )
        })
    }
}
