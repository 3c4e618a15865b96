//! From a file's `f64` coordinates to a model's: scaled, turned, centered and rounded.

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
    let mut is_used = vec![triangles.is_empty(); exact.len()];
    triangles.as_flattened().iter().for_each(|&corner| is_used[corner as usize] = true);
    let used = || (0..exact.len()).filter(|&at| is_used[at]);
    let empty = [f64::INFINITY, f64::NEG_INFINITY].map(VectorF64::repeat);
    let [min, max] =
        used().fold(empty, |[min, max], at| [min.inf(&exact[at]), max.sup(&exact[at])]);
    let offset = if is_centered { (min + max) / 2.0 } else { VectorF64::zeros() };

    // Adding zero makes -0 and 0 one value.
    let positions = Vec::from_iter(exact.iter().map(|it| narrow(it - offset).map(|it| it + 0.0)));
    let errors = used().map(|at| (to_f64(positions[at]) - (exact[at] - offset)).amax());
    let error = errors.fold(0.0, f64::max);
    let edges = triangles.iter().flat_map(|corners| edges_of(corners));
    let mut lengths = edges.map(|[a, b]| (exact[a as usize] - exact[b as usize]).norm());
    let is_lost = error > OF_DIAGONAL * (max - min).norm()
        && (triangles.is_empty() || lengths.any(|it| it > 0.0 && error > OF_SHORTEST_EDGE * it));
    Placed { positions, offset, loss: is_lost.then_some(error) }
}
