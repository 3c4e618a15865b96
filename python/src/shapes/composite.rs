//! Shapes that are lists of convex children.

use bolt::{Child, Composite, Convex, DynamicComposite, Pose, Shape, Sphere};
use pyo3::prelude::*;

use super::{shape, subclass, to_python};
use crate::arrays::{Input, each, export, finite_points, list, one, read_hulls};
use crate::errors::{type_error, value_error};
use crate::{Object, threads};

subclass! {
    /// Convex children as one shape, from a list of `(pose, shape)`. Answers name a child by its index.
    PyComposite(Composite) as "Composite"
}

#[pymethods]
impl PyComposite {
    #[new]
    #[pyo3(signature = (children, *, margin=0.0))]
    fn new(children: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        let (py, children) = (children.py(), read_children(children)?);
        let build = || Composite::new(children).map(|shape| shape.with_margin(margin));
        Ok(Self::of(threads::build(py, build)?.map_err(value_error)?))
    }

    /// The shape of cooked hulls, which are a list of `(vertices, faces)`.
    #[staticmethod]
    #[pyo3(signature = (hulls, *, margin=0.0))]
    fn from_hulls<'py>(hulls: &Object<'py>, margin: f32) -> PyResult<Bound<'py, Self>> {
        let (py, hulls) = (hulls.py(), read_hulls(hulls)?);
        let build = || Composite::from_hulls(&hulls, hulls.size()).map(|it| it.with_margin(margin));
        Bound::new(py, Self::of(threads::build(py, build)?.map_err(value_error)?))
    }

    /// A point cloud as an obstacle: a ball about each of the points (N, 3), of one radius or of N.
    #[staticmethod]
    fn from_points<'py>(points: &Object<'py>, radius: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let (py, points) = (points.py(), finite_points("points", points)?);
        let radii = Input::<f32>::new("radius", radius)?;
        if !radii.axes.is_empty() && radii.axes != [points.len()] {
            return Err(value_error(format!("radius must be one number, or {}", points.len())));
        }
        let radii = radii.source(&[points.len()])?.read(0..points.len())?;
        let ball =
            |(&point, radius)| Ok((Pose::from(point), Sphere::new(radius).map_err(value_error)?));
        let balls = points.iter().zip(radii).map(ball).collect::<PyResult<Vec<_>>>()?;
        Bound::new(
            py,
            Self::of(threads::build(py, || Composite::new(balls))?.map_err(value_error)?),
        )
    }

    /// A list of `(pose, shape)`, at the composite's scale and with its margin.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
        export_children(py, self.0.children())
    }
}

subclass! {
    /// A composite whose children are cheap to move, as for a rig, from a list of `(pose, shape)`.
    PyDynamicComposite(DynamicComposite) as "DynamicComposite"
}

#[pymethods]
impl PyDynamicComposite {
    #[new]
    #[pyo3(signature = (children, *, margin=0.0))]
    fn new(children: &Object, margin: f32) -> PyResult<PyClassInitializer<Self>> {
        let (py, children) = (children.py(), read_children(children)?);
        let build = || DynamicComposite::new(children).map(|shape| shape.with_margin(margin));
        Ok(Self::of(threads::build(py, build)?.map_err(value_error)?))
    }

    /// The shape with its children at these poses (N, 4, 4).
    fn with_poses<'py>(&self, poses: &Object<'py>) -> PyResult<Bound<'py, Self>> {
        let (py, poses, count) = (poses.py(), list("poses", poses)?, self.0.children().len());
        if poses.len() != count {
            return Err(value_error(format!("poses has {} for {count} children", poses.len())));
        }
        let mut shape = self.0.clone();
        let edit =
            || poses.iter().enumerate().try_for_each(|(at, it)| shape.set_child_pose(at, it));
        threads::build(py, edit)?.map_err(value_error)?;
        Bound::new(py, Self::of(shape))
    }

    /// A list of `(pose, shape)`, with the composite's margin.
    #[getter]
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
        export_children(py, self.0.children())
    }
}

fn read_children(children: &Object) -> PyResult<Vec<(Pose, Convex)>> {
    let read = |child: Object| {
        let [pose, given]: [Object; 2] =
            child.extract().map_err(|_| type_error("it", "a (pose, shape)", &child))?;
        match shape("its shape", &given)? {
            Shape::Convex(shape) => Ok((one("its pose", &pose)?, shape.clone())),
            _ => Err(type_error("its shape", "convex", &given)),
        }
    };
    each("children", children, read)
}

fn export_children<'py>(
    py: Python<'py>,
    children: &[Child],
) -> PyResult<Vec<(Object<'py>, Object<'py>)>> {
    let export = |child: &Child| {
        Ok((export::pose(py, child.pose())?, to_python(py, child.shape().clone().into())?))
    };
    children.iter().map(export).collect()
}
