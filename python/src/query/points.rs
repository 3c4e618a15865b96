//! Questions about points.

use bolt::{Point, Pose, Shape, query};
use pyo3::prelude::*;

use super::{distance_options, poses, touch_options};
use crate::Object;
use crate::answers::Bare;
use crate::arrays::Input;
use crate::batch::Batch;
use crate::shapes::{self, is_quick};

type Points<'py> = Batch<'py, (Input<'py, Point>, Input<'py, Pose>)>;

fn read<'a, 'py>(
    point: &Object<'py>,
    pose: &Object<'py>,
    shape: &'a Object<'py>,
) -> PyResult<(Points<'py>, &'a Shape)> {
    let (py, shape) = (shape.py(), shapes::shape("shape", shape)?);
    let batch = Batch::new(py, (Input::new("point", point)?, poses("pose", pose)?))?;
    Ok((batch.quick_if(is_quick(shape)), shape))
}

/// Whether a point is on or in a shape. A mesh has an inside only if it is closed.
#[pyfunction]
#[pyo3(signature = (point, pose, shape, *, tolerance=1e-4))]
pub fn contains_point<'py>(
    point: &Object<'py>,
    pose: &Object<'py>,
    shape: &Object<'py>,
    tolerance: f32,
) -> PyResult<Object<'py>> {
    let ((batch, shape), options) = (read(point, pose, shape)?, touch_options(tolerance));
    batch.map(|(&point, pose)| Bare(query::contains_point(point, pose, shape, &options)))
}

/// The point of a shape's surface that is nearest to a point, unless that is beyond `max_distance`.
#[pyfunction]
#[pyo3(signature = (point, pose, shape, *, tolerance=1e-4, max_distance=None))]
pub fn closest_point<'py>(
    point: &Object<'py>,
    pose: &Object<'py>,
    shape: &Object<'py>,
    tolerance: f32,
    max_distance: Option<f32>,
) -> PyResult<Object<'py>> {
    let (batch, shape) = read(point, pose, shape)?;
    let options = distance_options(tolerance, max_distance);
    batch.map(|(&point, pose)| query::closest_point(point, pose, shape, &options))
}

/// The distance from a point to a shape's surface, which is negative inside.
#[pyfunction]
#[pyo3(signature = (point, pose, shape, *, tolerance=1e-4, max_distance=None))]
pub fn signed_distance<'py>(
    point: &Object<'py>,
    pose: &Object<'py>,
    shape: &Object<'py>,
    tolerance: f32,
    max_distance: Option<f32>,
) -> PyResult<Object<'py>> {
    let (batch, shape) = read(point, pose, shape)?;
    let options = distance_options(tolerance, max_distance);
    batch.map(|(&point, pose)| Bare(query::signed_distance(point, pose, shape, &options)))
}
