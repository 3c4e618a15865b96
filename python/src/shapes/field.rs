//! Distance fields.

use bolt::{DistanceField, FieldGrid};
use pyo3::prelude::*;

use super::{subclass, to_python};
use crate::arrays::read_mesh;
use crate::errors::value_error;
use crate::keywords::{exclusive, extract};
use crate::watch::Watch;
use crate::{Object, threads};

const DEFAULT_RESOLUTION: u32 = 128;

subclass! {
    /// A solid that may be concave and may move, baked from vertices (N, 3) and faces (M, 3).
    ///
    /// `resolution` counts the cells along the longest side, and is 128 unless it or `cell_size` is given.
    PyDistanceField(DistanceField) as "DistanceField"
}

#[pymethods]
impl PyDistanceField {
    #[new]
    #[pyo3(signature = (vertices, faces, *, resolution=None, cell_size=None, margin=0.0))]
    fn new(
        vertices: &Object,
        faces: &Object,
        resolution: Option<&Object>,
        cell_size: Option<f32>,
        margin: f32,
    ) -> PyResult<PyClassInitializer<Self>> {
        exclusive(["resolution", "cell_size"], [resolution.is_some(), cell_size.is_some()])?;
        let resolution =
            resolution.map_or(Ok(DEFAULT_RESOLUTION), |it| extract("resolution", it))?;
        let grid = cell_size.map_or(FieldGrid::Resolution(resolution), FieldGrid::CellSize);
        let (py, (vertices, faces)) = (vertices.py(), read_mesh(vertices, faces)?);
        let field = threads::run(py, &Watch::default(), move |_| {
            DistanceField::new(&vertices, &faces, grid).map_err(value_error)
        })?;
        Ok(Self::of(field.with_margin(margin)))
    }

    /// The width of its cells.
    #[getter]
    fn cell_size(&self) -> f32 {
        self.0.cell_size()
    }

    /// Its closed surface, whose triangles answers name as children.
    #[getter]
    fn surface<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, self.0.surface().clone().into())
    }
}
