//! Worlds.

pub mod character;
mod level;
mod queries;

use std::sync::{Arc, Mutex};

use bolt::Pose;
use bolt::world::{Collider, World};
use level::{Level, layer_bits};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyIterator;

use crate::arrays::{export, indices, list, one};
use crate::errors::value_error;
use crate::query::poses;
use crate::{Object, callback, pickle, shapes, threads};

/// Many colliders, which are numbered from 0 as they are inserted.
///
/// In its queries your shape is A and the collider is B, and an answer has the `collider`. Each takes
/// a filter as keywords: `mask` for the layers to see, `exclude` for colliders to pass by, and `sensors`.
#[pyclass(name = "World", module = "bolt3d", frozen)]
pub struct PyWorld(Mutex<Arc<Level>>);

impl PyWorld {
    pub fn restore((world, next): (World, usize)) -> Self {
        Self(Mutex::new(Arc::new(Level::new(world, next))))
    }

    /// The world as it is now. An edit during a query copies it, so neither waits for the other.
    fn level(&self, py: Python) -> Arc<Level> {
        self.0.lock_py_attached(py).unwrap_or_else(|it| it.into_inner()).clone()
    }

    fn edit<T>(&self, py: Python, edit: impl FnOnce(&mut Level) -> PyResult<T>) -> PyResult<T> {
        let mut level = self.0.lock_py_attached(py).unwrap_or_else(|it| it.into_inner());
        callback::guard(py, || edit(Arc::make_mut(&mut level)))?
    }
}

#[pymethods]
impl PyWorld {
    #[new]
    fn new() -> Self {
        Self::restore((World::new(), 0))
    }

    /// Adds a collider, and returns its number. Poses (N, 4, 4) add N of one shape, and return an array.
    ///
    /// `layers` has a bit for each of the 32 that it is on. It pairs only with those in its `mask`, and
    /// two `static` colliders never pair. Queries pass through a `sensor` unless they ask for it.
    #[pyo3(signature = (pose, shape, *, layers=1, mask=0xFFFF_FFFF, r#static=false, sensor=false))]
    fn insert<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        layers: i64,
        mask: i64,
        r#static: bool,
        sensor: bool,
    ) -> PyResult<Object<'py>> {
        let (py, shape, input) = (pose.py(), shapes::shape("shape", shape)?, poses("pose", pose)?);
        let (layers, mask) = (layer_bits("layers", layers)?, layer_bits("mask", mask)?);
        let collider = |pose: &Pose| {
            let collider = Collider::new(pose, shape.clone()).with_layers(layers).with_mask(mask);
            collider.with_static(r#static).with_sensor(sensor)
        };
        if let Some(pose) = input.single() {
            return self.edit(py, |level| level.insert(collider(&pose)))?.into_bound_py_any(py);
        }
        let colliders = input.to_vec()?.iter().map(collider).collect();
        let numbers = self.edit(py, |level| threads::build(py, || level.insert_all(colliders))?)?;
        export::array(py, &input.axes, numbers.map(|number| number as i64))
    }

    /// Takes a collider out. Its number is not given out again.
    fn remove(&self, py: Python, collider: i64) -> PyResult<()> {
        self.edit(py, |level| level.remove(collider))
    }

    /// Moves a collider, or N colliders to poses (N, 4, 4).
    fn set_pose(&self, collider: &Object, pose: &Object) -> PyResult<()> {
        let (numbers, poses) = match collider.extract::<i64>() {
            Ok(number) => (vec![number], vec![one("pose", pose)?]),
            Err(_) => {
                let numbers = indices::<1>("collider", collider)?;
                (numbers.iter().map(|&[number]| number.into()).collect(), list("pose", pose)?)
            }
        };
        if numbers.len() != poses.len() {
            return Err(value_error(format!(
                "pose has {} for {} colliders",
                poses.len(),
                numbers.len()
            )));
        }
        self.edit(collider.py(), |level| {
            let handles =
                numbers.iter().map(|&it| level.handle(it)).collect::<PyResult<Vec<_>>>()?;
            let mut moves = handles.into_iter().zip(&poses);
            moves.try_for_each(|(handle, pose)| {
                level.world.set_pose(handle, pose).map_err(value_error)
            })
        })
    }

    /// Gives a collider another shape.
    fn set_shape(&self, collider: i64, shape: &Object) -> PyResult<()> {
        let (py, shape) = (shape.py(), shapes::shape("shape", shape)?.clone());
        self.edit(py, |level| {
            level.world.edit_shape(level.handle(collider)?, |old| *old = shape).map_err(value_error)
        })
    }

    /// Where a collider is.
    fn pose<'py>(&self, py: Python<'py>, collider: i64) -> PyResult<Object<'py>> {
        export::pose(py, self.level(py).get(collider)?.pose())
    }

    /// A collider's shape.
    fn shape<'py>(&self, py: Python<'py>, collider: i64) -> PyResult<Object<'py>> {
        shapes::to_python(py, self.level(py).get(collider)?.shape().clone())
    }

    /// The colliders that touch each other, as sorted rows (N, 2). It costs only what has changed.
    fn pairs<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let pairs = self.edit(py, |level| threads::build(py, || level.pairs()))?;
        export::array(py, &[pairs.len(), 2], pairs.iter().flatten().map(|&number| number as i64))
    }

    fn __len__(&self, py: Python) -> usize {
        self.level(py).world.len()
    }

    fn __contains__(&self, collider: &Object) -> bool {
        collider.extract().is_ok_and(|number| self.level(collider.py()).handle(number).is_ok())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.level(py).numbers().collect::<Vec<_>>().into_bound_py_any(py)?.try_iter()
    }

    fn __repr__(&self, py: Python) -> String {
        format!("World(<{} colliders>)", self.level(py).world.len())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        let level = self.level(py);
        pickle::reduce(py, "world", &(&level.world, level.next))
    }
}
