//! Convex shapes.

use bolt::{Hull, Sphere, Triangle};
use pyo3::prelude::*;

use super::subclass;
use crate::Object;
use crate::arrays::{export, list, one};
use crate::errors::value_error;

subclass! {
    /// A ball. A radius of zero makes a point.
    PySphere(Sphere) as "Sphere"
}

#[pymethods]
impl PySphere {
    #[new]
    #[pyo3(signature = (radius, *, margin=0.0))]
    fn new(radius: f32, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        Ok(Self::of(Sphere::new(radius).map_err(value_error)?.with_margin(margin)))
    }

    /// Its radius, without the margin.
    #[getter]
    fn radius(&self) -> f32 {
        self.0.radius()
    }
}

macro_rules! sized {
    ($($(#[$doc:meta])* $class:ident($kind:ident) as $name:literal)*) => {$(
        subclass!($(#[$doc])* $class($kind) as $name);

        #[pymethods]
        impl $class {
            #[new]
            #[pyo3(signature = (size, *, margin=0.0))]
            fn new(size: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
                let shape = bolt::$kind::new(one("size", size)?).map_err(value_error)?;
                Ok(Self::of(shape.with_margin(margin)))
            }

            /// Its full extents, without the margin.
            #[getter]
            fn size<'py>(&self, py: Python<'py>) -> Object<'py> {
                export::vector(py, self.0.size())
            }
        }
    )*};
}

sized! {
    /// A box of these full extents.
    PyCuboid(Cuboid) as "Cuboid"
    /// An ellipsoid of these full extents.
    PyEllipsoid(Ellipsoid) as "Ellipsoid"
    /// Half of a box of these full extents: a ramp that rises toward +Z.
    PyWedge(Wedge) as "Wedge"
    /// A pyramid whose apex is the corner (+X, +Y, -Z) of a box of these full extents.
    PyCornerWedge(CornerWedge) as "CornerWedge"
}

macro_rules! axial {
    ($($(#[$doc:meta])* $class:ident($kind:ident) as $name:literal)*) => {$(
        subclass!($(#[$doc])* $class($kind) as $name);

        #[pymethods]
        impl $class {
            #[new]
            #[pyo3(signature = (radius, height, *, margin=0.0))]
            fn new(radius: f32, height: f32, margin: f32) -> PyResult<PyClassInitializer<Self>> {
                let shape = bolt::$kind::new(radius, height).map_err(value_error)?;
                Ok(Self::of(shape.with_margin(margin)))
            }

            /// Its radius, without the margin.
            #[getter]
            fn radius(&self) -> f32 {
                self.0.radius()
            }

            /// The length of its axis.
            #[getter]
            fn height(&self) -> f32 {
                self.0.height()
            }
        }
    )*};
}

axial! {
    /// A capsule along X. Its height runs between the centers of its caps.
    PyCapsule(Capsule) as "Capsule"
    /// A cylinder along X.
    PyCylinder(Cylinder) as "Cylinder"
    /// A cone along X, with its apex at `+height / 2`.
    PyCone(Cone) as "Cone"
}

subclass! {
    /// A triangle with two sides. It may have no area.
    PyTriangle(Triangle) as "Triangle"
}

#[pymethods]
impl PyTriangle {
    #[new]
    #[pyo3(signature = (a, b, c, *, margin=0.0))]
    fn new(a: &Object, b: &Object, c: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        let shape = Triangle::new(one("a", a)?, one("b", b)?, one("c", c)?).map_err(value_error)?;
        Ok(Self::of(shape.with_margin(margin)))
    }

    /// Its corners, as (3, 3).
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        export::points(py, &self.0.corners())
    }
}

subclass! {
    /// The convex hull of any points (N, 3): repeated, interior, in a plane or on a line.
    PyHull(Hull) as "Hull"
}

#[pymethods]
impl PyHull {
    #[new]
    #[pyo3(signature = (points, *, margin=0.0))]
    fn new(points: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        let (py, points) = (points.py(), list("points", points)?);
        let shape = py.detach(|| Hull::new(&points)).map_err(value_error)?;
        Ok(Self::of(shape.with_margin(margin)))
    }

    /// Its corners, as (N, 3).
    #[getter]
    fn vertices<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        export::points(py, &self.0.vertices().collect::<Vec<_>>())
    }

    /// Its triangles, which face outward, as (M, 3) indices into `vertices`.
    #[getter]
    fn faces<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let mut faces = self.0.polytope().triangles().to_vec();
        if self.0.scale().product() < 0.0 {
            faces.iter_mut().for_each(|face| face.reverse());
        }
        export::faces(py, &faces)
    }
}
