//! Hulls from arrays, and assets from files.

use std::path::PathBuf;

use bolt::cook::{
    Cooked, InputFormat, OutputFormat, cook_file_with_progress, cook_robot, decompose_with_progress,
};
use pyo3::prelude::*;

use super::{Fields, fields, options, read_model};
use crate::arrays::export;
use crate::errors::{file_error, value_error};
use crate::keywords::Keywords;
use crate::shapes::mass_to_python;
use crate::watch::Watch;
use crate::{Object, threads};

#[pyfunction]
pub fn decompose<'py>(
    vertices: &Object,
    faces: &Object,
    options: &Fields<'py>,
    progress: &Object,
) -> PyResult<Fields<'py>> {
    let (py, model) = (options.py(), read_model(vertices, faces)?);
    let options = Keywords::read(Some(options), options::hulls)?;
    let cooked = threads::run(py, &Watch::new(Some(progress))?, move |job| {
        decompose_with_progress(&model, &options, |share| job.report(share)).map_err(value_error)
    })?;
    cooked_fields(py, cooked)
}

#[pyfunction]
pub fn single_hull<'py>(
    vertices: &Object,
    faces: &Object,
    options: &Fields<'py>,
) -> PyResult<Fields<'py>> {
    let (py, model) = (options.py(), read_model(vertices, faces)?);
    let budget = Keywords::read(Some(options), options::budget)?;
    let cooked = threads::run(py, &Watch::default(), move |_| {
        bolt::cook::single_hull(&model, budget).map_err(value_error)
    })?;
    cooked_fields(py, cooked)
}

fn cooked_fields(py: Python, cooked: Cooked) -> PyResult<Fields> {
    fields!(py,
        hulls: export::hulls(py, &cooked.hulls)?,
        error: cooked.error,
        error_at: export::vector(py, cooked.error_at),
        volume: cooked.volume,
        notes: cooked.notes,
    )
}

#[pyfunction]
pub fn cook<'py>(
    input: PathBuf,
    output: PathBuf,
    options: &Fields<'py>,
    progress: &Object,
) -> PyResult<Fields<'py>> {
    let (py, watch) = (options.py(), Watch::new(Some(progress))?);
    let format = OutputFormat::from_path(&output).map_err(file_error)?;
    let options = Keywords::read(Some(options), |it| options::cooking(it, format))?;
    if format == OutputFormat::Urdf && InputFormat::from_path(&input) == Some(InputFormat::Urdf) {
        if !options.has_visual() {
            return Err(value_error("a robot keeps its visuals, so visual=False is for models"));
        }
        let report = threads::run(py, &watch, move |job| {
            cook_robot(input, output, &options, |share| job.report(share)).map_err(file_error)
        })?;
        return fields!(py,
            files: report.files,
            hulls: report.meshes.iter().map(|mesh| mesh.hulls).sum::<usize>(),
            error: report.meshes.iter().map(|mesh| mesh.error).fold(0.0, f32::max),
            mass_properties: py.None(),
            notes: report.notes,
        );
    }
    let report = threads::run(py, &watch, move |job| {
        cook_file_with_progress(input, output, &options, |share| job.report(share))
            .map_err(file_error)
    })?;
    fields!(py,
        files: report.files,
        hulls: report.hulls,
        error: report.error,
        mass_properties: mass_to_python(py, &report.mass)?,
        notes: report.notes,
    )
}

/// The arrays of a model, as Bolt takes them.
#[pyfunction]
pub fn check_mesh<'py>(vertices: &Object<'py>, faces: &Object) -> PyResult<export::Mesh<'py>> {
    let (py, model) = (vertices.py(), read_model(vertices, faces)?);
    Ok((export::points(py, model.positions())?, export::faces(py, model.triangles())?))
}
