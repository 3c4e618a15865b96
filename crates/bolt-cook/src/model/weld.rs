//! Merging positions that are equal or close.

use std::collections::HashMap;

use bolt_core::Point;
use bolt_core::internal::{Wide, gather, widen};

use super::Model;

/// Cells are this many weld distances wide, so that most points have to look in one alone.
const CELL_WIDTH: f64 = 8.0;

/// The finest cell, relative to the diagonal, whose number still fits an integer.
const FINEST_CELL: f64 = 1e-12;

pub(super) fn weld(model: &Model, distance: f32) -> Model {
    // Adding zero makes the two signed zeros one.
    let position = |index: u32| model.positions[index as usize].map(|value| value + 0.0);
    let mut used = model.triangles.as_flattened().to_vec();
    used.sort_unstable();
    used.dedup();
    used.sort_by(|&a, &b| {
        let (a, b) = (position(a), position(b));
        a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z))
    });

    let mut grid = (distance > 0.0).then(|| Grid::new(model, distance.into()));
    let mut positions: Vec<Point> = Vec::new();
    let mut numbers = vec![0; model.positions.len()];
    for equal in used.chunk_by(|&a, &b| position(a) == position(b)) {
        let (point, next) = (position(equal[0]), positions.len() as u32);
        let number = grid.as_mut().map_or(next, |grid| grid.find_or_insert(widen(point), next));
        if number == next {
            positions.push(point);
        }
        for &index in equal {
            numbers[index as usize] = number;
        }
    }
    let triangles = model.triangles.iter().map(|&corners| gather(&numbers, corners)).collect();
    Model { positions, triangles }
}

/// The vertices so far, by cell. It is only ever looked up, so hash order cannot matter.
struct Grid {
    origin: Wide,
    distance: f64,
    width: f64,
    cells: HashMap<[i64; 3], Vec<(u32, Wide)>>,
}

impl Grid {
    fn new(model: &Model, distance: f64) -> Self {
        let distance = distance.min(model.diagonal()).max(f64::MIN_POSITIVE);
        let width = (CELL_WIDTH * distance).max(FINEST_CELL * model.diagonal());
        Self { origin: widen(model.bounds().min()), distance, width, cells: HashMap::new() }
    }

    /// The lowest number of a vertex within reach of `point`, or else `next`, which it becomes.
    fn find_or_insert(&mut self, point: Wide, next: u32) -> u32 {
        let [low, own, high] = [-self.distance, 0.0, self.distance].map(|shift| -> [i64; 3] {
            (point - self.origin).map(|value| ((value + shift) / self.width).floor() as i64).into()
        });
        let span = |axis: usize| low[axis]..=high[axis];
        let found = span(0)
            .flat_map(|x| span(1).flat_map(move |y| span(2).map(move |z| [x, y, z])))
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
