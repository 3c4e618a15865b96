//! The space that a model fills, however badly its triangles bound it.
//!
//! The model is repaired first. A point is then inside if its winding number is not zero: the exits
//! less the entries along a ray. Bodies that overlap thus count as their union.

mod notches;

use bolt_core::internal::{VectorF64, gather};
use bolt_import::Model;
use bolt_import::internal::{Repaired, repair};
use bolt_import::internal::{Surface, UnitFrame};
pub(crate) use notches::Notch;

/// The ray for counting crossings: along no edge that a modeler would draw, yet nearly along
/// an axis, so that it meets few boxes of the tree. It is long enough to leave any model.
const WINDING_RAY: VectorF64 = VectorF64::new(0.012_345_678_9, 1.5, 0.023_571_113_17);

/// A model in its own [`UnitFrame`]: the inside of its closed bodies, and its sheets.
#[derive(Debug)]
pub(crate) struct Solid {
    pub(crate) frame: UnitFrame,
    vertices: Vec<VectorF64>,
    indices: Vec<[u32; 3]>,
    pub(crate) surface: Surface,
    /// The surface's triangles from here on belong to sheets.
    first_sheet: usize,
}

impl Solid {
    pub(crate) fn new(model: &Model) -> Self {
        let frame = UnitFrame::of(&model.bounds());
        let Repaired { vertices, triangles: indices, first_sheet } = repair(model, &frame);
        let surface =
            Surface::new(indices.iter().map(|&corners| gather(&vertices, corners)).collect());
        Self { frame, vertices, indices, surface, first_sheet }
    }

    pub(crate) fn notches(&self) -> Vec<Notch> {
        notches::notches(&self.surface, &self.vertices, &self.indices, self.first_sheet)
    }

    pub(crate) fn triangles(&self) -> &[[VectorF64; 3]] {
        self.surface.triangles()
    }

    /// Whether the closed bodies wind around `point`.
    pub(crate) fn contains(&self, point: VectorF64) -> bool {
        let mut winding = 0;
        self.surface.for_each_crossing([point, point + WINDING_RAY], |crossing| {
            if crossing.triangle < self.first_sheet {
                winding += if crossing.is_exit { 1 } else { -1 };
            }
        });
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
