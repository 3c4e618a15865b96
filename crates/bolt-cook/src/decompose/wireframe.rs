//! A wireframe of a piece, small enough to try many cuts on.
//!
//! The hull of one side of a cut is that of the points on that side and of the points where edges
//! cross the plane, so a trial needs no faces.

use bolt_core::internal::VectorF64;
use bolt_core::{Aabb, Point};
use bolt_import::internal::narrow;

use super::cluster::Clusters;
use super::tolerance::SNAP;
use crate::geometry::{ClipPlane, Sides};

/// Each coarsening widens the grid at least this much.
const MIN_COARSENING: f64 = 1.15;

/// Points and the edges between them.
#[derive(Clone, Debug)]
pub(super) struct Wireframe {
    points: Vec<VectorF64>,
    edges: Vec<[u32; 2]>,
    /// The width of the grid's cells. It shows no detail that is smaller.
    pub(super) spacing: f64,
}

impl Wireframe {
    /// The sides of polygons, with one point for each cell of a grid.
    pub(super) fn of_loops<'a>(
        loops: impl Iterator<Item = &'a [VectorF64]>,
        bounds: &Aabb,
        spacing: f64,
    ) -> Self {
        let (mut clusters, mut edges) = (Clusters::new(bounds, spacing), Vec::new());
        for corners in loops {
            let Some((&first, others)) = corners.split_first() else { continue };
            let first = clusters.add(first);
            let mut from = first;
            for to in others.iter().map(|&corner| clusters.add(corner)).chain([first]) {
                edges.extend((from != to).then_some([from, to]));
                from = to;
            }
        }
        Self::new(clusters, edges, spacing)
    }

    /// The wireframes as one, with no more than `max_points`.
    pub(super) fn coarse(parts: &[&Self], bounds: &Aabb, max_points: usize) -> Self {
        let mut spacing = 0.0;
        loop {
            let mut clusters = Clusters::new(bounds, spacing);
            let mut number =
                |part: &&Self| part.points.iter().map(|&it| clusters.add(it)).collect();
            let numbers: Vec<Vec<u32>> = parts.iter().map(&mut number).collect();
            let excess = clusters.points.len() as f64 / max_points as f64;
            if excess <= 1.0 {
                let edges = parts.iter().zip(&numbers).flat_map(|(part, numbers)| {
                    part.edges.iter().map(|edge| edge.map(|end| numbers[end as usize]))
                });
                let edges = edges.filter(|[from, to]| from != to).collect();
                return Self::new(clusters, edges, spacing);
            }
            // The points of a surface fall with the square of the spacing.
            let finest = f64::from(bounds.size().norm()) / max_points as f64;
            spacing = (spacing * excess.sqrt().max(MIN_COARSENING)).max(finest).max(SNAP);
        }
    }

    fn new(clusters: Clusters, mut edges: Vec<[u32; 2]>, spacing: f64) -> Self {
        edges.iter_mut().for_each(|edge| *edge = [edge[0].min(edge[1]), edge[0].max(edge[1])]);
        edges.sort_unstable_by_key(|&[low, high]| u64::from(low) << u32::BITS | u64::from(high));
        edges.dedup();
        edges.shrink_to_fit();
        Self { points: clusters.points, edges, spacing }
    }

    pub(super) fn rounded_points(&self) -> Vec<Point> {
        self.points.iter().copied().map(narrow).collect()
    }

    /// The middle of where the plane meets the wireframe.
    pub(super) fn pivot(&self, plane: &ClipPlane) -> VectorF64 {
        let ends = self.edges.iter().map(|edge| edge.map(|end| self.points[end as usize]));
        let crossings = ends.filter_map(|ends| plane.crossing(ends, 0.0));
        let (sum, count) =
            crossings.fold((VectorF64::zeros(), 0.0), |(sum, count), at| (sum + at, count + 1.0));
        if count > 0.0 { sum / count } else { plane.normal * plane.offset }
    }

    /// Points with the hull of each side, if the plane parts the wireframe.
    pub(super) fn split(&self, plane: &ClipPlane) -> Option<Sides<Vec<Point>>> {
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
        Some(halves)
    }
}
