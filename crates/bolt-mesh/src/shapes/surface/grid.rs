//! Heights on a unit grid, whose triangles are made when a query needs them.

use bolt_bvh::StaticTree;
use bolt_bvh::internal::{build_grid, refit_within};
use bolt_core::internal::{MAX_LENGTH, SLOP, larger, smaller};
use bolt_core::{Aabb, Point, Vector};

use crate::error::{MAX_SIDE, MAX_TRIANGLES, MeshError};
use crate::triangles::{Leaf, RoundedBounds, VACANT, WIDTH, padded};

/// Up to this many cells are read one by one, which is faster than making the leaves over them.
const MAX_SCANNED_CELLS: usize = 64;

/// The cells along a side of a block, which is four leaves. Smaller blocks would make the tree
/// larger than the heights.
pub(super) const BLOCK: usize = 4;

/// The columns and rows of each half of a cell, from its first sample. Both face up.
const HALVES: [[[usize; 2]; 3]; 2] = [[[0, 0], [0, 1], [1, 0]], [[1, 1], [1, 0], [0, 1]]];

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// Over blocks of cells. A block's id is the number of its first cell.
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
        let [low, high] = checked_range(heights, columns, [0, 0])?;
        let bounds =
            Aabb::new(Point::new(0.0, low, 0.0), Point::new(across as f32, high, down as f32));
        let tree = build_grid(cells.map(|count| count.div_ceil(BLOCK)), |column, row| {
            let first @ [column, row] = [column * BLOCK, row * BLOCK];
            ((row * across + column) as u32, padded(&bounds_over::<BLOCK>(heights, cells, first)))
        });
        let (heights, holes) = (heights.to_vec(), vec![false; across * down]);
        Ok(Self { tree, bounds, heights, cells, holes })
    }

    /// Replaces a rectangle of samples that lies within the grid. `range` is that of the new ones.
    pub fn set_heights(&mut self, first: [usize; 2], width: usize, new: &[f32], range: [f32; 2]) {
        let Self { tree, bounds, heights, cells, .. } = self;
        for (row, line) in (first[1]..).zip(new.chunks(width)) {
            heights[row * (cells[0] + 1) + first[0]..][..width].copy_from_slice(line);
        }
        let block = |id: u32| bounds_over::<BLOCK>(heights, *cells, place_of(id, *cells));
        let corner = |[x, z]: [usize; 2], y: f32| Point::new(x as f32, y, z as f32);
        let last = [first[0] + width - 1, first[1] + new.len() / width - 1];
        let region = Aabb::new(corner(first, f32::MIN), corner(last, f32::MAX));
        refit_within(tree, &region, &|id| padded(&block(id)));

        // All heights are read again only if the lowest or the highest is gone.
        let mut range = [smaller(range[0], bounds.min().y), larger(range[1], bounds.max().y)];
        let is_reached = |y: f32| {
            let level = Aabb::new(corner([0, 0], y), corner(*cells, y));
            tree.any(&level, |id| block(id).intersects(&level))
        };
        if !range.into_iter().all(is_reached) {
            range = range_of(heights);
        }
        *bounds = Aabb::new(corner([0, 0], range[0]), corner(*cells, range[1]));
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
        if !bounds.intersects(&self.bounds) {
            return true;
        }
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

    /// One of a block's four leaves, unless it lies beyond the grid or `is_near` refuses its bounds.
    /// Bit 0 of `quarter` steps along X, and bit 1 along Z.
    #[inline(always)]
    pub fn leaf(
        &self,
        block: u32,
        quarter: usize,
        is_near: impl Fn(&Aabb) -> bool,
    ) -> Option<Leaf> {
        let [column, row] = place_of(block, self.cells);
        let first @ [column, row] = [column + quarter % 2 * 2, row + quarter / 2 * 2];
        self.cell(column, row)?;
        is_near(&bounds_over::<2>(&self.heights, self.cells, first)).then(|| self.leaf_at(first))
    }

    /// The leaf of the two cells by two that start at a sample.
    #[inline(never)]
    fn leaf_at(&self, [column, row]: [usize; 2]) -> Leaf {
        let [across, down] = self.cells;
        // Beyond the grid's edge, samples repeat.
        let columns = [column, column + 1, across.min(column + 2)];
        let rows = [row, row + 1, down.min(row + 2)];
        let line = |at: usize| {
            let line = &self.heights[rows[at] * (across + 1)..][..=across];
            [line[columns[0]], line[columns[1]], line[columns[2]]]
        };
        let heights = [line(0), line(1), line(2)];
        let mut leaf = Leaf { corners: [[[0.0; WIDTH]; 3]; 3], ids: [VACANT; WIDTH] };
        for (corner, [x, y, z]) in leaf.corners.iter_mut().enumerate() {
            for lane in 0..WIDTH {
                let [right, below] = HALVES[lane % 2][corner];
                let (right, below) = (right + lane / 2 % 2, below + lane / 4);
                (x[lane], z[lane]) = (columns[right] as i32 as f32, rows[below] as i32 as f32);
                y[lane] = heights[below][right];
            }
        }
        for (index, ids) in leaf.ids.chunks_mut(2).enumerate() {
            let cell = self.cell(column + index % 2, row + index / 2);
            if let Some(cell) = cell.filter(|&cell| !self.holes[cell]) {
                ids.copy_from_slice(&[2 * cell as u32, 2 * cell as u32 + 1]);
            }
        }
        leaf
    }

    #[inline(always)]
    pub fn triangle(&self, index: usize) -> Option<[Point; 3]> {
        let is_there = !self.holes.get(index / 2)?;
        let [column, row] = place_of((index / 2) as u32, self.cells);
        is_there.then(|| self.half(column, row, index % 2))
    }

    #[inline(always)]
    pub(super) fn half(&self, column: usize, row: usize, half: usize) -> [Point; 3] {
        let sample = |[right, down]: [usize; 2]| {
            let (column, row) = (column + right, row + down);
            let height = self.heights[row * (self.cells[0] + 1) + column];
            Point::new(column as i32 as f32, height, row as i32 as f32)
        };
        let [a, b, c] = HALVES[half];
        [sample(a), sample(b), sample(c)]
    }
}

/// A cell's column and row.
#[inline(always)]
pub(super) fn place_of(cell: u32, [across, _]: [usize; 2]) -> [usize; 2] {
    // In 32 bits, whose division is the quicker.
    [(cell % across as u32) as usize, (cell / across as u32) as usize]
}

/// The bounds of a square of cells, as far as the grid goes.
#[inline(always)]
fn bounds_over<const SIDE: usize>(heights: &[f32], cells: [usize; 2], first: [usize; 2]) -> Aabb {
    let last = [cells[0].min(first[0] + SIDE), cells[1].min(first[1] + SIDE)];
    let (mut low, mut high) = ([f32::INFINITY; SIDE], [f32::NEG_INFINITY; SIDE]);
    for row in 0..=SIDE {
        let line = &heights[last[1].min(first[1] + row) * (cells[0] + 1)..][first[0]..=last[0]];
        // Each lane takes both ends of a cell's side, so that the compiler can fill a register.
        let mut take = |lane: usize, [left, right]: [f32; 2]| {
            low[lane] = smaller(smaller(left, right), low[lane]);
            high[lane] = larger(larger(left, right), high[lane]);
        };
        if line.len() > SIDE {
            (0..SIDE).for_each(|lane| take(lane, [line[lane], line[lane + 1]]));
        } else {
            line.iter().for_each(|&height| take(0, [height; 2]));
        }
    }
    let corner = |[x, z]: [usize; 2], y: f32| Point::new(x as i32 as f32, y, z as i32 as f32);
    Aabb::new(
        corner(first, low.into_iter().fold(low[0], smaller)),
        corner(last, high.into_iter().fold(high[0], larger)),
    )
}

/// The least and the greatest of a rectangle of heights, which starts at the sample `first`.
pub(crate) fn checked_range(
    heights: &[f32],
    width: usize,
    first: [usize; 2],
) -> Result<[f32; 2], MeshError> {
    let is_valid = |height: &f32| height.abs() <= MAX_LENGTH;
    // Piece by piece, so that the second pass finds each in the cache.
    let widen = |[low, high]: [f32; 2], piece: &[f32]| {
        let are_valid = piece.iter().fold(true, |all, height| all & is_valid(height));
        let [least, most] = range_of(piece);
        are_valid.then_some([smaller(least, low), larger(most, high)])
    };
    if let Some(range) = heights.chunks(4096).try_fold([f32::INFINITY, f32::NEG_INFINITY], widen) {
        return Ok(range);
    }
    let at = heights.iter().take_while(|height| is_valid(height)).count();
    let (column, row) = (first[0] + at % width, first[1] + at / width);
    Err(MeshError::InvalidHeight { column, row, value: heights[at] })
}

fn range_of(heights: &[f32]) -> [f32; 2] {
    let (rows, rest) = heights.as_chunks::<WIDTH>();
    let (mut low, mut high) = ([f32::INFINITY; WIDTH], [f32::NEG_INFINITY; WIDTH]);
    for row in rows {
        low = std::array::from_fn(|lane| smaller(row[lane], low[lane]));
        high = std::array::from_fn(|lane| larger(row[lane], high[lane]));
    }
    let low = low.iter().chain(rest).copied().fold(f32::INFINITY, smaller);
    // Adding zero makes the two zeros one.
    [low + 0.0, high.iter().chain(rest).copied().fold(f32::NEG_INFINITY, larger) + 0.0]
}
