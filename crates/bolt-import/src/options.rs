//! Units, axes and limits for an import.

use std::path::{Path, PathBuf};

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
    axis_scales: [f64; 3],
    up: Option<(Axis, Axis)>,
    upright: Option<Axis>,
    is_centered: bool,
    takes_point_clouds: bool,
    packages: Vec<(String, PathBuf)>,
    pub(crate) reads_appearance: bool,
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
            axis_scales: [1.0; 3],
            up: None,
            upright: None,
            is_centered: false,
            takes_point_clouds: false,
            packages: Vec::new(),
            reads_appearance: false,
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

    /// A further factor along each of the file's axes. A negative one mirrors the model, which keeps
    /// its outside.
    #[must_use]
    pub fn with_axis_scales(self, axis_scales: [f64; 3]) -> Self {
        Self { axis_scales, ..self }
    }

    /// The quarter turn that takes the axis that is up in the file, `from`, to the one that shall
    /// be, `to`. By default there is no turn.
    #[must_use]
    pub fn with_up(self, from: Axis, to: Axis) -> Self {
        Self { up: Some((from, to)), ..self }
    }

    /// The axis that shall be up, if the file [states its own](crate::Imported::up).
    /// [`ImportOptions::with_up`] overrides it.
    #[must_use]
    pub fn with_upright(self, axis: Axis) -> Self {
        Self { upright: Some(axis), ..self }
    }

    /// Whether to move the middle of the model's bounds to the origin, before its coordinates are
    /// rounded to `f32`. [`Imported::offset`](crate::Imported::offset) says where it was.
    #[must_use]
    pub fn with_centering(self, is_centered: bool) -> Self {
        Self { is_centered, ..self }
    }

    /// Whether a file of points without faces becomes their convex hull. By default it is an error.
    #[must_use]
    pub fn with_point_clouds(self, takes_point_clouds: bool) -> Self {
        Self { takes_point_clouds, ..self }
    }

    /// Adds the folder that `package://name/` stands for in a robot. Other packages are sought beside
    /// and above the robot's file.
    #[must_use]
    pub fn with_package(mut self, name: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.packages.push((name.into(), folder.into()));
        self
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

    /// See [`ImportOptions::with_axis_scales`].
    pub fn axis_scales(&self) -> [f64; 3] {
        self.axis_scales
    }

    /// See [`ImportOptions::with_up`].
    pub fn up(&self) -> Option<(Axis, Axis)> {
        self.up
    }

    /// See [`ImportOptions::with_upright`].
    pub fn upright(&self) -> Option<Axis> {
        self.upright
    }

    /// See [`ImportOptions::with_centering`].
    pub fn is_centered(&self) -> bool {
        self.is_centered
    }

    /// See [`ImportOptions::with_point_clouds`].
    pub fn takes_point_clouds(&self) -> bool {
        self.takes_point_clouds
    }

    /// See [`ImportOptions::with_package`].
    pub fn package(&self, name: &str) -> Option<&Path> {
        self.packages.iter().rfind(|(known, _)| known == name).map(|(_, folder)| folder.as_path())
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
}

/// The options, set to read colors and textures too.
pub fn with_appearance(options: ImportOptions) -> ImportOptions {
    ImportOptions { reads_appearance: true, ..options }
}

/// Refuses options that no file could be imported with.
pub fn check_options(options: &ImportOptions) -> Result<()> {
    let ImportOptions { scale, axis_scales, .. } = options;
    let reason = if !(*scale > 0.0 && scale.is_finite()) {
        format!("the scale is {scale:?}, but must be finite and positive")
    } else if !axis_scales.iter().all(|it| it.is_finite() && *it != 0.0) {
        format!("the scale is {axis_scales:?}, but each factor must be finite and not 0")
    } else {
        return Ok(());
    };
    Err(invalid_request(reason))
}
