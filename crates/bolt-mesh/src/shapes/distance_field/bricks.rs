//! The sparse grid of signed distances: every fourth node everywhere, and all of them near the surface.

use bolt_core::internal::{DVec, larger};

use super::lattice::{BRICK, Lattice};

/// The nodes along each side of a brick. It repeats those that it shares, so that one brick has all
/// the corners of a cell.
pub(super) const SIDE: usize = BRICK + 1;

/// No node of a brick is 3.5 cells from its middle, so a byte holds the difference in such steps.
pub(super) const STEPS_PER_CELL: f32 = 32.0;

/// A brick is kept if one of its nodes is within this many cells of the surface.
pub(super) const BAND: f32 = 2.0;

/// Half a cell's diagonal, and half a step: the most by which interpolating a distance can err.
const MAX_ERROR: f32 = 0.89;

/// The distances that interpolation gives on and beside a sharp tip, where it errs the most.
const TIP: [f32; 2] = [0.3, 1.25];

/// The gradient is short where a cell spans a crease of the field. The error can pass half a cell
/// below these squared lengths: in general, and by a tip.
const MIN_SLOPE_SQUARED: [f32; 2] = [0.15, 0.7];

/// A gradient that is short by some share misses the surface by about that share of the distance.
/// This many cells are allowed for twice that.
const MAX_STRAY: f32 = 0.3;

/// The mark of a brick that is not kept.
pub(super) const COARSE: u32 = u32::MAX;

/// Two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Brick {
    pub steps: [i8; SIDE * SIDE * SIDE],
    /// The distance at the middle node, in steps.
    pub middle: i16,
}

/// The first node of a brick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub distance: f32,
    pub brick: u32,
}

#[derive(Debug)]
pub(super) struct Bricks {
    pub lattice: Lattice,
    /// X runs fastest.
    pub corners: Vec<Corner>,
    /// The triangle that is nearest to each of the corners.
    pub triangles: Vec<u32>,
    pub fine: Vec<Brick>,
}

/// The interpolated field at a point, in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub distance: f32,
    pub gradient: [f32; 3],
    pub is_fine: bool,
}

impl Sample {
    #[inline(always)]
    pub fn max_error(&self) -> f32 {
        if self.is_fine { MAX_ERROR } else { BRICK as f32 * MAX_ERROR }
    }

    /// The surface is at least this far away. If that is positive, the sign is certain.
    #[inline(always)]
    pub fn clearance(&self) -> f32 {
        let least = self.distance.abs() - self.max_error();
        if self.is_fine { least } else { larger(least, BAND - MAX_ERROR) }
    }

    /// At most the signed distance.
    #[inline(always)]
    pub fn lower_bound(&self) -> f32 {
        if self.distance > 0.0 { self.clearance() } else { self.distance - self.max_error() }
    }

    /// Whether the distance is right to half a cell, or is far from the surface.
    #[inline(always)]
    pub fn is_accurate(&self) -> bool {
        let is_by_tip = (TIP[0]..TIP[1]).contains(&self.distance.abs());
        !self.is_fine | (self.slope_squared() >= MIN_SLOPE_SQUARED[usize::from(is_by_tip)])
    }

    /// Whether the place may be within the band, where answers must be right to half a cell.
    #[inline(always)]
    pub fn is_near(&self) -> bool {
        self.is_fine & (self.clearance() <= BAND)
    }

    /// Whether going that distance down the gradient ends on the surface, to half a cell.
    #[inline(always)]
    pub fn leads_to_surface(&self) -> bool {
        (1.0 - self.slope_squared()).abs() * (self.distance.abs() + self.max_error()) <= MAX_STRAY
    }

    /// The gradient's squared length. It is 1 but for where the cell spans a crease of the field.
    #[inline(always)]
    pub fn slope_squared(&self) -> f32 {
        let [x, y, z] = self.gradient;
        x * x + y * y + z * z
    }
}

impl Bricks {
    /// The field at a place that is given in cells, unless that is outside the grid.
    #[inline(always)]
    pub fn sample(&self, place: DVec) -> Option<Sample> {
        let [nx, ny, nz] = self.lattice.nodes;
        let is_within = |at: f64, nodes: usize| (at >= 0.0) & (at < (nodes as i32 - 1) as f64);
        if !(is_within(place.x, nx) & is_within(place.y, ny) & is_within(place.z, nz)) {
            return None;
        }
        let [x, y, z] = node_before(place);
        let (first, strides) = self.first_corner([x, y, z]);
        let past = |x: usize, y: usize, z: usize| {
            (place - DVec::new(x as i32 as f64, y as i32 as f64, z as i32 as f64)).to_f32()
        };
        Some(match self.fine.get(self.corners[first].brick as usize) {
            Some(brick) => {
                let first = x % BRICK + SIDE * (y % BRICK + SIDE * (z % BRICK));
                let value = |offset: usize| f32::from(brick.steps[first + offset]);
                let (steps, gradient) = trilinear(value, [SIDE, SIDE * SIDE], past(x, y, z));
                Sample {
                    distance: (steps + f32::from(brick.middle)) / STEPS_PER_CELL,
                    gradient: gradient.map(|slope| slope / STEPS_PER_CELL),
                    is_fine: true,
                }
            }
            None => {
                let in_cells = past(x - x % BRICK, y - y % BRICK, z - z % BRICK);
                let value = |offset: usize| self.corners[first + offset].distance;
                let (distance, gradient) =
                    trilinear(value, strides, in_cells.map(|it| it / BRICK as f32));
                let gradient = gradient.map(|slope| slope / BRICK as f32);
                Sample { distance, gradient, is_fine: false }
            }
        })
    }

    /// The triangles that are nearest to the corners of the brick around a place within the grid.
    pub fn triangles_around(&self, place: DVec) -> [u32; 8] {
        let (first, [row, layer]) = self.first_corner(node_before(place));
        let offset = |corner: usize| (corner & 1) + (corner >> 1 & 1) * row + (corner >> 2) * layer;
        std::array::from_fn(|corner| self.triangles[first + offset(corner)])
    }

    /// The first corner of a node's brick, and how far apart corners are on Y and on Z.
    #[inline(always)]
    fn first_corner(&self, [x, y, z]: [usize; 3]) -> (usize, [usize; 2]) {
        let [row, rows, _] = self.lattice.nodes.map(|nodes| nodes / BRICK + 1);
        (x / BRICK + row * (y / BRICK + rows * (z / BRICK)), [row, row * rows])
    }
}

#[inline(always)]
fn node_before(place: DVec) -> [usize; 3] {
    [place.x as u32, place.y as u32, place.z as u32].map(|it| it as usize)
}

/// The value and the gradient within a unit cube, whose corners are `row` apart on Y and `layer` on Z.
#[inline(always)]
fn trilinear(
    value: impl Fn(usize) -> f32,
    [row, layer]: [usize; 2],
    [x, y, z]: [f32; 3],
) -> (f32, [f32; 3]) {
    let lerp = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let along_x = |first: usize| {
        let (from, slope) = (value(first), value(first + 1) - value(first));
        (from + slope * x, slope)
    };
    let (a, b, c, d) = (along_x(0), along_x(row), along_x(layer), along_x(layer + row));
    let (low, high) = (lerp(a.0, b.0, y), lerp(c.0, d.0, y));
    let slope_x = lerp(lerp(a.1, b.1, y), lerp(c.1, d.1, y), z);
    (lerp(low, high, z), [slope_x, lerp(b.0 - a.0, d.0 - c.0, z), high - low])
}
