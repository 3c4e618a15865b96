//! Vertex clustering: thins points to one for each cell of a grid.
//!
//! After Rossignac and Borrel, "Multi-resolution 3D approximations for rendering complex scenes"
//! (1993). The outermost point of a cell is kept, so that the points' hull shrinks least.

use bolt_core::internal::VectorF64;
use rustc_hash::FxHashMap;

/// Each point's cluster, and for each cluster its point that is furthest from `center`.
///
/// A cluster is a cell of a grid. The points are in a solid's frame.
pub(super) fn clusters(
    points: &[VectorF64],
    center: VectorF64,
    spacing: f64,
) -> (Vec<u32>, Vec<VectorF64>) {
    let mut cells = FxHashMap::default();
    let mut chosen: Vec<VectorF64> = Vec::new();
    let distance_squared = |point: VectorF64| (point - center).norm_squared();
    let numbers = points.iter().map(|&point| {
        // Shifted to be positive, so that the cast rounds down.
        let cell = [point.x, point.y, point.z].map(|value| ((value + 1.0) / spacing) as u32);
        let number = *cells.entry(cell).or_insert(chosen.len() as u32);
        match chosen.get_mut(number as usize) {
            None => chosen.push(point),
            Some(best) if distance_squared(point) > distance_squared(*best) => *best = point,
            Some(_) => {}
        }
        number
    });
    (numbers.collect(), chosen)
}
