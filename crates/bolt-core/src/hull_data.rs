//! The hulls of a mesh as plain data: what files hold, and what meshes are built from.

use crate::error::{check_points, check_size, is_in_range};
use crate::{Aabb, Point, ShapeError, Vector};

/// The convex pieces of a mesh, expressed at a reference size.
///
/// At size `s`, a vertex lies at `(offset + vertex) * s / size`, component by component.
///
/// ```
/// use bolt::{HullData, HullPiece};
/// use bolt::prelude::*;
///
/// let corners = vec![Point::origin(), Point::new(2.0, 0.0, 0.0), Point::new(0.0, 2.0, 0.0)];
/// let piece = HullPiece::centered(corners, vec![[0, 1, 2]])?;
/// assert_eq!(piece.offset(), Vector::new(1.0, 1.0, 0.0));
/// let data = HullData::new(Vector::repeat(2.0), vec![piece])?;
/// assert_eq!(data.bounds().max(), Point::new(2.0, 2.0, 0.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HullData {
    size: Vector,
    hulls: Vec<HullPiece>,
}

impl HullData {
    /// Pieces that are expressed at `size`.
    ///
    /// # Errors
    /// If a component of `size` is negative or not finite.
    pub fn new(size: Vector, hulls: Vec<HullPiece>) -> Result<Self, ShapeError> {
        Ok(Self { size: check_size("reference size", size)?, hulls })
    }

    /// The size at which the pieces are expressed. Their bounds need not match it.
    pub fn size(&self) -> Vector {
        self.size
    }

    /// The pieces, in the order of the mesh's children.
    pub fn hulls(&self) -> &[HullPiece] {
        &self.hulls
    }

    /// The bounds of all the pieces at the reference size.
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.hulls.iter().flat_map(HullPiece::placed_vertices))
    }
}

/// One convex piece of a [`HullData`].
///
/// Its shape is the convex hull of its vertices. The triangles are kept as given, for display
/// and export, and no query relies on them.
#[derive(Clone, Debug, PartialEq)]
pub struct HullPiece {
    offset: Vector,
    vertices: Vec<Point>,
    triangles: Vec<[u32; 3]>,
}

impl HullPiece {
    /// A piece whose `vertices` are relative to `offset`.
    ///
    /// # Errors
    /// If there is no vertex, a value is not finite, or a triangle's index is out of range.
    pub fn new(
        offset: Vector,
        vertices: Vec<Point>,
        triangles: Vec<[u32; 3]>,
    ) -> Result<Self, ShapeError> {
        if !is_in_range(&offset) {
            return Err(ShapeError::InvalidOffset { value: offset.into() });
        }
        check_mesh(&vertices, &triangles)?;
        Ok(Self { offset, vertices, triangles })
    }

    /// A piece from vertices in the mesh's frame. Its offset is the center of their bounds.
    ///
    /// # Errors
    /// As for [`HullPiece::new`].
    pub fn centered(vertices: Vec<Point>, triangles: Vec<[u32; 3]>) -> Result<Self, ShapeError> {
        let mut piece = Self::new(Vector::zeros(), vertices, triangles)?;
        piece.offset = Aabb::from_points(piece.vertices.iter().copied()).center().coords;
        for vertex in &mut piece.vertices {
            *vertex -= piece.offset;
        }
        Ok(piece)
    }

    /// Where the piece's own origin lies in the mesh.
    pub fn offset(&self) -> Vector {
        self.offset
    }

    /// The vertices, relative to the offset.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// The vertices in the mesh's frame.
    pub fn placed_vertices(&self) -> impl ExactSizeIterator<Item = Point> + '_ {
        self.vertices.iter().map(|vertex| vertex + self.offset)
    }

    /// Zero-based indices into [`HullPiece::vertices`].
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }
}

/// Refuses an empty list, a vertex that is not finite, and an index that is out of range.
pub fn check_mesh(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<(), ShapeError> {
    check_points(vertices)?;
    let vertex_count = vertices.len();
    for (triangle, corners) in triangles.iter().enumerate() {
        if let Some(&index) = corners.iter().find(|&&index| index as usize >= vertex_count) {
            return Err(ShapeError::IndexOutOfRange { triangle, index, vertex_count });
        }
    }
    Ok(())
}
