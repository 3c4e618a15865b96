//! A solid of any form, as a sparse signed distance field (SDF) and the closed surface where that is zero.
//!
//! To most queries it is that surface: a mesh that has an [`Interior`]. The samples tell inside from
//! outside, answer for points, and find where two fields touch.

mod bake;
mod bricks;
mod features;
mod half_edges;
mod lattice;
mod mass;
mod solid;

use std::fmt;
use std::sync::Arc;

use bolt_bvh::internal::Grouping;
use bolt_core::internal::{DVec, is_in_range};
use bolt_core::{Aabb, Point, Pose, Vector};
pub(crate) use features::Feature;
use features::Features;
#[cfg(feature = "serde")]
pub(super) use half_edges::is_closed;
pub use lattice::FieldGrid;
use lattice::Lattice;
pub(crate) use solid::{Interior, Nearest, Solid};

use super::{Geometry, Revision, Surface, TriMesh};
use crate::error::MeshError;

/// A solid that may be concave, and that knows how deep each point is within it.
///
/// Unlike hulls it follows a thread or a bore, and unlike a [`TriMesh`] it is not hollow. Within two
/// cells of its surface, a point's distance is right to half a cell. Answers name the triangles of
/// its [`surface`](DistanceField::surface) as children.
///
/// Clones share all of their data, whatever their scale and margin.
///
/// ```
/// use bolt::prelude::*;
///
/// let ring = |at: Point| Vector::new(at.xz().coords.norm() - 1.0, at.y, 0.0).norm() - 0.25;
/// let bounds = Aabb::from_center_size(Point::origin(), Vector::new(3.0, 1.0, 3.0));
/// let ring = DistanceField::from_fn(&bounds, FieldGrid::Resolution(48), ring)?;
///
/// let (bead, here, options) = (Sphere::new(0.05)?, Pose::identity(), Options::default());
/// assert!(!query::overlap(&here, &bead, &here, &ring, &options));
/// let buried = query::contact(&Pose::translation(1.0, 0.125, 0.0), &bead, &here, &ring, &options).unwrap();
/// assert!((buried.depth - 0.175).abs() < 0.01 && buried.normal.y > 0.95);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("SDF", "signed distance field", "level set"))]
pub struct DistanceField {
    pub(super) mesh: TriMesh,
    pub(super) interior: Arc<Interior>,
    revision: Revision,
}

impl DistanceField {
    /// The solid that these triangles surround.
    ///
    /// They need not be welded, closed or wound alike. Cracks and holes are closed, bodies that
    /// overlap become one, and a triangle with a broken index or corner is left out.
    ///
    /// ```
    /// use bolt::prelude::*;
    ///
    /// let cube = bolt::tessellate(&Cuboid::new(Vector::repeat(2.0))?, 0.01)?;
    /// let field = DistanceField::new(cube.vertices(), cube.triangles(), FieldGrid::CellSize(0.1))?;
    /// let depth = query::signed_distance(Point::new(0.0, 0.75, 0.0), &Pose::identity(), &field, &Options::default());
    /// assert!((depth + 0.25).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the mesh is empty or flat, the cell size or the resolution is not positive, or baking would
    /// take over 2 GiB.
    pub fn new(
        vertices: &[Point],
        triangles: &[[u32; 3]],
        grid: FieldGrid,
    ) -> Result<Self, MeshError> {
        let (shell, cell_size) = bake::surface_of_mesh(vertices, triangles, grid)?;
        Self::within(shell.points(), &shell.triangles, cell_size)
    }

    /// The solid within `bounds` where `distance` is negative.
    ///
    /// The function is only called within the bounds, and only while baking. It need not be a true
    /// distance, since distances are measured anew from where it is zero.
    ///
    /// # Errors
    /// If the bounds have no volume, the function is NaN at a node of the grid or is negative at none,
    /// the cell size or the resolution is not positive, or baking would take over 2 GiB.
    pub fn from_fn(
        bounds: &Aabb,
        grid: FieldGrid,
        distance: impl Fn(Point) -> f32 + Sync,
    ) -> Result<Self, MeshError> {
        let (min, max) = (bounds.min(), bounds.max());
        if !(is_in_range(&min.coords) && is_in_range(&max.coords) && min < max) {
            return Err(MeshError::InvalidBounds { min: min.into(), max: max.into() });
        }
        let cell_size = grid.cell_size(bounds)?;
        let shell = bake::surface_of_function(bounds, cell_size, &distance)?;
        Self::within(shell.points(), &shell.triangles, cell_size)
    }

    /// The solid within a closed surface that faces outward.
    pub(super) fn within(
        vertices: Vec<Point>,
        triangles: &[[u32; 3]],
        cell_size: f32,
    ) -> Result<Self, MeshError> {
        let mesh = TriMesh::of(Geometry::new(&vertices, triangles, Grouping::SurfaceArea)?)?;
        let center = DVec::from(mesh.geometry.bounds.center());
        let cone = |[a, b, c]: [Point; 3]| {
            bake::area_normal([a, b, c].map(DVec::from)).dot(DVec::from(a) - center)
        };
        if mesh.triangles().map(|(_, corners)| cone(corners)).sum::<f64>() <= 0.0 {
            return Err(MeshError::EmptyField);
        }
        let bricks =
            bake::sample(&mesh.surface(), Lattice::around(&mesh.geometry.bounds, cell_size)?);
        let interior = Interior { bricks, features: Features::new(&mesh.geometry, vertices) };
        Ok(Self { mesh, interior: interior.into(), revision: Revision::new() })
    }

    /// The width of a cell, at the present scale.
    pub fn cell_size(&self) -> f32 {
        self.unscaled_cell_size() * self.scale().x.abs()
    }

    pub(super) fn unscaled_cell_size(&self) -> f32 {
        self.interior.bricks.lattice.cell as f32
    }

    /// The closed surface, with the field's scale and margin. It is what to draw.
    pub fn surface(&self) -> &TriMesh {
        &self.mesh
    }

    /// The factors on the original coordinates.
    pub fn scale(&self) -> Vector {
        self.mesh.scale()
    }

    /// Scales the original solid about the origin, without baking it again. A negative factor mirrors
    /// it. The margin does not scale.
    ///
    /// # Errors
    /// If the factors differ in size, are zero or not finite, or take a corner out of range.
    pub fn set_scale(&mut self, scale: Vector) -> Result<(), MeshError> {
        if scale.amin() < scale.amax() {
            return Err(MeshError::UnevenScale { scale: scale.into() });
        }
        self.mesh.set_scale(scale)
    }

    /// How far the surface is moved outward.
    pub fn margin(&self) -> f32 {
        self.mesh.margin()
    }

    /// Replaces the margin. A negative or NaN one counts as none.
    pub fn set_margin(&mut self, margin: f32) {
        self.mesh.set_margin(margin);
    }

    /// The field with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }

    /// Bounds of the field when it stands at `pose`: those of its own bounds, turned.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        self.mesh.bounds(pose)
    }

    /// The distance from the origin to the furthest point. It reads every triangle.
    pub fn circumradius(&self) -> f32 {
        self.mesh.circumradius()
    }

    #[inline(always)]
    pub(super) fn borrowed(&self) -> Surface<'_> {
        Surface { interior: Some(&self.interior), revision: self.revision, ..self.mesh.surface() }
    }
}

impl PartialEq for DistanceField {
    fn eq(&self, other: &Self) -> bool {
        self.unscaled_cell_size() == other.unscaled_cell_size() && self.mesh == other.mesh
    }
}

impl fmt::Debug for DistanceField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField")
            .field("cell_size", &self.cell_size())
            .field("bricks", &self.interior.bricks.fine.len())
            .field("triangles", &self.mesh.triangle_count())
            .field("scale", &self.scale())
            .field("margin", &self.margin())
            .finish_non_exhaustive()
    }
}
