//! How a file is to be cooked.

use crate::file_error::{Result, invalid_request};
use crate::{DecomposeOptions, ImportOptions, OutputFormat};

/// The density of water in kilograms a cubic meter, which MuJoCo assumes too.
const WATER: f32 = 1000.0;

/// What kind of collider is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// One hull around the model.
    Hull,
    /// Several hulls, which keep cavities and handles.
    #[default]
    Decompose,
    /// The model's own triangles, for scenery.
    TriMesh,
}

/// Where a body's mass is taken to lie. The first three are those of [`MassMode`](crate::MassMode).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inertia {
    /// In the model's convex hull.
    Convex,
    /// In the model, which must be watertight.
    Exact,
    /// On the model's surface.
    Shell,
    /// In the space that the cooked hulls fill.
    Hulls,
}

/// How heavy a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Its mass for each unit of volume, or of area with [`Inertia::Shell`].
    Density(f32),
    /// Its whole mass.
    Mass(f32),
}

/// How a file is to be cooked.
///
/// ```
/// use bolt_cook::{Budget, CookOptions, Weight};
///
/// let mut options = CookOptions::default();
/// options.hulls.budget = Budget::MJX;
/// options.weight = Weight::Mass(0.35);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CookOptions {
    /// Units, axes and limits.
    pub import: ImportOptions,
    /// What is made. Default: [`Mode::Decompose`].
    pub mode: Mode,
    /// The settings of a decomposition. [`Mode::Hull`] uses only the budget.
    pub hulls: DecomposeOptions,
    /// Default: the density of water, 1000.
    pub weight: Weight,
    /// Default: the model itself if it is watertight, and else its collider.
    pub inertia: Option<Inertia>,
    /// Whether simulators are to hold it still. A triangle mesh always is. Default: it moves.
    pub fixed: bool,
}

impl Default for CookOptions {
    fn default() -> Self {
        let (import, mode, hulls) = Default::default();
        Self { import, mode, hulls, weight: Weight::Density(WATER), inertia: None, fixed: false }
    }
}

impl CookOptions {
    /// Refuses what would fail on any model, before time is spent on one.
    pub(super) fn check(&self, format: OutputFormat) -> Result<()> {
        self.import.check()?;
        self.hulls.check()?;
        if self.mode == Mode::TriMesh && !format.holds_triangles() {
            return Err(format.holds_no_triangles());
        }
        if self.mode == Mode::TriMesh && self.inertia == Some(Inertia::Hulls) {
            return Err(invalid_request("the inertia `hulls` needs hulls, but a trimesh has none"));
        }
        let (name, value) = match self.weight {
            Weight::Density(density) => ("density", density),
            Weight::Mass(mass) => ("mass", mass),
        };
        if value > 0.0 && value.is_finite() {
            return Ok(());
        }
        Err(invalid_request(format!("the {name} is {value:?}, but must be finite and positive")))
    }
}
