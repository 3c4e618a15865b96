//! Rays, and shapes that move.

use bolt::query::{self, Sweep};
use pyo3::prelude::*;

use super::{cast_options, poses, ray_maker, rays, touch_options};
use crate::Object;
use crate::arrays::Input;
use crate::batch::Batch;
use crate::shapes::{self, is_quick};

/// Declares the functions that take rays and one shape. Each `map`s to one answer, or makes a `list`.
macro_rules! ray_queries {
    ($($(#[$doc:meta])* $name:ident: $gather:ident $(into $hits:ident)?;)*) => {$(
        $(#[$doc])*
        #[pyfunction]
        #[pyo3(signature = (
            origin, direction, pose, shape, *,
            length=None, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false
        ))]
        pub fn $name<'py>(
            origin: &Object<'py>,
            direction: &Object<'py>,
            pose: &Object<'py>,
            shape: &Object<'py>,
            length: Option<f32>,
            tolerance: f32,
            leaving_ignored: bool,
            back_faces_culled: bool,
        ) -> PyResult<Object<'py>> {
            let (py, shape, ray) = (shape.py(), shapes::shape("shape", shape)?, ray_maker(length)?);
            let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
            let batch = Batch::new(py, (rays(origin, direction)?, poses("pose", pose)?))?;
            batch.quick_if(true).$gather(|(ends, pose) $(, $hits)?| {
                query::$name(&ray(ends), pose, shape, &options $(, $hits)?)
            })
        }
    )*};
}

ray_queries! {
    /// Where a ray first touches a shape.
    ///
    /// A ray goes as far as its direction is long, unless `length` is given, which may be infinite.
    raycast: map;
    /// As `raycast`, but the hit need not be the first. That is enough for a line of sight.
    raycast_any: map;
    /// As `raycast`, but where the ray first comes out of the shape.
    ray_exit: map;
    /// As `raycast`, but a list of each crossing of a mesh or each child of a composite, near to far.
    raycast_all: list into hits;
}

/// Where A, moved by `motion`, first touches B.
#[pyfunction]
#[pyo3(signature = (
    pose_a, motion, a, pose_b, b, *, tolerance=1e-4, leaving_ignored=false, back_faces_culled=false
))]
pub fn shapecast<'py>(
    pose_a: &Object<'py>,
    motion: &Object<'py>,
    a: &Object<'py>,
    pose_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
    leaving_ignored: bool,
    back_faces_culled: bool,
) -> PyResult<Object<'py>> {
    let (py, a, b) = (a.py(), shapes::shape("a", a)?, shapes::shape("b", b)?);
    let options = cast_options(tolerance, leaving_ignored, back_faces_culled);
    let moving = (poses("pose_a", pose_a)?, Input::new("motion", motion)?);
    Batch::new(py, (moving, poses("pose_b", pose_b)?))?
        .quick_if(is_quick(a) && is_quick(b))
        .map(|((pose_a, &motion), pose_b)| query::shapecast(pose_a, motion, a, pose_b, b, &options))
}

/// The first contact of two shapes that each move in a straight line from one pose to another, and turn
/// at a steady rate. They never pass through each other.
#[pyfunction]
#[pyo3(signature = (start_a, end_a, a, start_b, end_b, b, *, tolerance=1e-4))]
pub fn time_of_impact<'py>(
    start_a: &Object<'py>,
    end_a: &Object<'py>,
    a: &Object<'py>,
    start_b: &Object<'py>,
    end_b: &Object<'py>,
    b: &Object<'py>,
    tolerance: f32,
) -> PyResult<Object<'py>> {
    let (py, a, b) = (a.py(), shapes::shape("a", a)?, shapes::shape("b", b)?);
    let options = touch_options(tolerance);
    let ends_a = (poses("start_a", start_a)?, poses("end_a", end_a)?);
    let ends_b = (poses("start_b", start_b)?, poses("end_b", end_b)?);
    Batch::new(py, (ends_a, ends_b))?.quick_if(is_quick(a) && is_quick(b)).map(|(of_a, of_b)| {
        let [sweep_a, sweep_b] = [of_a, of_b].map(|(start, end)| Sweep::new(start, end));
        query::time_of_impact(&sweep_a, a, &sweep_b, b, &options)
    })
}
