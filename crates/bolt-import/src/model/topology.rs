//! How a model's triangles connect, found by sorting their half-edges.
//!
//! An edge with one half-edge is a boundary edge, and one with more than two is non-manifold.

use super::disjoint_sets::DisjointSets;

/// How a model's triangles connect. Triangles with a repeated vertex have no edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topology {
    /// The distinct positions that triangles use.
    pub vertices: usize,
    /// The sets of triangles that vertices connect.
    #[doc(alias = "connected components")]
    pub bodies: usize,
    /// The edges with one triangle.
    #[doc(alias = "boundary edges")]
    pub open_edges: usize,
    /// The edges with more than two triangles.
    #[doc(alias = "non-manifold edges")]
    pub overused_edges: usize,
    /// The edges whose two triangles disagree on which side is the outside.
    pub miswound_edges: usize,
}

impl Topology {
    /// Whether every edge has just two triangles, which run along it in opposite directions.
    #[doc(alias("is_manifold", "is_closed"))]
    pub fn is_watertight(&self) -> bool {
        self.open_edges + self.overused_edges + self.miswound_edges == 0
    }

    /// Whether neighboring triangles agree on which side is the outside.
    pub fn is_winding_consistent(&self) -> bool {
        self.miswound_edges == 0
    }

    pub(super) fn of(vertices: usize, triangles: &[[u32; 3]]) -> Self {
        let half_edges = sorted_half_edges(triangles);

        let (mut open_edges, mut overused_edges, mut miswound_edges) = (0, 0, 0);
        for edge in by_edge(&half_edges) {
            match edge {
                [_] => open_edges += 1,
                [a, b] => miswound_edges += usize::from(a.is_reversed == b.is_reversed),
                _ => overused_edges += 1,
            }
        }
        let mut sets = DisjointSets::of_vertices(vertices, triangles);
        let bodies = (0..vertices as u32).filter(|&vertex| sets.root(vertex) == vertex).count();
        Self { vertices, bodies, open_edges, overused_edges, miswound_edges }
    }
}

/// One triangle's use of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HalfEdge {
    /// The lower vertex first.
    pub edge: [u32; 2],
    /// The triangle's index.
    pub triangle: u32,
    /// Whether the triangle runs from the higher vertex to the lower.
    pub is_reversed: bool,
}

fn is_proper(&[a, b, c]: &[u32; 3]) -> bool {
    a != b && b != c && c != a
}

/// The half-edges of all proper triangles, sorted by edge.
pub fn sorted_half_edges(triangles: &[[u32; 3]]) -> Vec<HalfEdge> {
    let unsorted = || {
        let proper = (0..).zip(triangles).filter(|(_, corners)| is_proper(corners));
        proper.flat_map(|(triangle, &[a, b, c])| {
            [(a, b), (b, c), (c, a)].map(|(from, to)| HalfEdge {
                edge: [from.min(to), from.max(to)],
                triangle,
                is_reversed: from > to,
            })
        })
    };
    // A counting sort by the lower vertex leaves only a few half-edges to compare with each other.
    let vertices = triangles.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
    let mut starts = vec![0; vertices];
    unsorted().for_each(|half| starts[half.edge[0] as usize] += 1);
    let count = starts.iter_mut().fold(0, |sum, start| sum + std::mem::replace(start, sum));
    let mut half_edges = vec![HalfEdge { edge: [0; 2], triangle: 0, is_reversed: false }; count];
    unsorted().for_each(|half| {
        let start = &mut starts[half.edge[0] as usize];
        half_edges[*start] = half;
        *start += 1;
    });
    half_edges.chunk_by_mut(|a, b| a.edge[0] == b.edge[0]).for_each(<[_]>::sort_unstable);
    half_edges
}

/// The half-edges of each edge in turn.
pub fn by_edge(half_edges: &[HalfEdge]) -> impl Iterator<Item = &[HalfEdge]> {
    half_edges.chunk_by(|a, b| a.edge == b.edge)
}
