//! Terrain that is a grid of heights.

use std::fmt;
use std::sync::Arc;

use bolt_core::internal::check_scale;
use bolt_core::{Aabb, Point, Vector};

use super::Revision;
use super::surface::{Grid, Store, Surface, checked_range, surface_methods};
use crate::error::MeshError;
use crate::triangles::MeshScale;

/// A surface over a grid, with Y up. Before scaling, the sample of a column and a row lies at
/// `(column, height, row)`, so the scale sets the spacing.
///
/// The cell that starts at that sample has the number `row * (columns - 1) + column`. Cell `n`
/// holds triangles `2 * n`, which has that sample as a corner, and `2 * n + 1`.
///
/// ```
/// use bolt::prelude::*;
///
/// let mut ramp = HeightField::new(3, 2, &[0.0, 1.0, 2.0, 0.0, 1.0, 2.0])?;
/// ramp.set_scale(Vector::new(4.0, 1.0, 4.0))?;
/// ramp.set_hole(1, 0, true)?;
///
/// let drop_at = |x| Ray::new(Point::new(x, 5.0, 1.0), Vector::y() * -10.0);
/// let cast = |x| query::raycast(&drop_at(x), &Pose::identity(), &ramp, &Options::default());
/// assert_eq!(cast(2.0).map(|hit| hit.point.y), Some(0.5));
/// assert_eq!(cast(6.0), None);
/// # Ok::<(), bolt::MeshError>(())
/// ```
#[derive(Clone)]
pub struct HeightField {
    pub(crate) grid: Arc<Grid>,
    mesh_scale: MeshScale,
    revision: Revision,
}

impl HeightField {
    /// The field of these heights, given row by row.
    ///
    /// # Errors
    /// If there are under two columns or rows, the number of heights is not their product, or a
    /// height is not finite.
    pub fn new(columns: usize, rows: usize, heights: &[f32]) -> Result<Self, MeshError> {
        let grid = Arc::new(Grid::new(columns, rows, heights)?);
        Ok(Self {
            mesh_scale: MeshScale::new(&grid.bounds, Vector::repeat(1.0), 0.0)?,
            grid,
            revision: Revision::new(),
        })
    }

    /// How many samples there are along X.
    pub fn columns(&self) -> usize {
        self.grid.cells[0] + 1
    }

    /// How many samples there are along Z.
    pub fn rows(&self) -> usize {
        self.grid.cells[1] + 1
    }

    /// The unscaled heights, row by row.
    pub fn heights(&self) -> &[f32] {
        &self.grid.heights
    }

    /// Replaces a rectangle of unscaled heights that is `width` samples wide, is given row by row, and
    /// starts at this column and row. It takes time in proportion to the rectangle, but for a first
    /// copy if the field has clones: they keep the old heights.
    ///
    /// ```
    /// use bolt::prelude::*;
    ///
    /// let mut ground = HeightField::new(4, 3, &[0.0; 12])?;
    /// ground.set_heights(1, 1, 2, &[-1.0, -2.0])?;
    /// assert_eq!(ground.heights()[4..8], [0.0, -1.0, -2.0, 0.0]);
    /// # Ok::<(), bolt::MeshError>(())
    /// ```
    ///
    /// # Errors
    /// If the heights are not whole rows, reach beyond the field, or are not finite at its scale.
    pub fn set_heights(
        &mut self,
        column: usize,
        row: usize,
        width: usize,
        heights: &[f32],
    ) -> Result<(), MeshError> {
        let rows = heights.len().div_ceil(width.max(1));
        MeshError::check_count("heights", heights.len(), width.saturating_mul(rows))?;
        if heights.is_empty() {
            return Ok(());
        }
        let (last, samples) = (
            [column.saturating_add(width - 1), row.saturating_add(rows - 1)],
            [self.columns(), self.rows()],
        );
        if last[0] >= samples[0] || last[1] >= samples[1] {
            return Err(MeshError::UnknownSample { column: last[0], row: last[1], samples });
        }
        let range = checked_range(heights, width, [column, row])?;
        check_scale(self.scale(), &Aabb::from_points(range.map(|y| Point::new(0.0, y, 0.0))))?;
        Arc::make_mut(&mut self.grid).set_heights([column, row], width, heights, range);
        self.revision = Revision::new();
        self.set_scale(self.scale())
    }

    /// Two for each cell, holes included.
    pub fn triangle_count(&self) -> usize {
        self.surface().store.triangle_count()
    }

    /// Opens or closes the cell that starts at this sample. Clones keep their own holes.
    ///
    /// # Errors
    /// If no cell starts there.
    pub fn set_hole(&mut self, column: usize, row: usize, is_hole: bool) -> Result<(), MeshError> {
        let missing = MeshError::UnknownCell { column, row, cells: self.grid.cells };
        let cell = self.grid.cell(column, row).ok_or(missing)?;
        Arc::make_mut(&mut self.grid).holes[cell] = is_hole;
        self.revision = Revision::new();
        Ok(())
    }

    /// Whether a cell starts at this sample and is open.
    pub fn is_hole(&self, column: usize, row: usize) -> bool {
        self.grid.cell(column, row).is_some_and(|cell| self.grid.holes[cell])
    }

    #[inline(always)]
    pub(crate) fn surface(&self) -> Surface<'_> {
        Surface {
            store: Store::Field(&self.grid),
            mesh_scale: &self.mesh_scale,
            attributes: None,
            revision: self.revision,
            interior: None,
        }
    }
}

surface_methods!(HeightField);

impl PartialEq for HeightField {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.grid, &other.grid);
        (self.scale(), self.margin()) == (other.scale(), other.margin())
            && (Arc::ptr_eq(a, b)
                || (a.cells, &a.heights, &a.holes) == (b.cells, &b.heights, &b.holes))
    }
}

impl fmt::Debug for HeightField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HeightField")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .field("scale", &self.scale())
            .field("margin", &self.margin())
            .finish_non_exhaustive()
    }
}
