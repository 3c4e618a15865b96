//! Cooks one file: import, hulls, mass, and then the output.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Instant;

use bolt_import::internal::{
    InFile, Result, check_watertight, check_work, diagonal, invalid_request,
};
use bolt_import::{CookError, FileError, MassMode, Model, import};

use super::options::{CookOptions, Inertia, Mode};
use super::report::{self, CookReport};
use super::{field, prepare, weigh};
use crate::collider::{Cooked, single_hull_for};
use crate::decompose::decompose_for;
use crate::export::OutputFormat;
use crate::export::{Collider, Inertial};
use crate::fit::Demands;
use crate::write::ProtectedFiles;

/// The most memory that cooking takes for each triangle and each position of the model.
const COOKING_BYTES: [usize; 2] = [450, 200];

/// Cooks the model in `input`, and writes it in the format of `output`'s extension.
///
/// The output is written whole or not at all, and never over an input. Missing folders are made.
///
/// ```no_run
/// use bolt::cook::{CookOptions, cook_file};
///
/// let report = cook_file("mug.obj", "mug.urdf", &CookOptions::default())?;
/// println!("{} hulls, {} kg", report.hulls, report.mass.mass());
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
///
/// # Errors
/// If the options do not suit the model or the output, or a file cannot be read or written.
pub fn cook_file(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    options: &CookOptions,
) -> Result<CookReport, FileError> {
    cook_file_with_progress(input, output, options, |_| ControlFlow::Continue(()))
}

/// As [`cook_file`], with `progress` as for
/// [`decompose_with_progress`](crate::decompose_with_progress).
///
/// ```no_run
/// use std::ops::ControlFlow;
///
/// use bolt::cook::{CookOptions, cook_file_with_progress};
///
/// cook_file_with_progress("mug.obj", "mug.urdf", &CookOptions::default(), |share| {
///     eprint!("\r{:3.0}%", 100.0 * share);
///     ControlFlow::Continue(())
/// })?;
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
///
/// # Errors
/// As for [`cook_file`], and if `progress` breaks.
pub fn cook_file_with_progress(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    options: &CookOptions,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<CookReport, FileError> {
    let (input, output) = (input.as_ref(), output.as_ref());
    let format = OutputFormat::from_path(output)?;
    options.check(format)?;
    Job { input, output, format, options, others: &ProtectedFiles::default() }.run(progress)
}

/// One model on its way to one output.
pub(super) struct Job<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub format: OutputFormat,
    pub options: &'a CookOptions,
    /// The inputs of the jobs that run beside it.
    pub others: &'a ProtectedFiles,
}

impl Job<'_> {
    pub fn run(&self, progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<CookReport> {
        self.cook(progress).map_err(|error| error.in_file(self.input))
    }

    fn cook(&self, mut progress: impl FnMut(f32) -> ControlFlow<()>) -> Result<CookReport> {
        let (start, options) = (Instant::now(), self.options);
        let imported = import(self.input, &self.import_options())?;
        if imported.robot().is_some() && self.format == OutputFormat::Urdf {
            return Err(invalid_request("it is a robot, which `cook_robot` cooks with its joints"));
        }
        let inputs = ProtectedFiles::new(imported.sources());
        inputs.check(self.output)?;
        let model = imported.model()?;
        let is_field = options.mode() == Mode::Sdf;
        if options.inertia() == Some(Inertia::Model(MassMode::Exact)) && !is_field {
            check_watertight(model)?;
        }
        let cooked = hulls(model, options, self.format, &mut progress)?;
        let baked = is_field.then(|| field::bake(model, options.resolution())).transpose()?;
        let mesh;
        let collider = if let Some(cooked) = &cooked {
            Collider::Hulls(&cooked.hulls)
        } else if let Some(baked) = &baked {
            Collider::Triangles(&baked.surface)
        } else {
            mesh = prepare::tidy(model)?;
            Collider::Triangles(&mesh)
        };
        // A field has an inside whatever the model's flaws, and counts bodies that overlap once.
        let exact = Inertia::Model(MassMode::Exact);
        let (inertia, mass) = match &baked {
            Some(baked) if options.inertia().is_none_or(|it| it == exact) => {
                (exact, weigh::weighted(baked.mass, options)?)
            }
            _ => weigh::weigh(model, collider, options)?,
        };
        // Only a decomposition asks as it goes, and a job that was stopped must write nothing.
        proceed(progress(1.0))?;
        let (files, mut notes) =
            self.deliver(&imported, collider, Inertial::new(&mass), &inputs)?;
        notes.splice(..0, self.hints(&imported, model, &mass));
        notes.extend(report::notes(model, cooked.as_ref(), options));
        let (sizes, model_volume) = (collider.sizes(), model.volume());
        let hull_sizes = if cooked.is_some() { &sizes[..] } else { &[] };
        let (volume, error, error_at) = match (&cooked, &baked) {
            (Some(cooked), _) => (Some(cooked.volume), cooked.error, Some(cooked.error_at)),
            (_, Some(baked)) => (Some(baked.mass.volume()), baked.error, baked.error_at),
            _ => (model_volume, 0.0, None),
        };
        Ok(CookReport {
            sources: imported.sources().into(),
            files,
            hulls: hull_sizes.len(),
            vertices: sizes.iter().map(|[vertices, _]| vertices).sum(),
            max_hull_vertices: hull_sizes.iter().map(|&[vertices, _]| vertices).max().unwrap_or(0),
            triangles: sizes.iter().map(|[_, triangles]| triangles).sum(),
            volume,
            model_volume,
            error,
            error_at,
            diagonal: diagonal(model) as f32,
            inertia,
            mass,
            offset: imported.offset(),
            notes,
            time: start.elapsed(),
        })
    }
}

/// Fails if a progress hook said to stop.
pub(super) fn proceed(answer: ControlFlow<()>) -> Result<()> {
    answer.continue_value().ok_or_else(|| CookError::Cancelled.into())
}

/// None for a triangle mesh or a field.
pub(super) fn hulls(
    model: &Model,
    options: &CookOptions,
    format: OutputFormat,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Option<Cooked>> {
    let settings = options.hulls();
    check_work(model, options.import().limits(), COOKING_BYTES)?;
    if diagonal(model) == 0.0 {
        return Err(invalid_request("all of its vertices are one point"));
    }
    let demands = Demands { budget: settings.budget(), needs_volume: !format.is_native() };
    Ok(match options.mode() {
        Mode::Hull => Some(single_hull_for(model, demands)?),
        Mode::Decompose => Some(decompose_for(model, settings, demands, progress)?),
        Mode::TriMesh | Mode::Sdf => None,
    })
}
