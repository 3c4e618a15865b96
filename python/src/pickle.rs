//! Pickling, through Bolt's own saved forms, which later releases read too.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::value_error;
use crate::scene::PyScene;
use crate::world::PyWorld;
use crate::world::character::PyCharacter;
use crate::{Object, shapes, threads};

/// What `__reduce__` returns.
pub type Reduced<'py> = (Object<'py>, (&'static str, Bound<'py, PyBytes>));

pub fn reduce<'py>(
    py: Python<'py>,
    kind: &'static str,
    saved: &impl Serialize,
) -> PyResult<Reduced<'py>> {
    // Nothing else makes saving fail, and postcard drops the reason.
    let bytes = postcard::to_allocvec(saved)
        .map_err(|_| PyTypeError::new_err("a CustomShape cannot be pickled"))?;
    Ok((py.import("bolt3d._native")?.getattr("restore")?, (kind, PyBytes::new(py, &bytes))))
}

/// Loads what was pickled. Pickles name this function, so its name and arguments must stay.
#[pyfunction]
pub fn restore<'py>(py: Python<'py>, kind: &str, data: &[u8]) -> PyResult<Object<'py>> {
    match kind {
        "shape" => shapes::to_python(py, load(py, data)?),
        "scene" => PyScene::restore(load(py, data)?)?.into_bound_py_any(py),
        "world" => PyWorld::restore(load(py, data)?).into_bound_py_any(py),
        "character" => PyCharacter::restore(load(py, data)?).into_bound_py_any(py),
        _ => Err(value_error(format!("this Bolt cannot unpickle a {kind:?}"))),
    }
}

fn load<T: DeserializeOwned + Send>(py: Python, data: &[u8]) -> PyResult<T> {
    threads::build(py, || postcard::from_bytes(data))?
        .map_err(|error| value_error(format!("the pickle is damaged or too new: {error}")))
}
