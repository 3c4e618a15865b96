//! Questions about two shapes that stand still.

use bolt::{Pose, Shape, query};
use pyo3::prelude::*;

use super::cache::{self, PyCache};
use super::{distance_options, poses, touch_options};
use crate::Object;
use crate::answers::{Bare, ContactPoint};
use crate::arrays::Input;
use crate::batch::Batch;
use crate::shapes::{is_quick, shape};

type PosePairs<'py> = Batch<'py, (Input<'py, Pose>, Input<'py, Pose>)>;

fn read<'a, 'py>(
    pose_a: &Object<'py>,
    a: &'a Object<'py>,
    pose_b: &Object<'py>,
    b: &'a Object<'py>,
) -> PyResult<(PosePairs<'py>, &'a Shape, &'a Shape)> {
    let (py, a, b) = (a.py(), shape("a", a)?, shape("b", b)?);
    let batch = Batch::new(py, (poses("pose_a", pose_a)?, poses("pose_b", pose_b)?))?;
    Ok((batch.quick_if(is_quick(a) && is_quick(b)), a, b))
}

/// Whether two shapes touch or overlap.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, *, tolerance=1e-4, cache=None))]
pub fn overlap<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    cache: Option<&PyCache>,
) -> PyResult<Object<'py>> {
    let ((batch, a, b), options) = (read(pose_a, a, pose_b, b)?, touch_options(tolerance));
    cache::check(cache, batch.is_single())?;
    batch.map(|(pose_a, pose_b)| match cache {
        None => Bare(query::overlap(pose_a, a, pose_b, b, &options)),
        Some(cache) => cache.with(&options, |options, cache| {
            Bare(query::overlap_cached(pose_a, a, pose_b, b, options, cache))
        }),
    })
}

/// How far apart two shapes are, and their closest points. It is 0 if they touch, and infinite beyond
/// `max_distance`.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, *, tolerance=1e-4, max_distance=None))]
pub fn distance<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    max_distance: Option<f32>,
) -> PyResult<Object<'py>> {
    let (batch, a, b) = read(pose_a, a, pose_b, b)?;
    let options = distance_options(tolerance, max_distance);
    batch.map(|(pose_a, pose_b)| query::distance(pose_a, a, pose_b, b, &options))
}

/// The least move that parts two shapes, or their deepest pair of children. A gap of up to
/// `prediction` is a negative depth.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, *, tolerance=1e-4, prediction=0.0))]
pub fn contact<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    prediction: f32,
) -> PyResult<Object<'py>> {
    let (batch, a, b) = read(pose_a, a, pose_b, b)?;
    let options = touch_options(tolerance).with_prediction(prediction);
    batch.map(|(pose_a, pose_b)| query::contact(pose_a, a, pose_b, b, &options))
}

/// A list of the `contact` of every pair of children that has one.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, *, tolerance=1e-4, prediction=0.0))]
pub fn contacts<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    prediction: f32,
) -> PyResult<Object<'py>> {
    let (batch, a, b) = read(pose_a, a, pose_b, b)?;
    let options = touch_options(tolerance).with_prediction(prediction);
    batch.list(|(pose_a, pose_b), found| query::contacts(pose_a, a, pose_b, b, &options, found))
}

/// A list of the points where two shapes rest: a group of up to four for each pair of children.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, *, tolerance=1e-4, prediction=0.0, cache=None))]
pub fn manifolds<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    prediction: f32,
    cache: Option<&PyCache>,
) -> PyResult<Object<'py>> {
    let (batch, a, b) = read(pose_a, a, pose_b, b)?;
    cache::check(cache, batch.is_single())?;
    let options = touch_options(tolerance).with_prediction(prediction);
    batch.list(|(pose_a, pose_b), points| {
        let mut found = Vec::new();
        match cache {
            None => query::manifolds(pose_a, a, pose_b, b, &options, &mut found),
            Some(cache) => cache.with(&options, |options, cache| {
                query::manifolds_cached(pose_a, a, pose_b, b, options, cache, &mut found);
            }),
        }
        points.extend(found.iter().enumerate().flat_map(ContactPoint::of_manifold));
    })
}

/// A list of the points that a solver needs: the manifolds, merged into a group of up to four for each
/// normal. With `materials_apart`, triangles of different attributes are not merged.
#[pyfunction]
#[pyo3(signature = (
    pose_a, a, pose_b, b, *, tolerance=1e-4, prediction=0.0, materials_apart=false, cache=None
))]
pub fn patches<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    prediction: f32,
    materials_apart: bool,
    cache: Option<&PyCache>,
) -> PyResult<Object<'py>> {
    let (batch, a, b) = read(pose_a, a, pose_b, b)?;
    cache::check(cache, batch.is_single())?;
    let options =
        touch_options(tolerance).with_prediction(prediction).with_materials_apart(materials_apart);
    batch.list(|(pose_a, pose_b), points| {
        let mut found = Vec::new();
        match cache {
            None => query::patches(pose_a, a, pose_b, b, &options, &mut found),
            Some(cache) => cache.with(&options, |options, cache| {
                query::patches_cached(pose_a, a, pose_b, b, options, cache, &mut found);
            }),
        }
        points.extend(found.iter().enumerate().flat_map(ContactPoint::of_patch));
    })
}

/// One move of A, no longer than `max_move`, that frees it from all of B.
#[pyfunction]
#[pyo3(signature = (pose_a, a, pose_b, b, max_move, *, tolerance=1e-4))]
pub fn depenetration<'py>(
    pose_a: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    max_move: f32,
    tolerance: f32,
) -> PyResult<Object<'py>> {
    let ((batch, a, b), options) = (read(pose_a, a, pose_b, b)?, touch_options(tolerance));
    batch.map(|(pose_a, pose_b)| query::depenetration(pose_a, a, pose_b, b, max_move, &options))
}
