//! What cooking a file gave.

use std::path::PathBuf;
use std::time::Duration;

use bolt_core::{MassProperties, Point};
use bolt_import::Model;

use super::options::{CookOptions, Inertia, Mode};
use crate::collider::Cooked;

/// What cooking a file gave. Lengths are in the output's units.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CookReport {
    /// The files that were read: the model, and then those that it names.
    pub sources: Vec<PathBuf>,
    /// The files that were written: the output, and then its meshes and textures.
    pub files: Vec<PathBuf>,
    /// The number of hulls, which is 0 for a triangle mesh or a signed distance field.
    pub hulls: usize,
    /// The vertices of the whole collider.
    pub vertices: usize,
    /// The vertices of the hull that has most.
    pub max_hull_vertices: usize,
    /// The triangles of the whole collider.
    pub triangles: usize,
    /// The sum of the hulls' volumes, or that of a field, or of a triangle mesh that is watertight.
    pub volume: Option<f32>,
    /// The model's volume, if it is watertight.
    pub model_volume: Option<f32>,
    /// The furthest that the collider stands out from the model as it was given.
    pub error: f32,
    /// The point of the collider that stands out that far.
    pub error_at: Option<Point>,
    /// The diagonal of the model's bounds, of which the tolerance is a share.
    pub diagonal: f32,
    /// Where the mass was taken to lie.
    pub inertia: Inertia,
    /// The mass, its center and its inertia.
    pub mass: MassProperties,
    /// Where the output's origin lies in the input, as for [`Imported::offset`](crate::Imported::offset).
    pub offset: [f64; 3],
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

/// What the user should know of the fit.
pub(super) fn notes(model: &Model, cooked: Option<&Cooked>, options: &CookOptions) -> Vec<String> {
    let mut notes = Vec::new();
    if options.mode() == Mode::Decompose && !model.topology().is_winding_consistent() {
        notes.push("some triangles face inwards, and were turned to agree with the rest".into());
    }
    notes.extend(cooked.iter().flat_map(|cooked| cooked.notes.clone()));
    notes
}
