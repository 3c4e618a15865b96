//! The space that a model fills, however badly its triangles bound it.
//!
//! The model is repaired first. A point is then inside if its winding number is not zero: the exits
//! less the entries along a ray. Bodies that overlap thus count as their union.

mod notches;

use std::ops::Range;

use bolt_core::internal::{VectorF64, gather};
use bolt_import::internal::{Guesses, Repaired, Surface, UnitFrame, WINDING_RAY, repair};
use bolt_import::{Inside, Model};
pub(crate) use notches::Notch;

/// A model in its own [`UnitFrame`]: the inside of its closed bodies, and its sheets.
#[derive(Debug)]
pub(crate) struct Solid {
    pub(crate) frame: UnitFrame,
    vertices: Vec<VectorF64>,
    indices: Vec<[u32; 3]>,
    pub(crate) surface: Surface,
    /// The surface's triangles that the model does not have.
    pub(crate) invented: Range<usize>,
    /// Its triangles that belong to sheets. Only those before them bound a solid.
    sheets: Range<usize>,
    pub(crate) guesses: Guesses,
}

impl Solid {
    pub(crate) fn new(model: &Model, inside: Inside) -> Self {
        let frame = UnitFrame::of(&model.bounds());
        let Repaired { vertices, triangles: indices, invented, sheets, guesses } =
            repair(model, inside);
        let surface =
            Surface::new(indices.iter().map(|&corners| gather(&vertices, corners)).collect());
        Self { frame, vertices, indices, surface, invented, sheets, guesses }
    }

    pub(crate) fn notches(&self) -> Vec<Notch> {
        let triangles = &self.indices[..self.sheets.end];
        notches::notches(&self.surface, &self.vertices, triangles, self.sheets.start)
    }

    pub(crate) fn vertices(&self) -> &[VectorF64] {
        &self.vertices
    }

    /// The vertices of each of the [`triangles`](Self::triangles).
    pub(crate) fn indices(&self) -> &[[u32; 3]] {
        &self.indices
    }

    pub(crate) fn triangles(&self) -> &[[VectorF64; 3]] {
        self.surface.triangles()
    }

    /// Whether the closed bodies wind around `point`.
    pub(crate) fn contains(&self, point: VectorF64) -> bool {
        let mut winding = 0;
        if self.sheets.start > 0 {
            self.surface.for_each_crossing([point, point + WINDING_RAY], |crossing| {
                if crossing.triangle < self.sheets.start {
                    winding += if crossing.is_exit { 1 } else { -1 };
                }
            });
        }
        winding != 0
    }

    /// The intervals of a segment that lie inside, as pairs of fractions.
    pub(crate) fn intervals_inside(&self, ends @ [from, to]: [VectorF64; 2]) -> Vec<[f64; 2]> {
        let mut breaks = vec![0.0, 1.0];
        self.surface.for_each_crossing(ends, |crossing| breaks.push(crossing.fraction));
        breaks.sort_by(f64::total_cmp);
        let intervals = breaks.windows(2).map(|pair| [pair[0], pair[1]]);
        intervals.filter(|[a, b]| self.contains(from.lerp(&to, (a + b) / 2.0))).collect()
    }
}
