//! Arguments that hold meshes.

use bolt::{Aabb, HullData, HullPiece, Point};
use pyo3::prelude::*;

use super::{indices, list};
use crate::Object;
use crate::errors::{naming, type_error, value_error};

/// Vertices that are finite, and faces that name only them.
pub fn read_mesh(vertices: &Object, faces: &Object) -> PyResult<(Vec<Point>, Vec<[u32; 3]>)> {
    let (vertices, faces) = (finite_points("vertices", vertices)?, indices("faces", faces)?);
    let count = vertices.len();
    if let Some(at) = faces.iter().position(|face| face.iter().any(|&it| it as usize >= count)) {
        let face = faces[at];
        return Err(value_error(format!(
            "faces[{at}] is {face:?}, but there are {count} vertices"
        )));
    }
    Ok((vertices, faces))
}

pub fn finite_points(name: &'static str, object: &Object) -> PyResult<Vec<Point>> {
    let points = list::<Point>(name, object)?;
    if let Some(at) = points.iter().position(|point| !point.iter().all(|it| it.is_finite())) {
        return Err(value_error(format!("{name}[{at}] is {:?}, but must be finite", points[at])));
    }
    Ok(points)
}

/// A list of `(vertices, faces)`.
pub fn read_hulls(hulls: &Object) -> PyResult<HullData> {
    let read = |hull: Object| {
        let [vertices, faces]: [Object; 2] =
            hull.extract().map_err(|_| type_error("it", "a (vertices, faces)", &hull))?;
        let (vertices, faces) = read_mesh(&vertices, &faces)?;
        HullPiece::centered(vertices, faces).map_err(value_error)
    };
    let pieces = each("hulls", hulls, read)?;
    if pieces.is_empty() {
        return Err(value_error("hulls is empty"));
    }
    let bounds = Aabb::from_points(pieces.iter().flat_map(HullPiece::placed_vertices));
    HullData::new(bounds.size(), pieces).map_err(value_error)
}

/// Reads each item of a list, and names the one that fails.
pub fn each<'py, T>(
    name: &str,
    list: &Object<'py>,
    read: impl Fn(Object<'py>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let items = list.try_iter().map_err(|_| type_error(name, "a list", list))?;
    let named = |at, error| naming(list.py(), &format!("{name}[{at}]"), error);
    items.enumerate().map(|(at, item)| read(item?).map_err(|error| named(at, error))).collect()
}
