//! Bolt's errors as Python's exceptions.

use std::fmt::Display;
use std::io;

use bolt::cook::{FileError, FileErrorKind};
use bolt::hulls::ErrorKind;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::Object;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// `expected` completes the sentence "it must be".
pub fn type_error(name: &str, expected: &str, given: &Object) -> PyErr {
    let given = given.get_type().name().map_or_else(|_| "that".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {expected}, not {given}"))
}

/// The same kind of exception, with the name of the argument that caused it.
pub fn naming(py: Python, name: &str, error: PyErr) -> PyErr {
    let message = format!("{name}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<pyo3::exceptions::PyOverflowError>(py)
    {
        PyValueError::new_err(message)
    } else {
        error
    }
}

/// The `OSError` of a failure to read or write, and else a `ValueError`.
pub fn file_error(error: impl Into<FileError>) -> PyErr {
    let error = error.into();
    let kind = match error.kind() {
        FileErrorKind::Io { kind, .. } => kind,
        FileErrorKind::Hulls(cause) => match cause.kind() {
            ErrorKind::Io { kind, .. } => kind,
            _ => return value_error(error),
        },
        _ => return value_error(error),
    };
    io::Error::new(*kind, error.to_string()).into()
}
