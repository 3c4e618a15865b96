//! Units, axes and limits for an import.

use bolt_core::Point;
use bolt_hulls::Limits;

use crate::file_error::{Result, invalid_request};

/// A coordinate axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Axis {
    /// The first.
    X,
    /// The second, which is up in glTF and Roblox.
    Y,
    /// The third, which is up in robot simulators and most CAD programs.
    Z,
}

/// How a file is to be imported. By default its coordinates stay as they are.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// What every coordinate is multiplied by: 0.001 turns millimeters into meters. Default: 1.
    pub scale: f64,
    /// The axis that is up in the file, and the one that shall be. Default: no turn.
    pub up: Option<(Axis, Axis)>,
    /// The one part of a Roblox file to take, in its own frame, by its number or as
    /// [`HullFile::find`](bolt_hulls::HullFile::find) names it. Default: all, where they stand.
    pub part: Option<String>,
    /// What the file may cost.
    pub limits: Limits,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { scale: 1.0, up: None, part: None, limits: Limits::default() }
    }
}

impl ImportOptions {
    /// These options with another [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// These options with the quarter turn that takes the axis `from` to the axis `to`.
    #[must_use]
    pub fn with_up(self, from: Axis, to: Axis) -> Self {
        Self { up: Some((from, to)), ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.scale > 0.0 && self.scale.is_finite() {
            return Ok(());
        }
        let scale = self.scale;
        Err(invalid_request(format!("the scale is {scale:?}, but must be finite and positive")))
    }

    /// Swapping and negating makes the turn exact. Adding zero makes -0 and 0 one value.
    pub(super) fn convert(&self, mut point: Point) -> Point {
        if let Some((from, to)) = self.up.filter(|(from, to)| from != to) {
            let (from, to) = (from as usize, to as usize);
            (point[to], point[from]) = (point[from], -point[to]);
        }
        point.map(|value| (f64::from(value) * self.scale) as f32 + 0.0)
    }
}
