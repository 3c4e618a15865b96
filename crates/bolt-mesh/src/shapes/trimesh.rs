//! Shapes that are a list of triangles.

use std::fmt;
use std::sync::Arc;

use bolt_bvh::internal::Grouping;
use bolt_core::{Point, Terrain, TerrainSurface, Vector};

use super::Revision;
use super::surface::{Enclosure, Geometry, Store, Surface, surface_methods};
use crate::error::{MAX_TRIANGLES, MeshError};
use crate::flaw::SkippedTriangle;
use crate::triangles::MeshScale;

/// A surface of triangles, each with two sides. Answers name a triangle by its place in the list
/// that the mesh was built from.
///
/// Clones share the triangles and their tree, whatever their scale and margin.
///
/// ```
/// use bolt::Side;
/// use bolt::prelude::*;
///
/// let corners = [[0.0, 0.0], [0.0, 4.0], [4.0, 0.0], [4.0, 4.0]].map(|[x, z]| Point::new(x, 0.0, z));
/// let floor = TriMesh::new(&corners, &[[0, 1, 2], [2, 1, 3]])?.with_attributes(&[7, 9])?;
///
/// let ray = Ray::new(Point::new(3.0, 2.0, 3.0), Vector::y() * -5.0);
/// let hit = query::raycast(&ray, &Pose::identity(), &floor, &Options::default()).unwrap();
/// assert_eq!(floor.attribute(hit.child.unwrap().index()), Some(9));
/// assert_eq!(hit.triangle.map(|on| (on.side, on.barycentric)), Some((Side::Front, [0.25, 0.25, 0.5])));
/// # Ok::<(), bolt::MeshError>(())
/// ```
#[derive(Clone)]
pub struct TriMesh {
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) attributes: Option<Arc<[u32]>>,
    mesh_scale: MeshScale,
    revision: Revision,
}

impl TriMesh {
    /// The mesh of these triangles, which may be none. Those with no area, a broken index or a
    /// corner that is not finite are left out, and listed by [`TriMesh::skipped`].
    ///
    /// # Errors
    /// If there are over 2³⁰ triangles.
    pub fn new(vertices: &[Point], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        Self::of(Geometry::new(vertices, triangles, Grouping::Morton)?)
    }

    /// The closed [surface](Terrain::surface) of Roblox terrain, with the
    /// [value of each triangle's material](bolt_core::Material::value) as its attribute. It takes
    /// under half the memory of another mesh of its size.
    ///
    /// # Errors
    /// If there are over 2³⁰ triangles.
    pub fn from_terrain(terrain: &Terrain) -> Result<Self, MeshError> {
        if terrain.triangle_count() > MAX_TRIANGLES {
            return Err(MeshError::TooManyTriangles { count: terrain.triangle_count() });
        }
        let TerrainSurface { vertices, triangles, materials, .. } = terrain.surface();
        let mesh = Self::of(Geometry::indexed(vertices, triangles)?)?;
        Ok(Self { attributes: Some(materials.iter().map(|it| it.value()).collect()), ..mesh })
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

    /// The same mesh with a tree that takes a few times as long to build, and makes queries faster.
    /// It suits a level, which is built once. No answer changes, and a saved mesh does not keep it.
    #[must_use]
    #[doc(alias("SAH", "surface area heuristic", "build quality"))]
    pub fn optimized(self) -> Self {
        if self.geometry.grouping == Grouping::SurfaceArea {
            return self;
        }
        let geometry = Geometry::new(&self.vertices(), self.indices(), Grouping::SurfaceArea);
        Self { geometry: Arc::new(geometry.expect("they made a mesh before")), ..self }
    }

    /// The mesh with a number of the caller's for each triangle, such as a material.
    ///
    /// # Errors
    /// If there is not one for each triangle that was given, skipped ones included.
    pub fn with_attributes(self, attributes: &[u32]) -> Result<Self, MeshError> {
        self.with_shared_attributes(attributes.into())
    }

    pub(crate) fn with_shared_attributes(self, attributes: Arc<[u32]>) -> Result<Self, MeshError> {
        MeshError::check_count("attributes", attributes.len(), self.triangle_count())?;
        Ok(Self { attributes: Some(attributes), revision: Revision::new(), ..self })
    }

    /// A triangle's attribute, if the mesh has attributes and that triangle.
    pub fn attribute(&self, triangle: usize) -> Option<u32> {
        self.attributes.as_ref()?.get(triangle).copied()
    }

    /// The unscaled vertices, in the order they were given. The mesh keeps only its triangles'
    /// corners, so this gathers them, and a vertex that no triangle needs is at the origin.
    pub fn vertices(&self) -> Vec<Point> {
        self.geometry.vertices()
    }

    /// The triangles as they were given, skipped ones included.
    pub fn indices(&self) -> &[[u32; 3]] {
        &self.geometry.indices
    }

    /// The triangles that were left out, in order.
    pub fn skipped(&self) -> &[SkippedTriangle] {
        self.geometry.skipped()
    }

    /// How many triangles were given, skipped ones included.
    pub fn triangle_count(&self) -> usize {
        self.surface().store.triangle_count()
    }

    /// Whether the mesh has an inside: whether its edges pair up by position, whatever their
    /// indices and winding. If every triangle is there both ways, each such pair counts as one.
    /// The first call, or the first point query, reads every triangle.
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
        self.mesh_scale =
            MeshScale::new(&geometry.bounds, self.mesh_scale.scale, self.mesh_scale.margin)?;
        (self.geometry, self.revision) = (Arc::new(geometry), Revision::new());
        Ok(())
    }

    pub(super) fn of(geometry: Geometry) -> Result<Self, MeshError> {
        let mesh_scale = MeshScale::new(&geometry.bounds, Vector::repeat(1.0), 0.0)?;
        Ok(Self {
            geometry: geometry.into(),
            attributes: None,
            mesh_scale,
            revision: Revision::new(),
        })
    }

    #[inline(always)]
    pub(crate) fn surface(&self) -> Surface<'_> {
        Surface {
            store: Store::Mesh(&self.geometry),
            mesh_scale: &self.mesh_scale,
            attributes: self.attributes.as_ref(),
            revision: self.revision,
            interior: None,
        }
    }
}

surface_methods!(TriMesh);

impl PartialEq for TriMesh {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&self.geometry, &other.geometry);
        let has_same_corners = |index| a.triangle(index) == b.triangle(index);
        (self.scale(), self.margin(), &self.attributes)
            == (other.scale(), other.margin(), &other.attributes)
            && (Arc::ptr_eq(a, b)
                || a.indices == b.indices && (0..a.indices.len()).all(has_same_corners))
    }
}

impl fmt::Debug for TriMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TriMesh")
            .field("triangles", &self.triangle_count())
            .field("skipped", &self.skipped().len())
            .field("scale", &self.scale())
            .field("margin", &self.margin())
            .finish_non_exhaustive()
    }
}
