//! One answer. To make three small arrays takes longer than most queries do, so a field becomes an
//! object only when it is read.

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::field::{Cell, Field, Value};
use super::{Answer, Visitor};
use crate::Object;
use crate::arrays::export;

/// The most fields that an answer has.
const MAX_FIELDS: usize = 10;

pub fn single<'py, A: Answer>(py: Python<'py>, answer: &A) -> PyResult<Object<'py>> {
    struct Reader<'a, A, K>(&'a A, K);

    impl<A, K: FnMut(&'static str, Value)> Visitor<A> for Reader<'_, A, K> {
        #[inline(always)]
        fn field<F: Field>(&mut self, name: &'static str, get: impl Fn(&A) -> F) {
            self.1(name, Cell::value(&get(self.0)));
        }
    }

    let Some(class) = A::class(py)? else {
        let mut only = Value::Flag(false);
        A::fields(&mut Reader(answer, |_, value| only = value));
        return to_python(py, only);
    };
    let mut values = Vec::with_capacity(MAX_FIELDS);
    A::fields(&mut Reader(answer, |name, value| values.push((name, value))));
    let object = class.call0()?;
    object.cast::<Values>()?.borrow_mut().0 = values;
    Ok(object)
}

fn to_python(py: Python, value: Value) -> PyResult<Object> {
    match value {
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Float(float) => float.into_bound_py_any(py),
        Value::Index(index) => index.into_bound_py_any(py),
        Value::Vector(vector) => Ok(export::vector(py, vector)),
    }
}

/// The base of `Answer`, which holds the fields of a single one. Those of a batch are in its `__dict__`.
#[pyclass(module = "bolt3d._native", subclass)]
pub struct Values(Vec<(&'static str, Value)>);

#[pymethods]
impl Values {
    #[new]
    fn new() -> Self {
        Self(Vec::new())
    }

    fn _values<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let values = PyDict::new(py);
        self.0
            .iter()
            .try_for_each(|&(name, value)| values.set_item(name, to_python(py, value)?))?;
        Ok(values)
    }
}

/// The descriptor that reads one field of a single answer.
#[pyclass(module = "bolt3d._native", frozen)]
pub struct Getter(String);

#[pymethods]
impl Getter {
    #[new]
    fn new(name: String) -> Self {
        Self(name)
    }

    fn __get__<'py>(
        this: &Bound<'py, Self>,
        instance: &Object<'py>,
        _owner: &Object<'py>,
    ) -> PyResult<Object<'py>> {
        let Ok(values) = instance.cast::<Values>() else { return Ok(this.clone().into_any()) };
        let name = &this.get().0;
        match values.borrow().0.iter().find(|(known, _)| known == name) {
            Some(&(_, value)) => to_python(this.py(), value),
            None => Err(PyAttributeError::new_err(format!("this query's answer has no {name}"))),
        }
    }
}
