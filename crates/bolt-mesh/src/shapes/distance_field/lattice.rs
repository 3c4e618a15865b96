//! The regular grid of nodes on which a distance field is sampled.

use bolt_bvh::internal::join;
use bolt_core::Aabb;
use bolt_core::internal::DVec;

use crate::error::{MAX_FIELD_BYTES, MeshError};

/// The cells along each side of a brick.
pub(super) const BRICK: usize = 4;

/// The cells between the bounds and the first node. The odd fractions keep nodes off the planes in
/// which models tend to have faces.
const PADDING: DVec = DVec::new(2.381_966, 2.414_214, 2.302_776);

/// One for its sign while baking, and two if every brick is near the surface.
const BYTES_PER_NODE: f64 = 3.0;

/// A cell spans at least this many steps of an `f32` coordinate.
const MIN_STEPS: f32 = 16.0;

/// How fine the grid of a [`DistanceField`](crate::DistanceField) is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FieldGrid {
    /// This many cells along the longest side of the bounds.
    Resolution(u32),
    /// Cells of this width.
    CellSize(f32),
}

impl FieldGrid {
    pub(super) fn cell_size(self, bounds: &Aabb) -> Result<f32, MeshError> {
        match self {
            Self::Resolution(0) => Err(MeshError::ZeroResolution),
            Self::Resolution(cells) => Ok(bounds.size().max() / cells as f32),
            // A larger cell would hold the whole shape just the same.
            Self::CellSize(value) if value.is_finite() => Ok(value.min(bounds.size().max())),
            Self::CellSize(value) => Ok(value),
        }
    }
}

/// Node `[i, j, k]` lies at those coordinates, when they are measured in cells from the origin.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    origin: DVec,
    pub cell: f64,
    per_cell: f64,
    /// On each axis, one more than a whole number of bricks has cells.
    pub nodes: [usize; 3],
}

impl Lattice {
    pub fn around(bounds: &Aabb, cell_size: f32) -> Result<Self, MeshError> {
        if !(cell_size > 0.0 && cell_size.is_finite()) {
            return Err(MeshError::InvalidCellSize { value: cell_size });
        }
        let (cell, brick) = (f64::from(cell_size), BRICK as f64);
        let cells = DVec::from(bounds.size()) * cell.recip() + PADDING * 2.0;
        let nodes = cells.to_array().map(|cells| (cells / brick).ceil() * brick + 1.0);
        check_memory(nodes.iter().product::<f64>() * BYTES_PER_NODE, cell_size)?;
        let coordinate = bounds.min().coords.amax().max(bounds.max().coords.amax());
        if cell_size < MIN_STEPS * f32::EPSILON * coordinate {
            return Err(MeshError::CellTooSmall { cell_size, coordinate });
        }
        let origin = DVec::from(bounds.min()) - PADDING * cell;
        Ok(Self { origin, cell, per_cell: cell.recip(), nodes: nodes.map(|count| count as usize) })
    }

    #[inline(always)]
    pub fn to_cells(self, point: DVec) -> DVec {
        (point - self.origin) * self.per_cell
    }

    #[inline(always)]
    pub fn to_point(self, cells: DVec) -> DVec {
        self.origin + cells * self.cell
    }

    /// What `make` gives for each node of a layer across Z, with X running fastest.
    pub fn layer<T>(&self, z: usize, make: impl FnMut([usize; 3]) -> T) -> impl Iterator<Item = T> {
        let [columns, rows, _] = self.nodes;
        (0..rows).flat_map(move |y| (0..columns).map(move |x| [x, y, z])).map(make)
    }
}

/// A node's place, in cells.
#[inline(always)]
pub(super) fn position(node: [usize; 3]) -> DVec {
    node.map(|index| index as f64).into()
}

pub(super) fn check_memory(bytes: f64, cell_size: f32) -> Result<(), MeshError> {
    if bytes > MAX_FIELD_BYTES as f64 {
        return Err(MeshError::FieldTooLarge { cell_size, bytes: bytes as u64 });
    }
    Ok(())
}

/// What `make` gives for each number below `count`, where each is worth a thread.
pub(super) fn in_parallel<T: Send>(count: usize, make: impl Fn(usize) -> T + Sync) -> Vec<T> {
    fn fill<T: Send>(first: usize, slots: &mut [Option<T>], make: &(dyn Fn(usize) -> T + Sync)) {
        match slots {
            [] => {}
            [slot] => *slot = Some(make(first)),
            _ => {
                let half = slots.len() / 2;
                let (low, high) = slots.split_at_mut(half);
                join(usize::MAX, || fill(first, low, make), || fill(first + half, high, make));
            }
        }
    }
    let mut slots: Vec<_> = (0..count).map(|_| None).collect();
    fill(0, &mut slots, &make);
    slots.into_iter().flatten().collect()
}
