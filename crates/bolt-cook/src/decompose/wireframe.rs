//! A wireframe of a piece, small enough to try many cuts on.
//!
//! The hull of one side of a cut is that of the points on that side and of the points where edges
//! cross the plane, so a trial needs no faces.

use bolt_core::Point;
use bolt_core::internal::{VectorF64, to_f64};
use bolt_import::internal::narrow;

use super::cluster::clusters;
use super::piece::{Piece, hull_cost};
use super::tolerance::SNAP;
use crate::geometry::{ClipPlane, Sides};

/// A wireframe is coarsened to this many points, which bounds the time of a trial cut.
const MAX_POINTS: usize = 200;

/// Each coarsening leaves about 70% of a surface's points.
const COARSENING: f64 = 1.2;

/// Points and the edges between them.
#[derive(Clone, Debug)]
pub(super) struct Wireframe {
    points: Vec<VectorF64>,
    edges: Vec<[u32; 2]>,
    /// The cost of the uncut wireframe's hull.
    cost: f64,
}

impl Wireframe {
    pub(super) fn of(piece: &Piece) -> Self {
        let edges = piece.fragments.iter().flat_map(|fragment| fragment.edges());
        let points: Vec<VectorF64> = edges.flatten().collect();
        let edges = (0..points.len() as u32 / 2).map(|edge| [2 * edge, 2 * edge + 1]).collect();
        let center = to_f64(piece.bounds.center());
        let mut wireframe = Self { points, edges, cost: 0.0 }.clustered(center, SNAP);
        let mut spacing = f64::from(piece.bounds.size().norm()) / MAX_POINTS as f64;
        if wireframe.points.len() > MAX_POINTS {
            // Clustering is repeated on the one fine result, so that points do not drift.
            wireframe = wireframe.clustered(center, spacing);
            while clusters(&wireframe.points, center, spacing).1.len() > MAX_POINTS {
                spacing *= COARSENING;
            }
            wireframe = wireframe.clustered(center, spacing);
        }
        if !wireframe.points.is_empty() {
            wireframe.cost =
                hull_cost(&wireframe.points.iter().copied().map(narrow).collect::<Vec<_>>());
        }
        wireframe
    }

    fn clustered(&self, center: VectorF64, spacing: f64) -> Self {
        let (numbers, points) = clusters(&self.points, center, spacing);
        let renumbered = self.edges.iter().map(|edge| edge.map(|end| numbers[end as usize]));
        let mut edges: Vec<_> =
            renumbered.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        edges.sort_unstable();
        edges.dedup();
        Self { points, edges, cost: self.cost }
    }

    /// The middle of where the plane meets the wireframe.
    pub(super) fn pivot(&self, plane: &ClipPlane) -> VectorF64 {
        let ends = self.edges.iter().map(|edge| edge.map(|end| self.points[end as usize]));
        let crossings = ends.filter_map(|ends| plane.crossing(ends, 0.0));
        let (sum, count) =
            crossings.fold((VectorF64::zeros(), 0.0), |(sum, count), at| (sum + at, count + 1.0));
        if count > 0.0 { sum / count } else { plane.normal * plane.offset }
    }

    /// How much less the two hulls cost than the one, if the plane parts the wireframe.
    pub(super) fn gain(&self, plane: &ClipPlane) -> Option<f64> {
        let distances: Vec<f64> =
            self.points.iter().map(|&point| plane.snapped_distance(point, SNAP)).collect();
        let mut halves: Sides<Vec<Point>> =
            [(); 2].map(|()| Vec::with_capacity(2 * distances.len()));
        for (&point, &distance) in self.points.iter().zip(&distances) {
            if distance != 0.0 {
                halves[usize::from(distance > 0.0)].push(narrow(point));
            }
        }
        if halves.iter().any(Vec::is_empty) {
            return None;
        }
        for edge in &self.edges {
            let [a, b] = edge.map(|end| (self.points[end as usize], distances[end as usize]));
            if a.1 * b.1 <= 0.0 && a.1 != b.1 {
                // An end that lies in the plane belongs only to the side that its edge comes from.
                let intersection = narrow(ClipPlane::intersection(a, b));
                halves[0].extend((a.1.min(b.1) < 0.0).then_some(intersection));
                halves[1].extend((a.1.max(b.1) > 0.0).then_some(intersection));
            }
        }
        Some(self.cost - hull_cost(&halves[0]) - hull_cost(&halves[1]))
    }
}
