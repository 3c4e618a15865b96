//! Vertex welding: merging positions that are equal or close.
//!
//! Sorting finds the equal ones, and makes the result independent of the input's order. A spatial
//! hash then gives each the lowest vertex within the distance, or makes it a new one.

use std::collections::HashMap;

use bolt_core::Point;
use bolt_core::internal::{VectorF64, gather, to_f64};

/// Cells are this many weld distances wide, so that most points have to look in one alone.
const CELL_WIDTH: f64 = 8.0;

/// The finest cell, relative to the diagonal, whose number still fits an integer.
const FINEST_CELL: f64 = 1e-12;

/// Merges equal positions, and with a grid those within its distance.
pub(super) fn weld(
    given: &[Point],
    triangles: &[[u32; 3]],
    mut grid: Option<Grid>,
) -> (Vec<Point>, Vec<[u32; 3]>) {
    // Adding zero makes the two signed zeros one.
    let position = |index: u32| given[index as usize].map(|value| value + 0.0);
    let mut is_used = vec![false; given.len()];
    triangles.as_flattened().iter().for_each(|&index| is_used[index as usize] = true);
    let mut used: Vec<(Point, u32)> = (0..given.len() as u32)
        .filter(|&index| is_used[index as usize])
        .map(|index| (position(index), index))
        .collect();
    used.sort_unstable_by(|(a, _), (b, _)| {
        a.x.total_cmp(&b.x).then_with(|| a.y.total_cmp(&b.y)).then_with(|| a.z.total_cmp(&b.z))
    });

    let mut positions: Vec<Point> = Vec::new();
    let mut numbers = vec![0; given.len()];
    for equal in used.chunk_by(|a, b| a.0 == b.0) {
        let (point, next) = (equal[0].0, positions.len() as u32);
        let number = grid.as_mut().map_or(next, |grid| grid.find_or_insert(to_f64(point), next));
        if number == next {
            positions.push(point);
        }
        for &(_, index) in equal {
            numbers[index as usize] = number;
        }
    }
    let triangles = triangles.iter().map(|&corners| gather(&numbers, corners)).collect();
    (positions, triangles)
}

/// The vertices so far, by cell. It is only ever looked up, so hash order cannot matter.
pub(super) struct Grid {
    origin: VectorF64,
    distance: f64,
    width: f64,
    cells: HashMap<[i64; 3], Vec<(u32, VectorF64)>>,
}

impl Grid {
    /// `origin` and `diagonal` are the lower corner and the diagonal of the model's bounds.
    pub(super) fn new(origin: VectorF64, diagonal: f64, distance: f64) -> Self {
        let distance = distance.min(diagonal).max(f64::MIN_POSITIVE);
        let width = (CELL_WIDTH * distance).max(FINEST_CELL * diagonal);
        Self { origin, distance, width, cells: HashMap::new() }
    }

    /// The lowest number of a vertex within the distance of `point`, or else `next`, which it
    /// becomes.
    fn find_or_insert(&mut self, point: VectorF64, next: u32) -> u32 {
        let [low, own, high] = [-self.distance, 0.0, self.distance].map(|shift| -> [i64; 3] {
            (point - self.origin).map(|value| ((value + shift) / self.width).floor() as i64).into()
        });
        let range = |axis: usize| low[axis]..=high[axis];
        let found = range(0)
            .flat_map(|x| range(1).flat_map(move |y| range(2).map(move |z| [x, y, z])))
            .filter_map(|cell| self.cells.get(&cell))
            .flatten()
            .filter(|(_, vertex)| (vertex - point).norm() <= self.distance)
            .map(|&(number, _)| number)
            .min();
        found.unwrap_or_else(|| {
            self.cells.entry(own).or_default().push((next, point));
            next
        })
    }
}
