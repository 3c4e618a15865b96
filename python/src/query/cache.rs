//! Warm starts.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bolt::query::{Cache, Options};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::errors::value_error;
use crate::threads::lock;

/// What one pair of shapes remembers from call to call, as the `cache` of `overlap`, `manifolds` or `patches`.
///
/// It changes no answer, unless you let the pair keep its points until it has moved by
/// `reuse_distance` or turned by `reuse_angle`.
#[pyclass(name = "Cache", module = "bolt3d", frozen)]
pub struct PyCache {
    cache: Mutex<Cache>,
    reuse_distance: f32,
    reuse_angle: f32,
}

#[pymethods]
impl PyCache {
    #[new]
    #[pyo3(signature = (*, reuse_distance=0.0, reuse_angle=0.0))]
    fn new(reuse_distance: f32, reuse_angle: f32) -> Self {
        Self { cache: Mutex::default(), reuse_distance, reuse_angle }
    }

    fn __repr__(&self) -> String {
        format!(
            "Cache(reuse_distance={:?}, reuse_angle={:?})",
            self.reuse_distance, self.reuse_angle
        )
    }

    /// What it remembers only saves time, so a copy starts afresh.
    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> (Bound<'py, PyTuple>, BTreeMap<&'static str, f32>) {
        (
            PyTuple::empty(py),
            [("reuse_distance", self.reuse_distance), ("reuse_angle", self.reuse_angle)].into(),
        )
    }
}

impl PyCache {
    pub fn with<T>(&self, options: &Options, query: impl FnOnce(&Options, &mut Cache) -> T) -> T {
        query(&options.with_reuse(self.reuse_distance, self.reuse_angle), &mut lock(&self.cache))
    }
}

pub fn check(cache: Option<&PyCache>, is_single: bool) -> PyResult<()> {
    if cache.is_some() && !is_single {
        return Err(value_error("cache is for one pair of poses, and not for a batch"));
    }
    Ok(())
}
