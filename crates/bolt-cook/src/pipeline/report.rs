//! What cooking a file gave.

use std::path::PathBuf;
use std::time::Duration;

use bolt_core::MassProperties;
use bolt_import::internal::diagonal;
use bolt_import::{Axis, Imported, InputFormat, Model};

use super::options::{CookOptions, Inertia, Mode};
use crate::collider::Cooked;
use crate::export::OutputFormat;

/// An object whose diagonal is more meters than this was more likely drawn in millimeters.
const LARGEST_LIKELY_BODY: f64 = 20.0;

/// The error is found by a search, so that only a clear miss of the tolerance is worth a note.
const CLEAR_MISS: f64 = 1.5;

/// What cooking a file gave. Lengths are in the output's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CookReport {
    /// The files that were read: the model, and then its buffers.
    pub sources: Vec<PathBuf>,
    /// The files that were written: the output, and then its meshes.
    pub files: Vec<PathBuf>,
    /// The number of hulls, which is 0 for a triangle mesh.
    pub hulls: usize,
    /// The vertices of the whole collider.
    pub vertices: usize,
    /// The vertices of the hull that has most.
    pub max_hull_vertices: usize,
    /// The triangles of the whole collider.
    pub triangles: usize,
    /// The sum of the hulls' volumes, or that of a triangle mesh that is watertight.
    pub volume: Option<f32>,
    /// The model's volume, if it is watertight.
    pub model_volume: Option<f32>,
    /// The furthest that the collider stands out from the model.
    pub error: f32,
    /// The diagonal of the model's bounds, of which the tolerance is a share.
    pub diagonal: f32,
    /// Where the mass was taken to lie.
    pub inertia: Inertia,
    /// The mass, its center and its inertia.
    pub mass: MassProperties,
    /// The time from reading to writing.
    pub time: Duration,
    /// What the user should know, as sentences.
    pub notes: Vec<String>,
}

impl CookReport {
    /// The collider's volume over the model's, if the model has one.
    pub fn volume_ratio(&self) -> Option<f32> {
        Some(self.volume? / self.model_volume?).filter(|ratio| ratio.is_finite())
    }
}

/// What is likely to surprise whoever loads the output.
pub(super) fn notes(
    imported: &Imported,
    model: &Model,
    cooked: Option<&Cooked>,
    format: OutputFormat,
    options: &CookOptions,
) -> Vec<String> {
    let (mut notes, diagonal) = (imported.notes().to_vec(), diagonal(model));
    let is_y_up = matches!(imported.format(), InputFormat::Gltf | InputFormat::Roblox);
    if is_y_up && format.up() == Axis::Z && options.import().up().is_none() {
        let input = imported.format();
        notes.push(format!("Y is up in {input} and Z in simulators; `--up y` stands it upright"));
    }
    let is_moving = format.is_for_simulators() && cooked.is_some() && !options.is_fixed();
    if is_moving && options.import().scale() == 1.0 && diagonal > LARGEST_LIKELY_BODY {
        notes.push(format!(
            "it is {diagonal:.0} meters across; for millimeters, use `--scale 0.001`"
        ));
    }
    let allowed = CLEAR_MISS * f64::from(options.hulls().tolerance()) * diagonal;
    if let Some(cooked) = cooked.filter(|_| options.mode() == Mode::Decompose)
        && allowed > 0.0
        && f64::from(cooked.error) > allowed
    {
        let is_budget = f64::from(cooked.budget_error) > allowed / 2.0;
        let limit = if is_budget { "--max-vertices" } else { "--max-hulls" };
        if is_budget || cooked.hulls.hulls().len() == options.hulls().max_hulls() {
            notes.push(format!("the tolerance was missed; a higher `{limit}` would fit closer"));
        }
    }
    notes
}
