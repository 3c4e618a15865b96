//! How a model's triangles connect.

use super::Model;

/// How a model's triangles connect. Triangles with a repeated vertex have no edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Topology {
    /// The distinct positions that triangles use.
    pub vertices: usize,
    /// The sets of triangles that vertices connect.
    pub bodies: usize,
    /// The edges with one triangle.
    pub open_edges: usize,
    /// The edges with more than two triangles.
    pub overused_edges: usize,
    /// The edges whose two triangles disagree on which side is the outside.
    pub miswound_edges: usize,
}

impl Topology {
    /// Whether every edge has just two triangles, which run along it in opposite directions.
    pub fn is_watertight(&self) -> bool {
        self.open_edges + self.overused_edges + self.miswound_edges == 0
    }

    /// Whether neighboring triangles agree on which side is the outside.
    pub fn is_winding_consistent(&self) -> bool {
        self.miswound_edges == 0
    }

    pub(super) fn of(welded: &Model) -> Self {
        let sides = sorted_sides(&welded.triangles);

        let (mut open_edges, mut overused_edges, mut miswound_edges) = (0, 0, 0);
        for edge in by_edge(&sides) {
            match edge {
                [_] => open_edges += 1,
                [a, b] => miswound_edges += usize::from(a.is_reversed == b.is_reversed),
                _ => overused_edges += 1,
            }
        }
        let mut groups = Groups::of_vertices(welded.positions.len(), &welded.triangles);
        let bodies = (0..welded.positions.len() as u32)
            .filter(|&vertex| groups.root(vertex) == vertex)
            .count();
        Self {
            vertices: welded.positions.len(),
            bodies,
            open_edges,
            overused_edges,
            miswound_edges,
        }
    }
}

/// One triangle's use of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Side {
    /// The lower vertex first.
    pub(crate) edge: [u32; 2],
    pub(crate) triangle: u32,
    /// Whether the triangle runs from the higher vertex to the lower.
    pub(crate) is_reversed: bool,
}

fn is_proper(&[a, b, c]: &[u32; 3]) -> bool {
    a != b && b != c && c != a
}

/// The sides of all proper triangles, sorted by edge.
pub(crate) fn sorted_sides(triangles: &[[u32; 3]]) -> Vec<Side> {
    let mut sides = Vec::with_capacity(3 * triangles.len());
    for (triangle, &[a, b, c]) in (0..).zip(triangles).filter(|(_, corners)| is_proper(corners)) {
        sides.extend([(a, b), (b, c), (c, a)].map(|(from, to)| Side {
            edge: [from.min(to), from.max(to)],
            triangle,
            is_reversed: from > to,
        }));
    }
    sides.sort_unstable();
    sides
}

/// The sides of each edge in turn.
pub(crate) fn by_edge(sides: &[Side]) -> impl Iterator<Item = &[Side]> {
    sides.chunk_by(|a, b| a.edge == b.edge)
}

/// Disjoint sets, each named by its lowest member.
pub(crate) struct Groups(Vec<u32>);

impl Groups {
    pub(crate) fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The vertices that triangles connect.
    pub(crate) fn of_vertices(count: usize, triangles: &[[u32; 3]]) -> Self {
        let mut groups = Self::new(count);
        for &[a, b, c] in triangles {
            groups.join(a, b);
            groups.join(a, c);
        }
        groups
    }

    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            self.0[member as usize] = self.0[self.0[member as usize] as usize];
            member = self.0[member as usize];
        }
        member
    }

    pub(crate) fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}
