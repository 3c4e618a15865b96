//! The part of a solid that lies in one convex cell.
//!
//! Its hull is that of the surface within the cell and of the cell's corners within the solid.
//! Cuts therefore need no caps, and cannot fail on a broken mesh.

use bolt_core::internal::VectorF64;
use bolt_core::{Aabb, Point};
use bolt_import::internal::{area_vector, narrow};

use super::sketch::Sketch;
use super::tolerance::SNAP;
use super::wireframe::Wireframe;
use crate::geometry::{Cell, ClipPlane, Sides};
use crate::solid::{Notch, Solid};

/// A cell's corners and edges are tested this far inside it, clear of any surface in its faces.
const INSET: f64 = 5.0 * SNAP;

/// A fragment with more polygons than this is judged by a thinned set of its points.
const MAX_EXACT_POLYGONS: usize = 2000;

/// The cells along a fragment's diagonal when it is thinned. A ball then shrinks by about 0.2%.
const THINNING_CELLS: f64 = 40.0;

/// The solid's triangles, or convex parts of them.
#[derive(Clone, Debug, Default)]
struct Polygons {
    /// The triangles that no cut has touched.
    whole: Vec<u32>,
    /// The corners of the parts of the others.
    corners: Vec<VectorF64>,
    /// Where each part's corners end, and the triangle that it came from.
    parts: Vec<(usize, u32)>,
}

impl Polygons {
    fn len(&self) -> usize {
        self.whole.len() + self.parts.len()
    }

    /// Each polygon and its triangle, the whole ones first.
    fn iter<'a>(&'a self, solid: &'a Solid) -> impl Iterator<Item = (&'a [VectorF64], u32)> {
        let whole = self.whole.iter().map(|&index| (&solid.triangles()[index as usize][..], index));
        whole.chain(self.parts.iter().scan(0, |start, &(end, triangle)| {
            Some((&self.corners[std::mem::replace(start, end)..end], triangle))
        }))
    }

    fn close(&mut self, triangle: u32) {
        self.parts.push((self.corners.len(), triangle));
    }

    fn split(&self, plane: &ClipPlane, solid: &Solid) -> Sides<Self> {
        let mut halves = Sides::<Self>::default();
        for (index, (polygon, triangle)) in self.iter(solid).enumerate() {
            let is_in_front = match plane.occupied_sides(polygon, SNAP) {
                [true, true] => {
                    let corners = halves.each_mut().map(|half| &mut half.corners);
                    plane.split_polygon(polygon, SNAP, corners);
                    halves.iter_mut().for_each(|half| half.close(triangle));
                    continue;
                }
                // A polygon in the plane goes with the solid that lies behind it.
                [false, false] => {
                    area_vector(solid.triangles()[triangle as usize]).dot(&plane.normal) < 0.0
                }
                [_, is_in_front] => is_in_front,
            };
            let half = &mut halves[usize::from(is_in_front)];
            if index < self.whole.len() {
                half.whole.push(triangle);
            } else {
                half.corners.extend(polygon);
                half.close(triangle);
            }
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
    /// Segments that give the hull of whatever part of the fragment a plane cuts off.
    pub(super) wireframe: Wireframe,
    /// The vertices of a hull that is a little inside its own.
    pub(super) extremes: Vec<Point>,
}

impl Fragment {
    pub(super) fn whole(solid: &Solid) -> Self {
        let whole = (0..solid.triangles().len() as u32).collect();
        let polygons = Polygons { whole, ..Polygons::default() };
        Self::new(solid, Cell::behind([], 1.0), polygons, solid.notches())
            .expect("a model has a triangle")
    }

    fn new(solid: &Solid, cell: Cell, polygons: Polygons, notches: Vec<Notch>) -> Option<Self> {
        let mut inner_corners = cell.corners();
        let center = inner_corners.iter().sum::<VectorF64>() / inner_corners.len() as f64;
        let inset = |point: VectorF64| point + (center - point).cap_magnitude(INSET);
        inner_corners.retain(|&corner| solid.contains(inset(corner)));
        if polygons.len() == 0 && inner_corners.is_empty() {
            return None;
        }
        let inner_edges = cell.edges().flat_map(|ends @ [from, to]| {
            let intervals = solid.intervals_inside(ends.map(inset)).into_iter();
            intervals.map(move |interval| interval.map(|fraction| from.lerp(&to, fraction)))
        });
        let inner_edges: Vec<[VectorF64; 2]> = inner_edges.collect();

        let surface = || polygons.iter(solid).map(|(polygon, _)| polygon);
        let points = surface().flatten().chain(&inner_corners).copied();
        let bounds = Aabb::from_points(points.map(narrow));
        let is_dense = polygons.len() > MAX_EXACT_POLYGONS;
        let spacing = if is_dense { f64::from(bounds.size().norm()) / THINNING_CELLS } else { 0.0 };
        let loops = surface().chain(inner_edges.iter().map(|edge| &edge[..]));
        let wireframe = Wireframe::of_loops(loops.chain(inner_corners.chunks(1)), &bounds, spacing);
        let mut fragment =
            Self { cell, polygons, notches, inner_corners, wireframe, extremes: Vec::new() };
        // The edges of a thin cell may pass through polygons that went to its neighbor, so the
        // wireframe can reach further than the hull.
        let points = match is_dense {
            true => fragment.wireframe.rounded_points(),
            false => fragment.points(solid).map(narrow).collect(),
        };
        fragment.extremes = Sketch::new(&points).vertices;
        Some(fragment)
    }

    /// Points with the same hull as the fragment.
    pub(super) fn points(&self, solid: &Solid) -> impl Iterator<Item = VectorF64> {
        let whole = self.polygons.whole.iter();
        let mut vertices: Vec<u32> = whole.flat_map(|&it| solid.indices()[it as usize]).collect();
        vertices.sort_unstable();
        vertices.dedup();
        let others = self.polygons.corners.iter().chain(&self.inner_corners).copied();
        vertices.into_iter().map(|vertex| solid.vertices()[vertex as usize]).chain(others)
    }

    /// Its polygons, or one in every [`stride`](Self::stride) of them.
    pub(super) fn polygons<'a>(
        &'a self,
        solid: &'a Solid,
    ) -> impl Iterator<Item = &'a [VectorF64]> {
        self.polygons.iter(solid).step_by(self.stride()).map(|(polygon, _)| polygon)
    }

    pub(super) fn stride(&self) -> usize {
        self.polygons.len().div_ceil(2 * MAX_EXACT_POLYGONS).max(1)
    }

    pub(super) fn cell_planes(&self) -> impl Iterator<Item = ClipPlane> {
        self.cell.planes()
    }

    /// Whether it has anything on each side of the plane.
    pub(super) fn occupied_sides(&self, plane: &ClipPlane, solid: &Solid) -> Sides<bool> {
        let mut sides = plane.occupied_sides(&self.inner_corners, SNAP);
        let within = self.cell.occupied_sides(plane);
        for (polygon, _) in self.polygons.iter(solid) {
            let [back, front] = plane.occupied_sides(polygon, SNAP);
            sides = [sides[0] || back, sides[1] || front];
            if sides == within {
                break;
            }
        }
        sides
    }

    /// The parts on each side of the plane that hold anything.
    pub(super) fn split(&self, plane: &ClipPlane, solid: &Solid) -> Sides<Option<Self>> {
        let mut notches = Sides::<Vec<Notch>>::default();
        for notch in &self.notches {
            for (list, ends) in notches.iter_mut().zip(plane.split_segment(notch.ends, SNAP)) {
                list.extend(ends.map(|ends| Notch { ends, ..*notch }));
            }
        }
        let [back_cell, front_cell] = self.cell.clone().split(plane);
        let ([back, front], [back_notches, front_notches]) =
            (self.polygons.split(plane, solid), notches);
        rayon::join(
            || Self::new(solid, back_cell, back, back_notches),
            || Self::new(solid, front_cell, front, front_notches),
        )
        .into()
    }
}
