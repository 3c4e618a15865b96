//! The native half of the Python package `bolt3d`. Doc comments on what Python sees are its docstrings.
//!
//! Imports run one way: from the API (`files`, `world`, `scene`, `query`, `shapes`) through `batch`
//! and `answers` to `arrays`.

#![allow(clippy::too_many_arguments, reason = "each of a function's keywords is an argument")]

mod answers;
mod arrays;
mod batch;
mod callback;
mod errors;
mod files;
mod keywords;
mod pickle;
mod query;
mod scene;
mod shapes;
mod threads;
mod watch;
mod world;

use pyo3::prelude::*;

/// Any Python object.
type Object<'py> = Bound<'py, PyAny>;

#[pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        answers::{Getter, Values},
        files::{
            cook::{check_mesh, cook, decompose, single_hull},
            load::{load_hulls, load_model, load_place, load_robot},
            page::{PyPage, view},
        },
        pickle::restore,
        query::{
            cache::PyCache,
            casts::{ray_exit, raycast, raycast_all, raycast_any, shapecast, time_of_impact},
            pairs::{contact, contacts, depenetration, distance, manifolds, overlap, patches},
            points::{closest_point, contains_point, signed_distance},
        },
        scene::PyScene,
        shapes::{
            PyShape,
            composite::{PyComposite, PyDynamicComposite},
            convex::{
                PyCapsule, PyCone, PyCornerWedge, PyCuboid, PyCylinder, PyEllipsoid, PyHull,
                PySphere, PyTriangle, PyWedge,
            },
            custom::PyCustomShape,
            field::PyDistanceField,
            surfaces::{PyHalfSpace, PyHeightField, PyTriMesh},
        },
        threads::{get_num_threads, set_num_threads},
        world::{PyWorld, character::PyCharacter},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `bolt` program, and returns its exit status.
    #[pyfunction]
    fn run_program(arguments: Vec<OsString>) -> u8 {
        bolt3d_cli::run(arguments)
    }
}
