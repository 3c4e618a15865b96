//! Takes whatever NumPy can make an array of.

use std::fmt;

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::Object;
use crate::errors::{naming, value_error};

/// Floats that are aligned and in C's order.
pub enum Numbers<'py> {
    Double(Bound<'py, PyArrayDyn<f64>>),
    Single(Bound<'py, PyArrayDyn<f32>>),
}

impl<'py> Numbers<'py> {
    /// Copies only what is not such an array already.
    pub fn new(name: &str, object: &Object<'py>) -> PyResult<Self> {
        let Ok(array) = object.cast::<PyUntypedArray>() else {
            return Self::new(name, as_array(name, object)?.as_any());
        };
        let is_plain = array.is_c_contiguous() && array.is_aligned();
        if is_plain && let Ok(array) = object.cast::<PyArrayDyn<f64>>() {
            Ok(Self::Double(array.clone()))
        } else if let Ok(array) = object.cast::<PyArrayDyn<f32>>() {
            Ok(Self::Single(if is_plain { array.clone() } else { convert(array.as_untyped())? }))
        } else {
            check_kind(name, array, b"fiu", "real numbers")?;
            Ok(Self::Double(convert(array)?))
        }
    }

    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Double(array) => array.shape(),
            Self::Single(array) => array.shape(),
        }
    }
}

/// Rows of `N` integers that are not negative, such as faces. With `N` of 1 it is a flat list.
pub fn indices<const N: usize>(name: &str, object: &Object) -> PyResult<Vec<[u32; N]>> {
    let array = as_array(name, object)?;
    // An empty list is an array of floats.
    if array.is_empty() {
        return Ok(Vec::new());
    }
    check_kind(name, &array, b"iu", "integers")?;
    let shape = array.shape();
    if if N == 1 { shape.len() > 1 } else { shape.len() != 2 || shape[1] != N } {
        let expected = if N == 1 { "(N,)".into() } else { format!("(N, {N})") };
        return Err(value_error(format!(
            "{name} has shape {}, but must be {expected}",
            Tuple(shape)
        )));
    }
    let values = convert::<i64>(&array)?.to_vec()?;
    if let Some(value) = values.iter().find(|&&value| u32::try_from(value).is_err()) {
        return Err(value_error(format!(
            "{name} holds {value}, which is not from 0 to {}",
            u32::MAX
        )));
    }
    Ok(values.as_chunks().0.iter().map(|row| row.map(|value| value as u32)).collect())
}

fn as_array<'py>(name: &str, object: &Object<'py>) -> PyResult<Bound<'py, PyUntypedArray>> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = object.py();
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((object,));
    Ok(array.map_err(|error| naming(py, name, error))?.cast_into()?)
}

fn check_kind(name: &str, array: &Bound<PyUntypedArray>, kinds: &[u8], what: &str) -> PyResult<()> {
    let dtype = array.dtype();
    if kinds.contains(&dtype.kind()) {
        return Ok(());
    }
    Err(PyTypeError::new_err(format!("{name} must hold {what}, but its dtype is {dtype}")))
}

fn convert<'py, T: Element>(
    array: &Bound<'py, PyUntypedArray>,
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    let py = array.py();
    let copy = array.call_method1(intern!(py, "astype"), (T::get_dtype(py), intern!(py, "C")))?;
    Ok(copy.cast_into()?)
}

/// Prints a shape as Python does.
pub struct Tuple<'a, T>(pub &'a [T]);

impl<T: fmt::Display> fmt::Display for Tuple<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lengths: Vec<_> = self.0.iter().map(T::to_string).collect();
        write!(f, "({}{})", lengths.join(", "), if lengths.len() == 1 { "," } else { "" })
    }
}
