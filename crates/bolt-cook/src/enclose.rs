//! Outer approximation of a convex hull by a polytope with few vertices and faces.
//!
//! A greedy cutting-plane method. It starts from a box, and finds the corner that is furthest from
//! the hull. The supporting plane at that corner's closest point cuts it off, and never cuts the
//! hull. That repeats until the next cut would pass the budget.

use std::collections::BTreeMap;

use bolt_core::internal::VectorF64;
use bolt_core::{Aabb, Polytope};
use bolt_import::internal::{Surface, UnitFrame};

use crate::budget::Budget;
use crate::geometry::{Cell, ClipPlane, hull_around, principal_frame, triangles_of, vertices_of};

/// Every plane stands this far off, relative to the hull's size, so that a flat hull has a solid
/// around it and rounding to `f32` uncovers nothing.
const CLEARANCE: f64 = 2e-7;

/// No cut is worth a corner that stands out by less than this.
const CLOSE_ENOUGH: f64 = 8.0 * CLEARANCE;

/// A tetrahedron around a hull of unit diagonal stays this near to it.
const START_HALF_SIDE: f64 = 4.0;

/// `hull` itself if it is within the budget, or else one around it, and how far that stands out.
pub(crate) fn enclose(hull: &Polytope, budget: Budget) -> (Polytope, f64) {
    if budget.admits(hull) {
        return (hull.clone(), 0.0);
    }
    let frame = UnitFrame::of(&Aabb::from_points(hull.vertices().iter().copied()));
    let local = |point: VectorF64| (point - frame.origin) / frame.unit;
    let mut target = Target {
        vertices: vertices_of(hull).map(local).collect(),
        surface: Surface::new(triangles_of(hull).map(|corners| corners.map(local)).collect()),
        known: BTreeMap::new(),
    };
    // Rounding can bend a face into two, so the next try aims lower by as many.
    let mut lowered = budget;
    loop {
        let (corners, error) = target.approximate(principal_frame(hull).1, lowered);
        let result = hull_around(corners.iter().map(|corner| corner * frame.unit + frame.origin));
        let excess = result.faces().len().saturating_sub(budget.max_faces());
        let fewer = corners
            .len()
            .min(lowered.max_vertices())
            .saturating_sub(excess.clamp(1, corners.len() / 4));
        match Budget::new(fewer, budget.max_faces()) {
            Ok(lower) if !budget.admits(&result) => lowered = lower,
            _ => return (result, error * frame.unit),
        }
    }
}

/// The hull to be enclosed, in its own frame.
struct Target {
    vertices: Vec<VectorF64>,
    surface: Surface,
    /// The offset from the hull to each corner that has been measured.
    known: BTreeMap<[u64; 3], VectorF64>,
}

impl Target {
    /// The corners of the best enclosure, and how far the worst stands out.
    fn approximate(&mut self, principal: [VectorF64; 3], budget: Budget) -> (Vec<VectorF64>, f64) {
        let frames = [[VectorF64::x(), VectorF64::y(), VectorF64::z()], principal];
        let [plain, turned] = frames.map(|axes| {
            let mut cell = self.start(axes, budget);
            while let Some(smaller) = self.cut_worst_corner(&cell, budget) {
                cell = smaller;
            }
            let corners = cell.corners();
            let error =
                corners.iter().map(|&corner| self.offset_to(corner).norm()).fold(0.0, f64::max);
            (corners, error)
        });
        if turned.1 < plain.1 { turned } else { plain }
    }

    /// A box along the axes, or a tetrahedron if the budget has no room for a box.
    fn start(&self, [x, y, z]: [VectorF64; 3], budget: Budget) -> Cell {
        let normals = if budget.admits_counts(8, 6) {
            vec![x, -x, y, -y, z, -z]
        } else {
            vec![x + y + z, x - y - z, y - z - x, z - x - y]
        };
        Cell::behind(
            normals.into_iter().map(|normal| self.supporting_plane(normal)),
            START_HALF_SIDE,
        )
    }

    fn cut_worst_corner(&mut self, cell: &Cell, budget: Budget) -> Option<Cell> {
        let offsets = cell.corners().into_iter().map(|corner| self.offset_to(corner));
        let worst = offsets.max_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()));
        let worst = worst.filter(|offset| offset.norm() > CLOSE_ENOUGH)?;
        let smaller = cell.clone().clipped(&self.supporting_plane(worst));
        let corners = smaller.corners();
        let is_better = corners != cell.corners();
        (is_better && budget.admits_counts(corners.len(), smaller.planes().len()))
            .then_some(smaller)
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
