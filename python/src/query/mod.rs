//! The functions of `bolt::query`.

pub mod cache;
pub mod casts;
pub mod pairs;
pub mod points;

use bolt::query::Options;
use bolt::{Point, Pose, Ray, Vector};
use pyo3::prelude::*;

use crate::Object;
use crate::arrays::Input;
use crate::errors::value_error;

pub fn poses<'py>(name: &'static str, object: &Object<'py>) -> PyResult<Input<'py, Pose>> {
    Input::new(name, object)
}

pub type Rays<'py> = (Input<'py, Point>, Input<'py, Vector>);

pub fn rays<'py>(origin: &Object<'py>, direction: &Object<'py>) -> PyResult<Rays<'py>> {
    Ok((Input::new("origin", origin)?, Input::new("direction", direction)?))
}

/// Makes rays of this length, or as long as their directions.
pub fn ray_maker(length: Option<f32>) -> PyResult<impl Fn((&Point, &Vector)) -> Ray + Sync> {
    if let Some(length) = length.filter(|length| length.is_nan() || *length < 0.0) {
        return Err(value_error(format!("length is {length}, but must not be negative")));
    }
    Ok(move |(&origin, &direction): (&Point, &Vector)| match length {
        Some(length) => Ray::along(origin, direction, length),
        None => Ray::new(origin, direction),
    })
}

pub fn touch_options(tolerance: f32) -> Options {
    Options::new().with_tolerance(tolerance)
}

pub fn distance_options(tolerance: f32, max_distance: Option<f32>) -> Options {
    touch_options(tolerance).with_max_distance(max_distance.unwrap_or(f32::INFINITY))
}

pub fn cast_options(tolerance: f32, leaving_ignored: bool, back_faces_culled: bool) -> Options {
    touch_options(tolerance)
        .with_leaving_ignored(leaving_ignored)
        .with_back_faces_culled(back_faces_culled)
}
