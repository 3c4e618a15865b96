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
///
/// ```
/// use bolt::import::{Axis, ImportOptions, Limits};
///
/// let upload = ImportOptions::default()
///     .with_up(Axis::Y, Axis::Z)
///     .with_limits(Limits::default().with_triangles(50_000));
/// assert_eq!(upload.limits().triangles(), 50_000);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ImportOptions {
    scale: f64,
    up: Option<(Axis, Axis)>,
    part: Option<String>,
    subtree: Option<String>,
    takes_boxes: bool,
    is_solid_only: bool,
    limits: Limits,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self {
            scale: 1.0,
            up: None,
            part: None,
            subtree: None,
            takes_boxes: false,
            is_solid_only: false,
            limits: Limits::default(),
        }
    }
}

impl ImportOptions {
    /// What every coordinate is multiplied by: 0.001 turns millimeters into meters. The default
    /// is 1.
    #[must_use]
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// The quarter turn that takes the axis that is up in the file, `from`, to the one that shall
    /// be, `to`. By default there is no turn.
    #[must_use]
    pub fn with_up(self, from: Axis, to: Axis) -> Self {
        Self { up: Some((from, to)), ..self }
    }

    /// The one part of a Roblox file to take, in its own frame, by its number or as
    /// `HullFile::find` names it. The default is all of them, where they stand.
    #[must_use]
    pub fn with_part(self, part: impl Into<String>) -> Self {
        Self { part: Some(part.into()), ..self }
    }

    /// The instance of a Roblox file to take as its world, as for `HullFile::subtree`. The default
    /// is all of a model, and the `Workspace` of a place.
    #[must_use]
    pub fn with_subtree(self, subtree: impl Into<String>) -> Self {
        Self { subtree: Some(subtree.into()), ..self }
    }

    /// Whether a Roblox mesh without hulls becomes its box. By default it is left out.
    #[must_use]
    pub fn with_boxes(self, takes_boxes: bool) -> Self {
        Self { takes_boxes, ..self }
    }

    /// Whether to leave out the Roblox parts whose `CanCollide` is off. By default they are taken.
    #[must_use]
    pub fn with_solid_only(self, is_solid_only: bool) -> Self {
        Self { is_solid_only, ..self }
    }

    /// What the file may cost.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// See [`ImportOptions::with_scale`].
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// See [`ImportOptions::with_up`].
    pub fn up(&self) -> Option<(Axis, Axis)> {
        self.up
    }

    /// See [`ImportOptions::with_part`].
    pub fn part(&self) -> Option<&str> {
        self.part.as_deref()
    }

    /// See [`ImportOptions::with_subtree`].
    pub fn subtree(&self) -> Option<&str> {
        self.subtree.as_deref()
    }

    /// See [`ImportOptions::with_boxes`].
    pub fn takes_boxes(&self) -> bool {
        self.takes_boxes
    }

    /// See [`ImportOptions::with_solid_only`].
    pub fn is_solid_only(&self) -> bool {
        self.is_solid_only
    }

    /// See [`ImportOptions::with_limits`].
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Swapping and negating makes the turn exact. Adding zero makes -0 and 0 one value.
    pub(crate) fn convert(&self, mut point: Point) -> Point {
        if let Some((from, to)) = self.up.filter(|(from, to)| from != to) {
            let (from, to) = (from as usize, to as usize);
            (point[to], point[from]) = (point[from], -point[to]);
        }
        point.map(|value| (f64::from(value) * self.scale) as f32 + 0.0)
    }
}

/// Refuses options that no file could be imported with.
pub fn check_options(options: &ImportOptions) -> Result<()> {
    let scale = options.scale;
    if scale > 0.0 && scale.is_finite() {
        return Ok(());
    }
    Err(invalid_request(format!("the scale is {scale:?}, but must be finite and positive")))
}
