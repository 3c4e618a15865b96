//! Models, robots and places, and cooking them. `bolt3d/files.py` has the functions that users call.

pub mod cook;
pub mod load;
mod options;
pub mod page;

use bolt::cook::Model;
use pyo3::prelude::*;

use crate::Object;
use crate::arrays::read_mesh;
use crate::errors::value_error;

/// The fields of one of the classes in `bolt3d/files.py`.
type Fields<'py> = Bound<'py, pyo3::types::PyDict>;

macro_rules! fields {
    ($py:expr, $($name:ident: $value:expr),* $(,)?) => {{
        let fields = pyo3::types::PyDict::new($py);
        $(fields.set_item(stringify!($name), $value)?;)*
        Ok(fields)
    }};
}

use fields;

fn read_model(vertices: &Object, faces: &Object) -> PyResult<Model> {
    let (vertices, faces) = read_mesh(vertices, faces)?;
    Model::new(vertices, faces).map_err(value_error)
}
