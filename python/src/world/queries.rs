//! A world's queries.

use bolt::Point;
use bolt::query::Sweep;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::PyWorld;
use crate::answers::Overlap;
use crate::arrays::Input;
use crate::batch::Batch;
use crate::query::{cast_options, distance_options, poses, ray_maker, rays, touch_options};
use crate::{Object, shapes};

#[pymethods]
impl PyWorld {
    /// Where a ray first touches a collider.
    ///
    /// A ray goes as far as its direction is long, unless `length` is given, which may be infinite.
    #[pyo3(signature = (
        origin, direction, *,
        length=None, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false, **filter
    ))]
    fn raycast<'py>(
        &self,
        origin: &Object<'py>,
        direction: &Object<'py>,
        length: Option<f32>,
        tolerance: f32,
        leaving_ignored: bool,
        back_faces_culled: bool,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, ray) = (origin.py(), ray_maker(length)?);
        let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
        let view = self.level(py).view(filter)?;
        Batch::new(py, rays(origin, direction)?)?.quick_if(true).map(|ends| {
            view.world.raycast(&ray(ends), view.filter(), &options).map(|hit| view.found(hit))
        })
    }

    /// As `raycast`, but the hit need not be the first. That is enough for a line of sight.
    #[pyo3(signature = (
        origin, direction, *,
        length=None, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false, **filter
    ))]
    fn raycast_any<'py>(
        &self,
        origin: &Object<'py>,
        direction: &Object<'py>,
        length: Option<f32>,
        tolerance: f32,
        leaving_ignored: bool,
        back_faces_culled: bool,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, ray) = (origin.py(), ray_maker(length)?);
        let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
        let view = self.level(py).view(filter)?;
        Batch::new(py, rays(origin, direction)?)?.quick_if(true).map(|ends| {
            view.world.raycast_any(&ray(ends), view.filter(), &options).map(|hit| view.found(hit))
        })
    }

    /// As `raycast`, but a list of the first hit on each collider, near to far.
    #[pyo3(signature = (
        origin, direction, *,
        length=None, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false, **filter
    ))]
    fn raycast_all<'py>(
        &self,
        origin: &Object<'py>,
        direction: &Object<'py>,
        length: Option<f32>,
        tolerance: f32,
        leaving_ignored: bool,
        back_faces_culled: bool,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, ray) = (origin.py(), ray_maker(length)?);
        let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
        let view = self.level(py).view(filter)?;
        Batch::new(py, rays(origin, direction)?)?.list(|ends, found| {
            let mut hits = Vec::new();
            view.world.raycast_all(&ray(ends), view.filter(), &options, &mut hits);
            found.extend(hits.into_iter().map(|hit| view.found(hit)));
        })
    }

    /// Where a shape, moved by `motion`, first touches a collider.
    #[pyo3(signature = (
        pose, motion, shape, *, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false, **filter
    ))]
    fn shapecast<'py>(
        &self,
        pose: &Object<'py>,
        motion: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        leaving_ignored: bool,
        back_faces_culled: bool,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
        let view = self.level(py).view(filter)?;
        Batch::new(py, (poses("pose", pose)?, Input::new("motion", motion)?))?.map(
            |(pose, &motion)| {
                let hit = view.world.shapecast(pose, motion, shape, view.filter(), &options);
                hit.map(|hit| view.found(hit))
            },
        )
    }

    /// The first contact of a shape that moves and turns from one pose to another.
    #[pyo3(signature = (start, end, shape, *, tolerance=1e-4, **filter))]
    fn time_of_impact<'py>(
        &self,
        start: &Object<'py>,
        end: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (start.py(), shapes::shape("shape", shape)?);
        let (view, options) = (self.level(py).view(filter)?, touch_options(tolerance));
        Batch::new(py, (poses("start", start)?, poses("end", end)?))?.map(|(start, end)| {
            let hit =
                view.world.time_of_impact(&Sweep::new(start, end), shape, view.filter(), &options);
            hit.map(|hit| view.found(hit))
        })
    }

    /// One of the colliders that a shape touches.
    #[pyo3(signature = (pose, shape, *, tolerance=1e-4, **filter))]
    fn overlap_any<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let (view, options) = (self.level(py).view(filter)?, touch_options(tolerance));
        Batch::new(py, poses("pose", pose)?)?.map(|pose| {
            let handle = view.world.overlap_any(pose, shape, view.filter(), &options);
            handle.map(|handle| view.about(handle, Overlap))
        })
    }

    /// A list of the colliders that a shape touches.
    #[pyo3(signature = (pose, shape, *, tolerance=1e-4, **filter))]
    fn overlap_all<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let (view, options) = (self.level(py).view(filter)?, touch_options(tolerance));
        Batch::new(py, poses("pose", pose)?)?.list(|pose, found| {
            let mut handles = Vec::new();
            view.world.overlap_all(pose, shape, view.filter(), &options, &mut handles);
            found.extend(handles.into_iter().map(|handle| view.about(handle, Overlap)));
        })
    }

    /// A shape's deepest contact.
    #[pyo3(signature = (pose, shape, *, tolerance=1e-4, prediction=0.0, **filter))]
    fn contact<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        prediction: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let options = touch_options(tolerance).with_prediction(prediction);
        let view = self.level(py).view(filter)?;
        Batch::new(py, poses("pose", pose)?)?.map(|pose| {
            view.world.contact(pose, shape, view.filter(), &options).map(|hit| view.found(hit))
        })
    }

    /// The collider that is nearest to a shape, unless that is beyond `max_distance`.
    #[pyo3(signature = (pose, shape, *, tolerance=1e-4, max_distance=None, **filter))]
    fn distance<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        tolerance: f32,
        max_distance: Option<f32>,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let (view, options) =
            (self.level(py).view(filter)?, distance_options(tolerance, max_distance));
        Batch::new(py, poses("pose", pose)?)?.map(|pose| {
            view.world.distance(pose, shape, view.filter(), &options).map(|hit| view.found(hit))
        })
    }

    /// One move, no longer than `max_move`, that frees a shape from every collider.
    #[pyo3(signature = (pose, shape, max_move, *, tolerance=1e-4, **filter))]
    fn depenetration<'py>(
        &self,
        pose: &Object<'py>,
        shape: &Object<'py>,
        max_move: f32,
        tolerance: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let (py, shape) = (pose.py(), shapes::shape("shape", shape)?);
        let (view, options) = (self.level(py).view(filter)?, touch_options(tolerance));
        Batch::new(py, poses("pose", pose)?)?
            .map(|pose| view.world.depenetration(pose, shape, max_move, view.filter(), &options))
    }

    /// The first collider that holds a point.
    #[pyo3(signature = (point, *, tolerance=1e-4, **filter))]
    fn contains_point<'py>(
        &self,
        point: &Object<'py>,
        tolerance: f32,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let py = point.py();
        let (view, options) = (self.level(py).view(filter)?, touch_options(tolerance));
        Batch::new(py, Input::<Point>::new("point", point)?)?.map(|&point| {
            let handle = view.world.contains_point(point, view.filter(), &options);
            handle.map(|handle| view.about(handle, Overlap))
        })
    }

    /// The nearest point of any collider's surface, unless that is beyond `max_distance`.
    #[pyo3(signature = (point, *, tolerance=1e-4, max_distance=None, **filter))]
    fn closest_point<'py>(
        &self,
        point: &Object<'py>,
        tolerance: f32,
        max_distance: Option<f32>,
        filter: Option<&Bound<PyDict>>,
    ) -> PyResult<Object<'py>> {
        let py = point.py();
        let (view, options) =
            (self.level(py).view(filter)?, distance_options(tolerance, max_distance));
        Batch::new(py, Input::<Point>::new("point", point)?)?.map(|&point| {
            view.world.closest_point(point, view.filter(), &options).map(|hit| view.found(hit))
        })
    }
}
