//! The scene for planners.

use bolt::Shape;
use bolt::world::Scene;
use pyo3::prelude::*;

use crate::answers::Bare;
use crate::arrays::{Tuple, each, export, indices};
use crate::batch::{Batch, Groups};
use crate::errors::value_error;
use crate::query::{distance_options, poses, touch_options};
use crate::{Object, callback, pickle, shapes};

/// Shapes, and the pairs (P, 2) of their indices to check, which are all of them unless given.
///
/// A configuration is a pose for each shape, so `poses` is (..., shapes, 4, 4). The first shape of a
/// pair is A, and answers name a pair by its row in `pairs`.
#[pyclass(name = "Scene", module = "bolt3d", frozen)]
pub struct PyScene(Scene);

#[pymethods]
impl PyScene {
    #[new]
    #[pyo3(signature = (shapes, pairs=None))]
    fn new(py: Python, shapes: &Object, pairs: Option<&Object>) -> PyResult<Self> {
        let shapes = each("shapes", shapes, |it| shapes::shape("it", &it).cloned())?;
        let count = shapes.len();
        let pairs = match pairs {
            Some(pairs) => {
                indices("pairs", pairs)?.iter().map(|it| it.map(|at| at as usize)).collect()
            }
            None => (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b])).collect(),
        };
        callback::guard(py, || Self::restore((shapes, pairs)))?
    }

    /// Its shapes.
    #[getter]
    fn shapes<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        self.0.shapes().iter().map(|shape| shapes::to_python(py, shape.clone())).collect()
    }

    /// Its pairs, as (P, 2).
    #[getter]
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let pairs = self.0.pairs();
        export::array(py, &[pairs.len(), 2], pairs.iter().flatten().map(|&index| index as i64))
    }

    /// Whether each configuration collides, which it does if any pair touches or overlaps.
    #[pyo3(signature = (poses, *, tolerance=1e-4, progress=None))]
    fn overlap_any<'py>(
        &self,
        poses: &Object<'py>,
        tolerance: f32,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let options = touch_options(tolerance);
        self.batch("poses", poses, &[], progress)?.try_map(|poses| {
            Ok(Bare(self.0.overlap_any(poses, &options).map_err(value_error)?.is_some()))
        })
    }

    /// Whether each pair touches or overlaps, as (..., P).
    #[pyo3(signature = (poses, *, tolerance=1e-4, progress=None))]
    fn overlap_all<'py>(
        &self,
        poses: &Object<'py>,
        tolerance: f32,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (options, count) = (touch_options(tolerance), self.0.pairs().len());
        self.batch("poses", poses, &[], progress)?.rows(count, Bare(false), |poses, row| {
            let mut pairs = Vec::new();
            self.0.overlap_all(poses, &options, &mut pairs).map_err(value_error)?;
            pairs.iter().for_each(|&pair| row[pair] = Bare(true));
            Ok(())
        })
    }

    /// The signed distance of each configuration's nearest or deepest pair, with its points and normal.
    ///
    /// `hit` only says that a pair is within `max_distance`. A collision is a distance of 0 or less.
    #[pyo3(signature = (poses, *, tolerance=1e-4, max_distance=None, progress=None))]
    fn distance<'py>(
        &self,
        poses: &Object<'py>,
        tolerance: f32,
        max_distance: Option<f32>,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let options = distance_options(tolerance, max_distance);
        self.batch("poses", poses, &[], progress)?
            .try_map(|poses| self.0.distance(poses, &options).map_err(value_error))
    }

    /// The signed distance of each pair, with its points and normal, as (..., P).
    ///
    /// A pair that is further apart than `max_distance` is no hit, and costs little.
    #[pyo3(signature = (poses, *, tolerance=1e-4, max_distance=None, progress=None))]
    fn distances<'py>(
        &self,
        poses: &Object<'py>,
        tolerance: f32,
        max_distance: Option<f32>,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (options, count) = (distance_options(tolerance, max_distance), self.0.pairs().len());
        self.batch("poses", poses, &[], progress)?.rows(count, None, |poses, row| {
            let mut found = Vec::with_capacity(count);
            self.0.distances(poses, &options, &mut found).map_err(value_error)?;
            found.iter().for_each(|&it| row[it.pair] = Some(it));
            Ok(())
        })
    }

    /// The first contact along each path (..., waypoints, shapes, 4, 4).
    ///
    /// Between waypoints each shape moves in a straight line and turns at a steady rate. A link of an
    /// arm moves in an arc, so sample a joint path finely: a long step can invent a hit, or miss one.
    #[pyo3(signature = (path, *, tolerance=1e-4, progress=None))]
    fn time_of_impact<'py>(
        &self,
        path: &Object<'py>,
        tolerance: f32,
        progress: Option<&Object>,
    ) -> PyResult<Object<'py>> {
        let (options, count) = (touch_options(tolerance), self.0.shapes().len());
        self.batch("path", path, &["waypoints"], progress)?.try_map(|poses| {
            self.0.time_of_impact(poses.chunks(count.max(1)), &options).map_err(value_error)
        })
    }

    fn __repr__(&self) -> String {
        format!("Scene(<{} shapes>, <{} pairs>)", self.0.shapes().len(), self.0.pairs().len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "scene", &(self.0.shapes(), self.0.pairs()))
    }
}

impl PyScene {
    pub fn restore((shapes, pairs): (Vec<Shape>, Vec<[usize; 2]>)) -> PyResult<Self> {
        Scene::new(shapes, pairs).map(Self).map_err(value_error)
    }

    /// `inner` names the axes of one item that come before that of the shapes.
    fn batch<'py>(
        &self,
        name: &'static str,
        object: &Object<'py>,
        inner: &[&str],
        progress: Option<&Object>,
    ) -> PyResult<Batch<'py, Groups<'py>>> {
        let (poses, count) = (poses(name, object)?, self.0.shapes().len());
        let batch_axes = poses.axes.len().checked_sub(inner.len() + 1);
        let Some(batch_axes) = batch_axes.filter(|_| poses.axes.last() == Some(&count)) else {
            let given = Tuple(&[&poses.axes[..], &[4, 4]].concat()).to_string();
            let expected = [&["..."], inner].concat().join(", ");
            return Err(value_error(format!(
                "{name} has shape {given}, but must be ({expected}, {count}, 4, 4) for {count} shapes"
            )));
        };
        Batch::new(object.py(), Groups { poses, batch_axes })?.with_progress(progress)
    }
}
