//! From a file's `f64` coordinates to a model's: scaled, turned, centered and rounded.

use std::cell::LazyCell;

use bolt_core::Point;
use bolt_core::internal::{VectorF64, to_f64};

use crate::geometry::{edges_of, narrow};

/// Rounding that is below this share of the diagonal is what any model near the origin has.
const OF_DIAGONAL: f64 = 1e-5;

/// Rounding that is below this share of the shortest edge leaves even the finest detail as it was.
const OF_SHORTEST_EDGE: f64 = 1e-3;

pub struct Placed {
    pub positions: Vec<Point>,
    /// What was subtracted from them.
    pub offset: VectorF64,
    /// How far rounding moved a vertex, if that changed the shape.
    pub loss: Option<f64>,
}

/// Without triangles, every position counts.
pub fn place(exact: &[VectorF64], triangles: &[[u32; 3]], is_centered: bool) -> Placed {
    // Files of `f32` need none of this.
    let used = LazyCell::new(|| Used::of(exact, triangles));
    let offset = if is_centered { (used.min + used.max) / 2.0 } else { VectorF64::zeros() };
    let mut error = 0.0_f64;
    let positions = Vec::from_iter(exact.iter().enumerate().map(|(at, position)| {
        // Adding zero makes -0 and 0 one value.
        let rounded = narrow(position - offset).map(|it| it + 0.0);
        let moved = (to_f64(rounded) - (position - offset)).amax();
        if moved > error && used.is_used[at] {
            error = moved;
        }
        rounded
    }));
    let edges = triangles.iter().flat_map(|corners| edges_of(corners));
    let mut lengths = edges.map(|[a, b]| (exact[a as usize] - exact[b as usize]).norm());
    let is_lost = error > 0.0
        && error > OF_DIAGONAL * (used.max - used.min).norm()
        && (triangles.is_empty() || lengths.any(|it| it > 0.0 && error > OF_SHORTEST_EDGE * it));
    Placed { positions, offset, loss: is_lost.then_some(error) }
}

/// The positions that count, and their bounds.
struct Used {
    is_used: Vec<bool>,
    min: VectorF64,
    max: VectorF64,
}

impl Used {
    fn of(positions: &[VectorF64], triangles: &[[u32; 3]]) -> Self {
        let mut is_used = vec![triangles.is_empty(); positions.len()];
        triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
        let used = positions.iter().zip(&is_used).filter(|(_, is_used)| **is_used);
        let empty = [f64::INFINITY, f64::NEG_INFINITY].map(VectorF64::repeat);
        let [min, max] = used.fold(empty, |[min, max], (it, _)| [min.inf(it), max.sup(it)]);
        Self { is_used, min, max }
    }
}
