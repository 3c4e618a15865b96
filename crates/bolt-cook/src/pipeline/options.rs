//! How a file is to be cooked.

use bolt_import::internal::{Result, check_options, invalid_request};
use bolt_import::{ImportOptions, MassMode};

use crate::decompose::DecomposeOptions;
use crate::export::OutputFormat;

/// The density of water in kilograms a cubic meter, which MuJoCo assumes too.
const WATER: f32 = 1000.0;

/// The default of PhysX.
const RESOLUTION: u32 = 256;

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
    /// A signed distance field, which follows the surface and can move. MJCF and USD have one.
    Sdf,
}

/// Where a body's mass is taken to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inertia {
    /// In or on the model, whatever its collider is.
    Model(MassMode),
    /// In the space that the cooked hulls fill.
    Hulls,
}

/// How heavy a body is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Weight {
    /// Its mass for each unit of volume, or of area with [`MassMode::Shell`].
    Density(f32),
    /// Its whole mass.
    Mass(f32),
}

/// How a file is to be cooked.
///
/// ```
/// use bolt::cook::{Budget, CookOptions, DecomposeOptions, Weight};
///
/// let mug = CookOptions::default()
///     .with_hulls(DecomposeOptions::default().with_budget(Budget::MJX))
///     .with_weight(Weight::Mass(0.35));
/// assert_eq!(mug.hulls().budget(), Budget::MJX);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct CookOptions {
    import: ImportOptions,
    mode: Mode,
    hulls: DecomposeOptions,
    resolution: Option<u32>,
    weight: Weight,
    inertia: Option<Inertia>,
    fixed: bool,
    visual: bool,
    name: Option<String>,
    base_uri: Option<String>,
    mesh_format: OutputFormat,
}

impl Default for CookOptions {
    fn default() -> Self {
        let (import, mode, hulls) = Default::default();
        Self {
            import,
            mode,
            hulls,
            resolution: None,
            weight: Weight::Density(WATER),
            inertia: None,
            fixed: false,
            visual: false,
            name: None,
            base_uri: None,
            mesh_format: OutputFormat::Obj,
        }
    }
}

impl CookOptions {
    /// Units, axes and limits.
    #[must_use]
    pub fn with_import(self, import: ImportOptions) -> Self {
        Self { import, ..self }
    }

    /// What is made. The default is [`Mode::Decompose`].
    #[must_use]
    pub fn with_mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// The settings of a decomposition. [`Mode::Hull`] uses only the budget.
    #[must_use]
    pub fn with_hulls(self, hulls: DecomposeOptions) -> Self {
        Self { hulls, ..self }
    }

    /// The cells along the longest side of a [`Mode::Sdf`]. The default is 256.
    #[must_use]
    pub fn with_resolution(self, resolution: u32) -> Self {
        Self { resolution: Some(resolution), ..self }
    }

    /// How heavy the body is. The default is the density of water, 1000.
    #[must_use]
    pub fn with_weight(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    /// Where the mass lies. The default is the model if that is watertight, and else its collider.
    #[must_use]
    pub fn with_inertia(self, inertia: Inertia) -> Self {
        Self { inertia: Some(inertia), ..self }
    }

    /// Whether simulators are to hold it still, as they always do a triangle mesh. By default it
    /// moves.
    #[must_use]
    pub fn with_fixed(self, fixed: bool) -> Self {
        Self { fixed, ..self }
    }

    /// Whether a simulator's file also gets the model's own triangles to draw, with their colors and
    /// textures, and hides the collider. By default the collider is drawn.
    #[must_use]
    pub fn with_visual(self, visual: bool) -> Self {
        Self { visual, ..self }
    }

    /// What the asset is called, which every name in the output begins with. The default is the
    /// input's stem.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The URI of the output's folder, such as `package://kitchen/urdf`, from which URDF and SDF then
    /// name their meshes. By default their paths are relative.
    #[must_use]
    pub fn with_base_uri(self, uri: impl Into<String>) -> Self {
        Self { base_uri: Some(uri.into()), ..self }
    }

    /// The format of the collider's meshes beside URDF and SDF: OBJ, which is the default, or STL.
    #[must_use]
    pub fn with_mesh_format(self, mesh_format: OutputFormat) -> Self {
        Self { mesh_format, ..self }
    }

    /// See [`CookOptions::with_import`].
    pub fn import(&self) -> &ImportOptions {
        &self.import
    }

    /// See [`CookOptions::with_mode`].
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// See [`CookOptions::with_hulls`].
    pub fn hulls(&self) -> &DecomposeOptions {
        &self.hulls
    }

    /// See [`CookOptions::with_resolution`].
    pub fn resolution(&self) -> u32 {
        self.resolution.unwrap_or(RESOLUTION)
    }

    pub(super) fn has_resolution(&self) -> bool {
        self.resolution.is_some()
    }

    /// See [`CookOptions::with_weight`].
    pub fn weight(&self) -> Weight {
        self.weight
    }

    /// See [`CookOptions::with_inertia`].
    pub fn inertia(&self) -> Option<Inertia> {
        self.inertia
    }

    /// See [`CookOptions::with_fixed`].
    pub fn is_fixed(&self) -> bool {
        self.fixed
    }

    /// See [`CookOptions::with_visual`].
    pub fn has_visual(&self) -> bool {
        self.visual
    }

    /// See [`CookOptions::with_name`].
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// See [`CookOptions::with_base_uri`].
    pub fn base_uri(&self) -> Option<&str> {
        self.base_uri.as_deref()
    }

    /// See [`CookOptions::with_mesh_format`].
    pub fn mesh_format(&self) -> OutputFormat {
        self.mesh_format
    }

    /// Refuses what would fail on any model, before time is spent on one.
    pub(super) fn check(&self, format: OutputFormat) -> Result<()> {
        check_options(&self.import)?;
        self.hulls.check()?;
        super::deliver::check(self, format)?;
        super::field::check(self, format)?;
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
