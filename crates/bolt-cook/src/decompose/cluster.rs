//! Vertex clustering: thins points to one for each cell of a grid.
//!
//! After Rossignac and Borrel, "Multi-resolution 3D approximations for rendering complex scenes"
//! (1993). The outermost point of a cell is kept, so that the points' hull shrinks least.

use bolt_core::Aabb;
use bolt_core::internal::{VectorF64, to_f64};
use rustc_hash::FxHashMap;

use super::tolerance::SNAP;

/// The bits of a cell's number along each axis, which are enough for cells of [`SNAP`].
const BITS: u32 = 21;

/// The cells of a grid that hold a point. The points are in a solid's frame.
pub(super) struct Clusters {
    center: VectorF64,
    cells_per_unit: f64,
    numbers: FxHashMap<u64, u32>,
    /// For each cluster, its point that is furthest from the center.
    pub(super) points: Vec<VectorF64>,
}

impl Clusters {
    pub(super) fn new(bounds: &Aabb, spacing: f64) -> Self {
        let (center, cells_per_unit) = (to_f64(bounds.center()), 1.0 / spacing.max(SNAP));
        Self { center, cells_per_unit, numbers: FxHashMap::default(), points: Vec::new() }
    }

    /// Adds a point, and returns its cluster.
    pub(super) fn add(&mut self, point: VectorF64) -> u32 {
        // Shifted to be positive, so that the cast rounds down.
        let index = |value: &f64| u64::from(((value + 1.0) * self.cells_per_unit) as u32);
        let cell = point.iter().fold(0, |cell, value| cell << BITS | index(value));
        let number = *self.numbers.entry(cell).or_insert(self.points.len() as u32);
        let distance_squared = |point: VectorF64| (point - self.center).norm_squared();
        match self.points.get_mut(number as usize) {
            None => self.points.push(point),
            Some(best) if distance_squared(point) > distance_squared(*best) => *best = point,
            Some(_) => {}
        }
        number
    }
}
