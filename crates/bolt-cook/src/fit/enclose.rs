//! Outer approximation of a convex hull by a polytope with few vertices and faces.
//!
//! A greedy cutting-plane method. It starts from a box, and finds the corner that is furthest from
//! the hull. The supporting plane at that corner's closest point cuts it off, and never cuts the
//! hull. That repeats until the next cut would pass the budget.

use bolt_core::internal::VectorF64;
use bolt_core::{Aabb, Polytope};
use bolt_import::internal::{Surface, UnitFrame};
use rustc_hash::FxHashMap;

use super::budget::Budget;
use crate::geometry::{Cell, ClipPlane, hull_around, principal_frame, triangles_of, vertices_of};

/// Every plane stands this far off, relative to the hull's size, so that a flat hull has a solid
/// around it and rounding to `f32` uncovers nothing.
const CLEARANCE: f64 = 2e-7;

/// No cut is worth a corner that stands out by less than this.
const CLOSE_ENOUGH: f64 = 8.0 * CLEARANCE;

/// A tetrahedron around a hull of unit diagonal stays this near to it.
const START_HALF_SIDE: f64 = 4.0;

/// `hull` itself if it has few enough vertices, faces and corners, or else one around it, and how
/// far that stands out.
pub(super) fn enclose(hull: &Polytope, budget: Budget) -> (Polytope, f64) {
    if budget.admits_layout(hull) {
        return (hull.clone(), 0.0);
    }
    let frame = UnitFrame::of(&Aabb::from_points(hull.vertices().iter().copied()));
    let local = |point: VectorF64| (point - frame.origin) / frame.unit;
    let mut target = Target {
        vertices: vertices_of(hull).map(local).collect(),
        surface: Surface::new(triangles_of(hull).map(|corners| corners.map(local)).collect()),
        known: FxHashMap::default(),
    };
    let frames = [[VectorF64::x(), VectorF64::y(), VectorF64::z()], principal_frame(hull).1];
    let [plain, turned] = frames.map(|axes| {
        let mut stages = target.stages(axes, budget);
        // Rounding can bend a face into two, and a simulator can take two for one.
        loop {
            let Stage { corners, error } = &stages[stages.len() - 1];
            let result = hull_around(corners.iter().map(|at| at * frame.unit + frame.origin));
            if stages.len() == 1 || budget.admits_layout(&result) {
                return (result, error * frame.unit);
            }
            stages.pop();
        }
    });
    let rank = |(result, error): &(Polytope, f64)| (!budget.admits_layout(result), *error);
    if rank(&turned) < rank(&plain) { turned } else { plain }
}

/// An enclosure, and how far its worst corner stands out.
struct Stage {
    corners: Vec<VectorF64>,
    error: f64,
}

/// The hull to be enclosed, in its own frame.
struct Target {
    vertices: Vec<VectorF64>,
    surface: Surface,
    /// The offset from the hull to each corner that has been measured.
    known: FxHashMap<[u64; 3], VectorF64>,
}

impl Target {
    /// The enclosure at the start, and after each cut that the budget allows.
    fn stages(&mut self, axes: [VectorF64; 3], budget: Budget) -> Vec<Stage> {
        let (mut cell, mut stages) = (self.start(axes, budget), Vec::<Stage>::new());
        loop {
            let corners = cell.corners();
            let is_allowed =
                budget.admits_counts(corners.len(), cell.planes().len(), cell.max_corners());
            if stages.last().is_some_and(|last| !is_allowed || last.corners == corners) {
                return stages;
            }
            let offsets = corners.iter().map(|&corner| self.offset_to(corner));
            let worst = offsets.max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()));
            let worst = worst.unwrap_or_default();
            stages.push(Stage { corners, error: worst.norm() });
            if worst.norm() <= CLOSE_ENOUGH {
                return stages;
            }
            cell = cell.clipped(&self.supporting_plane(worst));
        }
    }

    /// A box along the axes, or a tetrahedron if the budget has no room for a box.
    fn start(&self, [x, y, z]: [VectorF64; 3], budget: Budget) -> Cell {
        let normals = if budget.admits_counts(8, 6, 4) {
            vec![x, -x, y, -y, z, -z]
        } else {
            vec![x + y + z, x - y - z, y - z - x, z - x - y]
        };
        Cell::behind(
            normals.into_iter().map(|normal| self.supporting_plane(normal)),
            START_HALF_SIDE,
        )
    }

    fn supporting_plane(&self, direction: VectorF64) -> ClipPlane {
        let plane = ClipPlane::supporting(self.vertices.iter().copied(), direction.normalize());
        ClipPlane { offset: plane.offset + CLEARANCE, ..plane }
    }

    fn offset_to(&mut self, corner: VectorF64) -> VectorF64 {
        let measure = || {
            self.surface.nearest(corner).map_or_else(VectorF64::zeros, |(_, near)| corner - near)
        };
        *self.known.entry(corner.map(f64::to_bits).into()).or_insert_with(measure)
    }
}
