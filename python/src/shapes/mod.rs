//! Shapes. Each kind is a subclass of one class, which holds the shape.

pub mod composite;
pub mod convex;
pub mod custom;
pub mod field;
pub mod surfaces;

use bolt::{Convex, MassProperties, Pose, Shape, Vector};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyClass, PyClassInitializer};

use crate::arrays::{Input, export, one};
use crate::errors::{type_error, value_error};
use crate::keywords::exclusive;
use crate::{Object, callback, pickle, threads};

/// The base of all shapes. A shape never changes, so it can be shared freely.
#[pyclass(name = "Shape", module = "bolt3d", subclass, frozen)]
pub struct PyShape(Shape);

#[pymethods]
impl PyShape {
    /// The radius of the sphere that sweeps the shape, in every query and bound.
    #[getter]
    fn margin(&self) -> f32 {
        self.0.margin()
    }

    /// The distance from the shape's origin to its furthest point.
    #[getter]
    fn circumradius(&self) -> f32 {
        self.0.circumradius()
    }

    /// The shape with another margin. It shares this one's geometry.
    fn with_margin<'py>(&self, py: Python<'py>, margin: f32) -> PyResult<Object<'py>> {
        to_python(py, threads::build(py, || self.0.clone().with_margin(margin))?)
    }

    /// The shape scaled about its origin by one factor, or by three. Its margin stays.
    fn scaled<'py>(&self, scale: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, scale) = (scale.py(), factors("scale", scale)?);
        to_python(py, threads::build(py, || self.0.scaled(scale))?.map_err(value_error)?)
    }

    /// The least and the greatest corner of its bounds at a pose, as (..., 2, 3).
    #[pyo3(signature = (pose=None))]
    fn bounds<'py>(&self, py: Python<'py>, pose: Option<&Object<'py>>) -> PyResult<Object<'py>> {
        let input = pose.map(|pose| Input::<Pose>::new("pose", pose)).transpose()?;
        let poses = input.as_ref().map_or(Ok(vec![Pose::identity()]), Input::to_vec)?;
        let axes = input.map_or(Vec::new(), |input| input.axes);
        let bounds: Vec<_> =
            callback::guard(py, || poses.iter().map(|pose| self.0.bounds(pose)).collect())?;
        let corners = bounds.iter().flat_map(|it| [it.min(), it.max()]);
        export::array(py, &[&axes, &[2, 3][..]].concat(), corners.flat_map(<[f32; 3]>::from))
    }

    /// Its volume, mass, center and inertia, at a density of 1 unless that or the mass is given.
    #[pyo3(signature = (*, density=None, mass=None))]
    fn mass_properties<'py>(
        &self,
        py: Python<'py>,
        density: Option<f32>,
        mass: Option<f32>,
    ) -> PyResult<Object<'py>> {
        exclusive(["density", "mass"], [density.is_some(), mass.is_some()])?;
        let unit = callback::guard(py, || self.0.mass_properties())?.ok_or_else(|| {
            value_error(
                "a TriMesh, a HeightField and a HalfSpace have no mass; a DistanceField has",
            )
        })?;
        let weighed = match mass {
            Some(mass) => unit.with_mass(mass),
            None => unit.with_density(density.unwrap_or(1.0)),
        };
        mass_to_python(py, &weighed.map_err(value_error)?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __hash__(&self) -> u32 {
        self.0.circumradius().abs().to_bits()
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let shape = &this.get().0;
        let margin = shape.margin();
        let margin = if margin > 0.0 { format!(", margin={margin:?}") } else { String::new() };
        Ok(format!("{}({}{margin})", this.get_type().name()?, summary(shape)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<pickle::Reduced<'py>> {
        pickle::reduce(py, "shape", &self.0)
    }
}

/// What a `repr` has between its brackets.
fn summary(shape: &Shape) -> String {
    let triple = |it: Vector| format!("({:?}, {:?}, {:?})", it.x, it.y, it.z);
    match shape {
        Shape::Convex(shape) => match shape {
            Convex::Sphere(it) => format!("{:?}", it.radius()),
            Convex::Cuboid(it) => triple(it.size()),
            Convex::Ellipsoid(it) => triple(it.size()),
            Convex::Wedge(it) => triple(it.size()),
            Convex::CornerWedge(it) => triple(it.size()),
            Convex::Capsule(it) => format!("radius={:?}, height={:?}", it.radius(), it.height()),
            Convex::Cylinder(it) => format!("radius={:?}, height={:?}", it.radius(), it.height()),
            Convex::Cone(it) => format!("radius={:?}, height={:?}", it.radius(), it.height()),
            Convex::Triangle(it) => it.corners().map(|corner| triple(corner.coords)).join(", "),
            Convex::Hull(it) => format!("<{} vertices>", it.vertices().len()),
            _ => "...".into(),
        },
        Shape::Composite(it) => format!("<{} children>", it.children().len()),
        Shape::DynamicComposite(it) => format!("<{} children>", it.children().len()),
        Shape::TriMesh(it) => format!("<{} triangles>", it.triangle_count()),
        Shape::HeightField(it) => format!("<{} rows, {} columns>", it.rows(), it.columns()),
        Shape::HalfSpace(it) => triple(it.normal()),
        Shape::DistanceField(it) => format!("<cells of {:?}>", it.cell_size()),
        _ => "...".into(),
    }
}

/// Declares the subclass for a kind of shape. It keeps a clone as that kind, for its own methods.
macro_rules! subclass {
    ($(#[$doc:meta])* $class:ident($kind:ident) as $name:literal) => {
        $(#[$doc])*
        #[pyclass(name = $name, module = "bolt3d", extends = $crate::shapes::PyShape, frozen)]
        pub struct $class(bolt::$kind);

        impl $class {
            pub(super) fn of(shape: bolt::$kind) -> PyClassInitializer<Self> {
                PyClassInitializer::from($crate::shapes::PyShape(shape.clone().into()))
                    .add_subclass(Self(shape))
            }
        }
    };
}

use subclass;

pub fn to_python(py: Python, shape: Shape) -> PyResult<Object> {
    use composite::*;
    use convex::*;
    use surfaces::*;

    fn new<T: PyClass>(py: Python, shape: PyClassInitializer<T>) -> PyResult<Object> {
        Ok(Bound::new(py, shape)?.into_any())
    }
    match shape {
        Shape::Convex(Convex::Sphere(it)) => new(py, PySphere::of(it)),
        Shape::Convex(Convex::Cuboid(it)) => new(py, PyCuboid::of(it)),
        Shape::Convex(Convex::Ellipsoid(it)) => new(py, PyEllipsoid::of(it)),
        Shape::Convex(Convex::Wedge(it)) => new(py, PyWedge::of(it)),
        Shape::Convex(Convex::CornerWedge(it)) => new(py, PyCornerWedge::of(it)),
        Shape::Convex(Convex::Capsule(it)) => new(py, PyCapsule::of(it)),
        Shape::Convex(Convex::Cylinder(it)) => new(py, PyCylinder::of(it)),
        Shape::Convex(Convex::Cone(it)) => new(py, PyCone::of(it)),
        Shape::Convex(Convex::Triangle(it)) => new(py, PyTriangle::of(it)),
        Shape::Convex(Convex::Hull(it)) => new(py, PyHull::of(it)),
        Shape::Convex(Convex::Custom(it)) => new(py, custom::PyCustomShape::of(it)),
        Shape::Composite(it) => new(py, PyComposite::of(it)),
        Shape::DynamicComposite(it) => new(py, PyDynamicComposite::of(it)),
        Shape::TriMesh(it) => new(py, PyTriMesh::of(it)),
        Shape::HeightField(it) => new(py, PyHeightField::of(it)),
        Shape::HalfSpace(it) => new(py, PyHalfSpace::of(it)),
        Shape::DistanceField(it) => new(py, field::PyDistanceField::of(it)),
        other => new(py, PyShape(other).into()),
    }
}

/// An argument that must be a shape.
pub fn shape<'a>(name: &str, object: &'a Object) -> PyResult<&'a Shape> {
    let shape = object.cast::<PyShape>().map_err(|_| type_error(name, "a Shape", object))?;
    Ok(&shape.get().0)
}

/// Whether any query on it takes microseconds at most.
pub fn is_quick(shape: &Shape) -> bool {
    matches!(shape, Shape::Convex(convex) if !matches!(convex, Convex::Custom(_)))
}

/// An argument that is one factor, or one for each axis.
fn factors(name: &'static str, object: &Object) -> PyResult<Vector> {
    one(name, object).map(Vector::repeat).or_else(|_| one(name, object))
}

pub fn mass_to_python<'py>(py: Python<'py>, mass: &MassProperties) -> PyResult<Object<'py>> {
    let fields = PyDict::new(py);
    fields.set_item("volume", mass.volume())?;
    fields.set_item("mass", mass.mass())?;
    fields.set_item("center", export::vector(py, mass.center()))?;
    fields.set_item("inertia", export::array(py, &[3, 3], mass.inertia().iter().copied())?)?;
    let class = py.import("bolt3d.answers")?.getattr("MassProperties")?;
    class.call((), Some(&fields))
}
