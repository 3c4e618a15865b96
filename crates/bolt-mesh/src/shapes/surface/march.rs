//! The triangles of a height field that a ray may touch, by stepping through the cells under it.
//!
//! That follows Amanatides and Woo, "A Fast Voxel Traversal Algorithm for Ray Tracing" (1987), but
//! column by column, and for a ray that has a width. A ray that outlasts a few cells goes on through
//! the tree, which skips the blocks that it passes over.

use bolt_bvh::Probe;
use bolt_core::Point;
use bolt_core::internal::{DVec, larger, smaller};

use super::Grid;
use super::grid::{BLOCK, place_of};

/// A descent of the tree costs about as much as this many cells.
const MAX_STEPPED_CELLS: usize = 12;

/// Stands in for a speed of zero, so that no quotient is NaN. It is lost in any speed of `f32`.
const MIN_SPEED: f64 = 1e-250;

/// The first and the last fraction of a part of the ray. It is empty if they are out of order.
type Interval = [f64; 2];

/// A ray among the unscaled cells.
pub(crate) struct March<'a> {
    grid: &'a Grid,
    origin: [f64; 3],
    direction: [f64; 3],
    per_direction: [f64; 3],
    /// How far from it a triangle may be on each axis, and still touch.
    radii: [f64; 3],
}

impl<'a> March<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, origin: DVec, direction: DVec, radii: DVec) -> Self {
        let DVec { x, y, z } = direction + DVec::from([MIN_SPEED; 3]).copysign(direction);
        Self {
            grid,
            origin: origin.to_array(),
            direction: direction.to_array(),
            per_direction: [1.0 / x, 1.0 / y, 1.0 / z],
            radii: radii.to_array(),
        }
    }

    /// Offers triangles roughly from near to far, and some perhaps twice, while they are within the
    /// fraction that `visit` last returned. NaN stops it. `probe` holds the ray and its width.
    #[inline(always)]
    pub fn run(
        &self,
        probe: impl FnOnce() -> Probe,
        mut visit: impl FnMut(u32, [Point; 3]) -> f64,
    ) {
        let bounds = &self.grid.bounds;
        let mut part = self.within(1, [bounds.min().y as f64, bounds.max().y as f64], [0.0, 1.0]);
        if self.step([0, 0], self.grid.cells, MAX_STEPPED_CELLS, &mut part, &mut visit) {
            self.descend(probe(), part, &mut visit);
        }
    }

    #[inline(never)]
    fn descend(
        &self,
        probe: Probe,
        mut part: Interval,
        visit: &mut dyn FnMut(u32, [Point; 3]) -> f64,
    ) {
        let cap = |end: f64| if end >= 0.0 { end as f32 * (1.0 + f32::EPSILON) } else { -1.0 };
        self.grid.tree.closest(probe, cap(part[1]), |block, _| {
            let (first, cells) = (place_of(block, self.grid.cells), self.grid.cells);
            let end = [cells[0].min(first[0] + BLOCK), cells[1].min(first[1] + BLOCK)];
            self.step(first, end, usize::MAX, &mut part, visit);
            Some(cap(part[1]))
        });
    }

    /// Steps through a rectangle of cells, and leaves in `part` what remains of the ray. Says
    /// whether it ran out of steps.
    #[inline(always)]
    fn step(
        &self,
        first: [usize; 2],
        end: [usize; 2],
        mut steps: usize,
        part: &mut Interval,
        visit: &mut (impl FnMut(u32, [Point; 3]) -> f64 + ?Sized),
    ) -> bool {
        let span = |axis: usize| [first[axis] as i32 as f64, end[axis] as i32 as f64];
        let over = self.within(0, span(0), self.within(2, span(1), *part));
        if !is_open(over) {
            return false;
        }
        for column in self.cells_under(0, over, span(0)) {
            let x = column as f64;
            let in_column = self.within(0, [x, x + 1.0], [over[0], smaller(over[1], part[1])]);
            if !is_open(in_column) {
                break;
            }
            for row in self.cells_under(2, in_column, span(1)) {
                let z = row as f64;
                let in_cell = self.within(2, [z, z + 1.0], in_column);
                if !is_open([in_cell[0], part[1]]) {
                    break;
                } else if steps == 0 {
                    part[0] = in_column[0];
                    return true;
                }
                steps -= 1;
                let cell = row as usize * self.grid.cells[0] + column as usize;
                let mut halves = self.halves_touched(cell + row as usize, [x, z], in_cell);
                while halves != 0 && !self.grid.holes[cell] {
                    let half = halves.trailing_zeros() as usize % 2;
                    let corners = self.grid.half(column as usize, row as usize, half);
                    part[1] = smaller(part[1], visit((2 * cell + half) as u32, corners));
                    halves &= halves - 1;
                }
            }
        }
        false
    }

    /// A bit for each triangle of a cell that a part of the ray may touch.
    #[inline(always)]
    fn halves_touched(&self, sample: usize, [x, z]: [f64; 2], part: Interval) -> u32 {
        let (heights, [rx, ry, rz]) = (&self.grid.heights[sample..], self.radii);
        let below = &heights[self.grid.cells[0] + 1..][..2];
        let [a, b, c, d] = [heights[0] as f64, heights[1] as f64, below[0] as f64, below[1] as f64];
        let at = |fraction: f64| {
            DVec::from(self.origin) - DVec::new(x, 0.0, z) + DVec::from(self.direction) * fraction
        };
        let (from, to) = (at(part[0]), at(part[1]));
        // The height over a triangle's plane and the way past the diagonal are both linear along
        // the ray. So this is a segment against a half-strip, by separating axes in two dimensions.
        let is_touched = |height: f64, [along_x, along_z]: [f64; 2], side: f64| {
            let above = |p: DVec| p.y - (height + along_x * p.x + along_z * p.z);
            let past = |p: DVec| side * (p.x + p.z - 1.0);
            let ([h0, h1], [p0, p1]) = ([above(from), above(to)], [past(from), past(to)]);
            let (thickness, width) = (ry + along_x.abs() * rx + along_z.abs() * rz, rx + rz);
            let crossing = (p0 * h1 - p1 * h0) * 1f64.copysign(h1 - h0);
            (larger(smaller(h0, h1), -larger(h0, h1)) <= thickness)
                & (smaller(p0, p1) <= width)
                & (crossing <= width * (h1 - h0).abs() + thickness * (p1 - p0).abs())
        };
        u32::from(is_touched(a, [b - a, c - a], 1.0))
            | u32::from(is_touched(b + c - d, [d - c, d - b], -1.0)) << 1
    }

    /// What of a part of the ray comes between two planes.
    #[inline(always)]
    fn within(&self, axis: usize, [low, high]: [f64; 2], [start, end]: Interval) -> Interval {
        let a = (low - self.radii[axis] - self.origin[axis]) * self.per_direction[axis];
        let b = (high + self.radii[axis] - self.origin[axis]) * self.per_direction[axis];
        [larger(smaller(a, b), start), smaller(larger(a, b), end)]
    }

    /// The columns or the rows of a span that a part of the ray goes over, in its order.
    #[inline(always)]
    fn cells_under(
        &self,
        axis: usize,
        part: Interval,
        span: [f64; 2],
    ) -> impl Iterator<Item = i32> {
        let ahead = self.radii[axis].copysign(self.direction[axis]);
        let cell = |fraction: f64, shift: f64| {
            let place = self.origin[axis] + self.direction[axis] * fraction + shift;
            smaller(larger(place, span[0]), span[1] - 1.0) as i32
        };
        let (first, last) = (cell(part[0], -ahead), cell(part[1], ahead));
        let stride = (last - first).signum();
        (0..(last - first).abs() + 1).map(move |step| first + step * stride)
    }
}

#[inline(always)]
fn is_open([start, end]: Interval) -> bool {
    start <= end
}
