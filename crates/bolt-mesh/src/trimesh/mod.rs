//! Shapes that are a list of triangles.

mod enclosure;
mod flaw;
mod geometry;

use std::sync::Arc;

use bolt_core::{Point, Vector};
pub(crate) use enclosure::Enclosure;
pub use flaw::{SkippedTriangle, TriangleFlaw};
pub(crate) use geometry::{Geometry, MAX_TRIANGLES};

use crate::MeshError;
use crate::surface::{Fit, Store, Surface, surface_methods};

/// A surface of triangles, each with two sides. Answers name a triangle by its place in the list
/// that the mesh was built from.
///
/// Clones share the triangles and their tree, whatever their scale and margin.
///
/// ```
/// use bolt_core::{Point, Pose, Ray, Side, Vector};
/// use bolt_mesh::TriMesh;
/// use bolt_mesh::query::{self, Options};
///
/// let corners = [[0.0, 0.0], [0.0, 4.0], [4.0, 0.0], [4.0, 4.0]].map(|[x, z]| Point::new(x, 0.0, z));
/// let floor = TriMesh::new(&corners, &[[0, 1, 2], [2, 1, 3]])?.with_attributes(&[7, 9])?;
///
/// let ray = Ray::new(Point::new(3.0, 2.0, 3.0), Vector::y() * -5.0);
/// let hit = query::raycast(&ray, &Pose::identity(), &floor, &Options::default()).unwrap();
/// assert_eq!(floor.attribute(hit.child.unwrap().index()), Some(9));
/// assert_eq!(hit.triangle.map(|on| (on.side, on.barycentric)), Some((Side::Front, [0.25, 0.25, 0.5])));
/// # Ok::<(), bolt_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TriMesh {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) attributes: Option<Arc<[u32]>>,
    fit: Fit,
}

impl TriMesh {
    /// The mesh of these triangles, which may be none. Those with no area, a broken index or a
    /// corner that is not finite are left out, and listed by [`TriMesh::skipped`].
    ///
    /// # Errors
    /// If there are over 2³⁰ triangles.
    pub fn new(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        let geometry = Arc::new(Geometry::new(vertices, triangles)?);
        let fit = Fit::new(&geometry.bounds, Vector::repeat(1.0), 0.0)?;
        Ok(Self { geometry, attributes: None, fit })
    }

    /// As [`TriMesh::new`], but leaves nothing out.
    ///
    /// # Errors
    /// Also for the first triangle that would be skipped.
    pub fn strict(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        let mesh = Self::new(vertices, triangles)?;
        match mesh.skipped().first() {
            Some(&skipped) => Err(skipped.into()),
            None => Ok(mesh),
        }
    }

    /// The mesh with a number of the caller's for each triangle, such as a material.
    ///
    /// # Errors
    /// If there is not one for each triangle that was given, skipped ones included.
    pub fn with_attributes(self, attributes: &[u32]) -> Result<Self, MeshError> {
        MeshError::check_count("attributes", attributes.len(), self.triangle_count())?;
        Ok(Self { attributes: Some(attributes.into()), ..self })
    }

    /// A triangle's attribute, if the mesh has attributes and that triangle.
    pub fn attribute(&self, triangle: usize) -> Option<u32> {
        self.attributes.as_ref()?.get(triangle).copied()
    }

    /// The triangles that were left out, in order.
    pub fn skipped(&self) -> &[SkippedTriangle] {
        &self.geometry.skipped
    }

    /// How many triangles were given, skipped ones included.
    pub fn triangle_count(&self) -> usize {
        self.surface().store.triangle_count()
    }

    /// Whether the mesh has an inside: whether its edges pair up by position, whatever their
    /// indices and winding. The first call, or the first point query, reads every triangle.
    pub fn is_closed(&self) -> bool {
        self.geometry.enclosure() != Enclosure::Open
    }

    /// Moves the unscaled vertices and refits the tree. Clones keep the old positions. Which
    /// triangles are skipped is decided anew.
    ///
    /// # Errors
    /// If the number of vertices differs, or the scale takes one out of range.
    pub fn set_vertices(&mut self, vertices: &[Point]) -> Result<(), MeshError> {
        MeshError::check_count("vertices", vertices.len(), self.geometry.vertex_count)?;
        let geometry = self.geometry.moved(vertices)?;
        self.fit = Fit::new(&geometry.bounds, self.fit.scale, self.fit.margin)?;
        self.geometry = Arc::new(geometry);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn surface(&self) -> Surface<'_> {
        Surface { store: Store::Mesh(&self.geometry), fit: &self.fit }
    }
}

surface_methods!(TriMesh);
