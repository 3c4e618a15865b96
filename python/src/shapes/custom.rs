//! Convex shapes that Python code describes.

use bolt::{CustomShape, Point, Support, Vector};
use pyo3::prelude::*;

use super::subclass;
use crate::arrays::{export, one};
use crate::errors::{type_error, value_error};
use crate::{Object, callback};

subclass! {
    /// A convex shape of your own. `support(direction)` returns its furthest point along a direction,
    /// which need not be a unit vector, and `interior_point` is any point inside it.
    ///
    /// Each query calls it many times, with the GIL, so a `Hull` of samples is far faster. It cannot be
    /// scaled or pickled.
    PyCustomShape(CustomShape) as "CustomShape"
}

#[pymethods]
impl PyCustomShape {
    #[new]
    #[pyo3(signature = (support, interior_point, *, margin=0.0))]
    fn new(
        support: &Object,
        interior_point: &Object,
        margin: f32,
    ) -> PyResult<PyClassInitializer<Self>> {
        if !support.is_callable() {
            return Err(type_error("support", "a function", support));
        }
        let inside = finite_point("interior_point", interior_point)?;
        let function = Function { support: support.clone().unbind(), inside };
        let shape = callback::guard(support.py(), || CustomShape::new(function))?;
        Ok(Self::of(shape.map_err(value_error)?.with_margin(margin)))
    }

    /// The point inside it.
    #[getter]
    fn interior_point<'py>(&self, py: Python<'py>) -> Object<'py> {
        export::vector(py, self.0.interior_point())
    }
}

struct Function {
    support: Py<PyAny>,
    inside: Point,
}

impl Support for Function {
    fn support(&self, direction: Vector) -> Point {
        Python::attach(|py| {
            let found = self.support.bind(py).call1((export::vector(py, direction),));
            found.and_then(|it| finite_point("the support point", &it)).unwrap_or_else(|error| {
                callback::fail(error);
                self.inside
            })
        })
    }

    fn interior_point(&self) -> Point {
        self.inside
    }
}

fn finite_point(name: &'static str, object: &Object) -> PyResult<Point> {
    let point: Point = one(name, object)?;
    if point.iter().all(|it| it.is_finite()) {
        return Ok(point);
    }
    Err(value_error(format!("{name} is {point:?}, but must be finite")))
}
