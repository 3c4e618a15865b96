//! Notes on a model's units and axes, which no file states reliably.

use bolt_core::MassProperties;
use bolt_import::internal::diagonal;
use bolt_import::{Axis, Imported, InputFormat, Model};

use super::job::Job;
use super::options::{Mode, Weight};

/// An object whose diagonal is more meters than this was more likely drawn in millimeters.
const LARGEST_LIKELY_BODY: f64 = 20.0;

/// What a moving object is likely to weigh, in kilograms: from a grain of sand to a large car.
const LIKELY_MASSES: std::ops::RangeInclusive<f32> = 1e-6..=3000.0;

impl Job<'_> {
    /// What was left out of the input, and what is likely to surprise whoever loads the output.
    pub(super) fn hints(
        &self,
        imported: &Imported,
        model: &Model,
        mass: &MassProperties,
    ) -> Vec<String> {
        let (options, input) = (self.options, imported.format());
        let (import, mut notes) = (options.import(), imported.notes().to_vec());
        if imported.robot().is_some_and(|robot| robot.links().len() > 1) {
            notes.push(
                "its links became one body, at the zero pose; a .urdf keeps the joints".into(),
            );
        }
        let is_y_up = matches!(input, InputFormat::Gltf | InputFormat::Roblox);
        if is_y_up && self.format.up() == Axis::Z && import.up().is_none() {
            notes.push(format!(
                "Y is up in {input} and Z in simulators; `--up y` stands it upright"
            ));
        }
        if !self.format.is_for_simulators() || options.is_fixed() || options.mode() == Mode::TriMesh
        {
            return notes;
        }
        let (diagonal, mass) = (diagonal(model), mass.mass());
        let is_scaled = import.scale() != 1.0 || import.axis_scales() != [1.0; 3];
        let is_absurd =
            matches!(options.weight(), Weight::Density(_)) && !LIKELY_MASSES.contains(&mass);
        if !is_scaled && diagonal > LARGEST_LIKELY_BODY {
            notes.push(format!(
                "it is {diagonal:.0} meters across; for millimeters, use `--scale 0.001`"
            ));
        } else if is_absurd {
            let advice = if is_scaled || mass < 1.0 {
                "simulators take its units for meters, so check `--scale`"
            } else {
                "if its units are millimeters, use `--scale 0.001`"
            };
            let mass = if mass < 1.0 { format!("{mass:.1e}") } else { format!("{mass:.0}") };
            notes.push(format!("it weighs {mass} kg; {advice}, or give `--mass`"));
        }
        notes
    }
}
