//! Which faces meet at each vertex.

use crate::Polytope;

pub(super) struct Incidence {
    /// Vertex `i` owns the faces from `starts[i]` to `starts[i + 1]`.
    starts: Box<[u32]>,
    faces: Box<[u32]>,
}

impl Incidence {
    pub(super) fn new(polytope: &Polytope) -> Self {
        let mut starts = vec![0; polytope.vertices().len() + 1];
        for &vertex in polytope.faces().flat_map(|face| face.vertices()) {
            starts[vertex as usize] += 1;
        }
        let mut total = 0;
        for end in &mut starts {
            total += *end;
            *end = total;
        }
        // Filling each list from its end leaves `starts` at their beginnings.
        let mut faces = vec![0; total as usize];
        for index in (0..polytope.faces().len()).rev() {
            for &vertex in polytope.face(index).vertices() {
                starts[vertex as usize] -= 1;
                faces[starts[vertex as usize] as usize] = index as u32;
            }
        }
        Self { starts: starts.into(), faces: faces.into() }
    }

    #[inline(always)]
    pub(super) fn faces_at(&self, vertex: usize) -> &[u32] {
        &self.faces[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}
