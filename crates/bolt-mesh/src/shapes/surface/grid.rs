//! Heights on a unit grid, whose triangles are made when a query needs them.

use bolt_bvh::StaticTree;
use bolt_core::internal::{SLOP, is_in_range, larger, smaller};
use bolt_core::{Aabb, Point, Vector};

use crate::error::{MAX_SIDE, MAX_TRIANGLES, MeshError};
use crate::triangles::{Leaf, RoundedBounds, VACANT, WIDTH, padded};

/// Up to this many cells are read one by one, which is faster than making the leaves over them.
const MAX_SCANNED_CELLS: usize = 64;

/// The columns and rows of each half of a cell, from its first sample. Both face up.
const HALVES: [[[usize; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 1], [1, 0], [0, 1]]];

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// A leaf is a block of two cells by two, and its id is that of its first cell.
    pub tree: StaticTree,
    pub bounds: Aabb,
    pub heights: Vec<f32>,
    /// How many cells there are along X and along Z.
    pub cells: [usize; 2],
    /// One for each cell.
    pub holes: Vec<bool>,
}

impl Grid {
    pub fn new(columns: usize, rows: usize, heights: &[f32]) -> Result<Self, MeshError> {
        if ![columns, rows].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Err(MeshError::InvalidGrid { columns, rows });
        }
        MeshError::check_count("heights", heights.len(), columns.saturating_mul(rows))?;
        let cells @ [across, down] = [columns - 1, rows - 1];
        if 2 * across * down > MAX_TRIANGLES {
            return Err(MeshError::TooManyTriangles { count: 2 * across * down });
        }
        if let Some(at) = heights.iter().position(|&height| !is_in_range(&Vector::repeat(height))) {
            let (column, row) = (at % columns, at / columns);
            return Err(MeshError::InvalidHeight { column, row, value: heights[at] });
        }
        let range = heights.iter().map(|&height| Point::new(0.0, height, 0.0));
        let bounds =
            Aabb::from_points(range.chain([Point::new(across as f32, heights[0], down as f32)]));
        let (heights, holes) = (heights.to_vec(), vec![false; across * down]);
        let mut grid = Self { tree: StaticTree::default(), bounds, heights, cells, holes };
        let blocks = (0..down).step_by(2).flat_map(|row| {
            (0..across).step_by(2).map(move |column| (row * across + column) as u32)
        });
        grid.tree =
            StaticTree::new(blocks.map(|block| (block, padded(&grid.leaf(block).bounds()))))?;
        Ok(grid)
    }

    /// The number of the cell, if there is one.
    #[inline(always)]
    pub fn cell(&self, column: usize, row: usize) -> Option<usize> {
        (column < self.cells[0] && row < self.cells[1]).then(|| row * self.cells[0] + column)
    }

    /// Offers in order the triangles that may be near a shape. It declines a shape over so many cells
    /// that the tree would be faster, and says whether it took it.
    #[inline(always)]
    pub fn each_triangle_in(&self, near: &RoundedBounds, visit: &mut impl FnMut(u32)) -> bool {
        // As a leaf's bounds are padded, for the gap that rounding can open at a triangle.
        let size = Vector::new(1.0, self.bounds.size().y, 1.0);
        let (bounds, max_excess) =
            (near.bounds().expanded(2.0 * SLOP as f32 * size.sum()), near.max_excess(size));
        let (min, max, [across, down]) = (bounds.min(), bounds.max(), self.cells);
        let span = |low: f32, high: f32, count: usize| {
            (low as u32 as usize).min(count)..((high + 1.0) as u32 as usize).min(count)
        };
        let (columns, rows) = (span(min.x, max.x, across), span(min.z, max.z, down));
        if columns.len() * rows.len() > MAX_SCANNED_CELLS {
            return false;
        }
        for row in rows {
            let along = near.excess(2, row as u32 as f32, (row + 1) as u32 as f32);
            for column in columns.clone() {
                let beside =
                    along + near.excess(0, column as u32 as f32, (column + 1) as u32 as f32);
                let (cell, first) = (row * across + column, row * (across + 1) + column);
                let [right, below] = [self.heights[first + 1], self.heights[first + across + 1]];
                let (low, high) = (smaller(right, below), larger(right, below));
                for (half, own) in
                    [self.heights[first], self.heights[first + across + 2]].into_iter().enumerate()
                {
                    if (beside + near.excess(1, smaller(own, low), larger(own, high)) <= max_excess)
                        & !self.holes[cell]
                    {
                        visit((2 * cell + half) as u32);
                    }
                }
            }
        }
        true
    }

    pub fn leaf(&self, block: u32) -> Leaf {
        let [across, down] = self.cells;
        let (column, row) = (block as usize % across, block as usize / across);
        let cell_in = |lane: usize| (column + lane / 2 % 2, row + lane / 4);
        let ids: [u32; WIDTH] = std::array::from_fn(|lane| {
            let (column, row) = cell_in(lane);
            let cell = self.cell(column, row).filter(|&cell| !self.holes[cell]);
            cell.map_or(VACANT, |cell| (2 * cell + lane % 2) as u32)
        });
        Leaf::new(ids, |lane| {
            let (column, row) = cell_in(lane);
            self.half(column.min(across - 1), row.min(down - 1), lane % 2)
        })
    }

    #[inline(always)]
    pub fn triangle(&self, index: usize) -> Option<[Point; 3]> {
        let (cell, across) = (index / 2, self.cells[0]);
        let is_there = !self.holes.get(cell)?;
        // A cell's number fits in 32 bits, whose division is the quicker.
        let row = (cell as u32 / across as u32) as usize;
        is_there.then(|| self.half(cell - row * across, row, index % 2))
    }

    #[inline(always)]
    fn half(&self, column: usize, row: usize, half: usize) -> [Point; 3] {
        let sample = |[right, down]: [usize; 2]| {
            let (column, row) = (column + right, row + down);
            let height = self.heights[row * (self.cells[0] + 1) + column];
            Point::new(column as i32 as f32, height, row as i32 as f32)
        };
        let [a, b, c] = HALVES[half];
        [sample(a), sample(b), sample(c)]
    }
}
