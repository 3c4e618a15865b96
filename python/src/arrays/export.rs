//! Geometry as new arrays.

use bolt::{HullData, Point, Pose};
use numpy::prelude::*;
use numpy::{Element, PyArray1};
use pyo3::prelude::*;

use crate::Object;

/// Vertices and faces.
pub type Mesh<'py> = (Object<'py>, Object<'py>);

pub fn array<'py, T: Element>(
    py: Python<'py>,
    shape: &[usize],
    values: impl IntoIterator<Item = T>,
) -> PyResult<Object<'py>> {
    Ok(PyArray1::from_iter(py, values).reshape(shape)?.into_any())
}

pub fn vector(py: Python, vector: impl Into<[f32; 3]>) -> Object {
    PyArray1::from_slice(py, &vector.into()).into_any()
}

pub fn points<'py>(py: Python<'py>, points: &[Point]) -> PyResult<Object<'py>> {
    array(py, &[points.len(), 3], points.iter().flat_map(|&point| <[f32; 3]>::from(point)))
}

pub fn faces<'py>(py: Python<'py>, faces: &[[u32; 3]]) -> PyResult<Object<'py>> {
    array(py, &[faces.len(), 3], faces.iter().flatten().map(|&index| i64::from(index)))
}

pub fn hulls<'py>(py: Python<'py>, hulls: &HullData) -> PyResult<Vec<Mesh<'py>>> {
    let mesh = |hull: &bolt::HullPiece| {
        Ok((points(py, &hull.placed_vertices().collect::<Vec<_>>())?, faces(py, hull.triangles())?))
    };
    hulls.hulls().iter().map(mesh).collect()
}

pub fn pose<'py>(py: Python<'py>, pose: &Pose) -> PyResult<Object<'py>> {
    array(py, &[4, 4], matrix(pose))
}

pub fn poses<'py>(py: Python<'py>, poses: &[Pose]) -> PyResult<Object<'py>> {
    array(py, &[poses.len(), 4, 4], poses.iter().flat_map(matrix))
}

/// Row by row, and in `f64`, since callers go on to multiply poses.
fn matrix(pose: &Pose) -> impl Iterator<Item = f64> + use<> {
    let mut pose = pose.cast::<f64>();
    pose.rotation.renormalize();
    pose.to_homogeneous().transpose().data.0.into_iter().flatten()
}
