//! Triangle meshes, height fields and half-spaces.

use bolt::{HalfSpace, HeightField, MeshError, TriMesh, Vector};
use pyo3::prelude::*;

use super::{factors, subclass};
use crate::arrays::{Input, export, finite_points, indices, one, read_mesh};
use crate::errors::value_error;
use crate::{Object, threads};

subclass! {
    /// Triangles with two sides, from vertices (N, 3) and faces (M, 3). Answers name a face by its index.
    ///
    /// To other shapes it is a surface, so a ball that lies wholly within it does not overlap it.
    /// `optimized` takes longer to build, and makes rays and casts faster. `attributes` gives each face
    /// an integer, such as a material.
    PyTriMesh(TriMesh) as "TriMesh"
}

#[pymethods]
impl PyTriMesh {
    #[new]
    #[pyo3(signature = (vertices, faces, *, margin=0.0, optimized=true, attributes=None))]
    fn new(
        vertices: &Object,
        faces: &Object,
        margin: f32,
        optimized: bool,
        attributes: Option<&Object>,
    ) -> PyResult<PyClassInitializer<Self>> {
        let py = vertices.py();
        let (vertices, faces) = read_mesh(vertices, faces)?;
        let attributes = attributes.map(|it| indices::<1>("attributes", it)).transpose()?;
        let build = || {
            let mesh = TriMesh::new(&vertices, &faces)?.with_margin(margin);
            let mesh = if optimized { mesh.optimized() } else { mesh };
            match attributes {
                Some(attributes) => mesh.with_attributes(attributes.as_flattened()),
                None => Ok(mesh),
            }
        };
        Ok(Self::of(threads::build(py, build)?.map_err(value_error)?))
    }

    /// The mesh with its vertices moved, which is quicker than a new one. Its scale still applies.
    fn with_vertices<'py>(&self, vertices: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let (py, vertices, mut mesh) =
            (vertices.py(), finite_points("vertices", vertices)?, self.0.clone());
        threads::build(py, || mesh.set_vertices(&vertices))?.map_err(value_error)?;
        Bound::new(py, Self::of(mesh))
    }

    /// Its vertices at its present scale, as (N, 3).
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut vertices = self.0.vertices();
        vertices.iter_mut().for_each(|vertex| vertex.coords.component_mul_assign(&self.0.scale()));
        export::points(py, &vertices)
    }

    /// Its faces as they were given, as (M, 3).
    #[getter]
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        export::faces(py, self.0.indices())
    }

    /// Whether its edges pair up, so that points can be inside it.
    #[getter]
    fn is_closed(&self, py: Python) -> PyResult<bool> {
        threads::build(py, || self.0.is_closed())
    }
}

subclass! {
    /// A surface over a grid of heights (rows, columns), with Y up.
    ///
    /// A sample lies at `(column, height, row)` times `scale`. `holes` lists the `(row, column)` of each
    /// open cell, as `numpy.argwhere` does.
    PyHeightField(HeightField) as "HeightField"
}

#[pymethods]
impl PyHeightField {
    #[new]
    #[pyo3(signature = (heights, *, scale=None, holes=None, margin=0.0))]
    fn new(
        heights: &Object,
        scale: Option<&Object>,
        holes: Option<&Object>,
        margin: f32,
    ) -> PyResult<PyClassInitializer<Self>> {
        let grid = Input::<f32>::with_axes("heights", heights, &["rows", "columns"])?;
        let (rows, columns, samples) = (grid.axes[0], grid.axes[1], grid.to_vec()?);
        let scale = scale.map_or(Ok(Vector::repeat(1.0)), |scale| factors("scale", scale))?;
        let holes = holes.map_or(Ok(Vec::new()), |holes| indices("holes", holes))?;
        let build = || -> Result<_, MeshError> {
            let mut field = HeightField::new(columns, rows, &samples)?.with_margin(margin);
            field.set_scale(scale)?;
            for [row, column] in holes {
                field.set_hole(column as usize, row as usize, true)?;
            }
            Ok(field)
        };
        Ok(Self::of(threads::build(heights.py(), build)?.map_err(value_error)?))
    }

    /// Its heights before scaling, as (rows, columns).
    #[getter]
    fn heights<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        export::array(py, &[self.0.rows(), self.0.columns()], self.0.heights().iter().copied())
    }

    /// Its factor along each axis.
    #[getter]
    fn scale<'py>(&self, py: Python<'py>) -> Object<'py> {
        export::vector(py, self.0.scale())
    }
}

subclass! {
    /// The solid behind a plane through its origin. The normal points out of it.
    PyHalfSpace(HalfSpace) as "HalfSpace"
}

#[pymethods]
impl PyHalfSpace {
    #[new]
    #[pyo3(signature = (normal, *, margin=0.0))]
    fn new(normal: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        let shape = HalfSpace::new(one("normal", normal)?).map_err(value_error)?;
        Ok(Self::of(shape.with_margin(margin)))
    }

    /// Its unit normal.
    #[getter]
    fn normal<'py>(&self, py: Python<'py>) -> Object<'py> {
        export::vector(py, self.0.normal())
    }
}
