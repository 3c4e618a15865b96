//! The edges of indexed triangles.

/// One side of one triangle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HalfEdge {
    /// The lower vertex first.
    pub ends: [u32; 2],
    pub triangle: u32,
    /// The corner at which it starts.
    pub side: u8,
    /// Whether it runs from the lower vertex to the higher.
    pub is_rising: bool,
}

/// All sides, sorted so that those of one edge follow each other.
pub(super) fn half_edges(triangles: &[[u32; 3]]) -> Vec<HalfEdge> {
    let mut edges = Vec::with_capacity(3 * triangles.len());
    for (triangle, corners) in (0..).zip(triangles) {
        edges.extend((0..3).map(|side| {
            let (from, to) = (corners[side as usize], corners[(side as usize + 1) % 3]);
            HalfEdge { ends: [from.min(to), from.max(to)], triangle, side, is_rising: from < to }
        }));
    }
    edges.sort_unstable();
    edges
}

/// Whether every edge is run as often one way as the other.
pub(crate) fn is_closed(triangles: &[[u32; 3]]) -> bool {
    let is_paired =
        |edge: &[HalfEdge]| 2 * edge.iter().filter(|it| it.is_rising).count() == edge.len();
    half_edges(triangles).chunk_by(|a, b| a.ends == b.ends).all(is_paired)
}
