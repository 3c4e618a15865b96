//! Notches, the lines along which a surface is concave: what a decomposition has to cut through.
//!
//! They are its reflex edges, and the segments in which its triangles intersect each other.

use bolt_core::internal::{VectorF64, gather};
use bolt_import::internal::{HalfEdge, Surface, area_vector, by_edge, sorted_half_edges};
use rayon::prelude::*;

/// Triangles whose normals differ by less than this meet flat.
const MIN_BEND: f64 = 1e-3;

/// Only so many of the largest notches are kept. The noise of a scan makes millions.
const MAX_NOTCHES: usize = 50_000;

/// A segment along which two triangles meet in a valley.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Notch {
    pub(crate) ends: [VectorF64; 2],
    /// The unit normals of its two triangles.
    pub(crate) normals: [VectorF64; 2],
}

impl Notch {
    fn new(surface: &Surface, ends: [VectorF64; 2], pair: [u32; 2]) -> Option<Self> {
        let [a, b] = gather(surface.triangles(), pair)
            .map(|corners| area_vector(corners).try_normalize(0.0));
        let normals @ [a, b] = [a?, b?];
        ((a - b).norm() > MIN_BEND).then_some(Self { ends, normals })
    }

    /// Its length times its bend.
    pub(crate) fn size(&self) -> f64 {
        (self.ends[1] - self.ends[0]).norm() * (self.normals[0] - self.normals[1]).norm()
    }

    pub(crate) fn middle(&self) -> VectorF64 {
        (self.ends[0] + self.ends[1]) / 2.0
    }
}

/// The notches of `surface`, whose triangles index `vertices` and are sheets from `first_sheet` on.
pub(super) fn notches(
    surface: &Surface,
    vertices: &[VectorF64],
    triangles: &[[u32; 3]],
    first_sheet: usize,
) -> Vec<Notch> {
    let half_edges = sorted_half_edges(triangles);
    let edges: Vec<&[HalfEdge]> = by_edge(&half_edges).collect();
    let concave = edges.iter().filter_map(|half_edges| {
        let forward = half_edges.iter().find(|half| !half.is_reversed)?;
        let backward = half_edges.iter().find(|half| half.is_reversed)?;
        let ends = gather(vertices, forward.edge);
        let notch = Notch::new(surface, ends, [forward.triangle, backward.triangle])?;
        let is_convex = notch.normals[0].cross(&notch.normals[1]).dot(&(ends[1] - ends[0])) > 0.0;
        // Every bend in a sheet is concave from one side.
        (!is_convex || forward.triangle as usize >= first_sheet).then_some(notch)
    });

    // Two triangles that pass through each other meet between two points where an edge passes
    // through the other triangle.
    let intersections = |half_edges: &&[HalfEdge]| {
        let edge = half_edges[0].edge;
        let ends @ [from, to] = gather(vertices, edge);
        let mut found = Vec::new();
        surface.for_each_crossing(ends, |crossing| {
            let is_apart = |corners: &[u32; 3]| !corners.iter().any(|it| edge.contains(it));
            if triangles.get(crossing.triangle).is_some_and(is_apart) {
                let (other, point) = (crossing.triangle as u32, from.lerp(&to, crossing.fraction));
                let pair = |half: &HalfEdge| [half.triangle.min(other), half.triangle.max(other)];
                found.extend(half_edges.iter().map(|half| (pair(half), point)));
            }
        });
        found
    };
    let mut intersections: Vec<([u32; 2], VectorF64)> =
        edges.par_iter().flat_map_iter(intersections).collect();
    intersections.sort_by_key(|&(pair, _)| pair);
    let crossed = intersections.chunk_by(|a, b| a.0 == b.0).filter_map(|points| match *points {
        [(pair, from), (_, to)] => Notch::new(surface, [from, to], pair),
        _ => None,
    });
    let mut notches = Vec::new();
    let keep_largest = |notches: &mut Vec<Notch>| {
        notches.sort_by_cached_key(|notch| std::cmp::Reverse(notch.size().to_bits()));
        notches.truncate(MAX_NOTCHES);
    };
    for notch in concave.chain(crossed) {
        notches.push(notch);
        if notches.len() == 2 * MAX_NOTCHES {
            keep_largest(&mut notches);
        }
    }
    keep_largest(&mut notches);
    notches
}
