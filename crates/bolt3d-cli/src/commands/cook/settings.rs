//! The arguments that say how a model is cooked.

use bolt::cook::{
    Budget, CookOptions, DecomposeOptions, Inertia, Inside, MassMode, Mode, OutputFormat, Weight,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::arguments::Reading;
use crate::preset::Preset;

const MODES: [(&str, Mode); 4] = [
    ("hull", Mode::Hull),
    ("decompose", Mode::Decompose),
    ("trimesh", Mode::TriMesh),
    ("sdf", Mode::Sdf),
];

const MESH_FORMATS: [(&str, OutputFormat); 2] =
    [("obj", OutputFormat::Obj), ("stl", OutputFormat::Stl)];

pub const INSIDES: [(&str, Inside); 3] =
    [("auto", Inside::Auto), ("solid", Inside::Solid), ("sheet", Inside::Sheet)];

pub const INERTIAS: [(&str, Inertia); 4] = [
    ("convex", Inertia::Model(MassMode::Convex)),
    ("exact", Inertia::Model(MassMode::Exact)),
    ("shell", Inertia::Model(MassMode::Shell)),
    ("hulls", Inertia::Hulls),
];

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Settings {
    /// One hull, several that keep cavities and handles, the triangles themselves, or a signed distance field
    #[arg(long, default_value = "decompose", value_parser = one_of(MODES))]
    mode: Mode,
    /// The cells along the longest side of a signed distance field [default: 256]
    #[arg(long, value_name = "N")]
    resolution: Option<u32>,
    /// The most hulls
    #[arg(long, value_name = "N", default_value_t = DecomposeOptions::default().max_hulls())]
    max_hulls: usize,
    /// The most vertices in a hull; with a preset, the lower limit holds
    #[arg(long, value_name = "N")]
    max_vertices: Option<usize>,
    /// How far a hull may stand out from the model, as a share of the model's diagonal
    #[arg(long, value_name = "T", default_value_t = DecomposeOptions::default().tolerance())]
    tolerance: f32,
    /// The tolerance as a length, in the output's units
    #[arg(long, value_name = "LENGTH", conflicts_with = "tolerance")]
    max_error: Option<f32>,
    /// What is filled: bodies whose holes are small, every body, or nothing
    #[arg(long, default_value = "auto", value_parser = one_of(INSIDES))]
    inside: Inside,
    /// A simulator's limits on each hull [default: physx]
    #[arg(long, value_name = "P", ignore_case = true)]
    preset: Option<Preset>,
    /// Mass for each unit of volume, or of area for a shell [default: 1000]
    #[arg(long, value_name = "D", conflicts_with = "mass")]
    density: Option<f32>,
    /// The whole mass
    #[arg(long, value_name = "M")]
    mass: Option<f32>,
    /// Where the mass lies [default: exact for a watertight model, else in the collider]
    #[arg(long, value_parser = one_of(INERTIAS))]
    inertia: Option<Inertia>,
    /// Make it scenery, which a simulator holds still
    #[arg(long)]
    fixed: bool,
    /// What the asset is called in the output [default: the input's stem]
    #[arg(long)]
    name: Option<String>,
    /// Leave the model's own triangles and textures out of a simulator's file, and show the collider
    #[arg(long)]
    pub no_visual: bool,
    /// The format of the collider's meshes beside a .urdf or .sdf
    #[arg(long, value_name = "F", default_value = "obj", value_parser = one_of(MESH_FORMATS))]
    mesh_format: OutputFormat,
    /// Name those meshes from this URI of the output's folder, such as package://kitchen/urdf for ROS
    #[arg(long, value_name = "URI")]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    base_uri: Option<String>,
    /// Take one part of a Roblox file: its name, its path, or its number in `bolt inspect`
    #[arg(long)]
    part: Option<String>,
    /// Leave out the Roblox parts whose CanCollide is off
    #[arg(long)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    solid_only: bool,
    #[command(flatten)]
    reading: Reading,
}

pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    let find =
        move |name: String| choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or("unknown");
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(find)
}

impl Settings {
    pub fn options(&self, format: OutputFormat) -> anyhow::Result<CookOptions> {
        let mut import = self.reading.options(format.up()).with_solid_only(self.solid_only);
        if let Some(part) = &self.part {
            import = import.with_part(part);
        }
        let mut hulls = DecomposeOptions::default()
            .with_max_hulls(self.max_hulls)
            .with_tolerance(self.tolerance)
            .with_inside(self.inside);
        if let Some(length) = self.max_error {
            hulls = hulls.with_max_error(length);
        }
        if self.preset.is_some() || self.max_vertices.is_some() {
            let preset = self.preset.map_or(Budget::UNLIMITED, Preset::budget);
            let vertices = preset.max_vertices().min(self.max_vertices.unwrap_or(usize::MAX));
            hulls = hulls.with_budget(preset.with_max_vertices(vertices)?);
        }
        let mut options = CookOptions::default()
            .with_import(import)
            .with_mode(self.mode)
            .with_hulls(hulls)
            .with_fixed(self.fixed)
            .with_visual(!self.no_visual)
            .with_mesh_format(self.mesh_format);
        if let Some(resolution) = self.resolution {
            options = options.with_resolution(resolution);
        }
        if let Some(name) = &self.name {
            options = options.with_name(name);
        }
        if let Some(uri) = &self.base_uri {
            options = options.with_base_uri(uri);
        }
        if let Some(weight) = self.mass.map(Weight::Mass).or(self.density.map(Weight::Density)) {
            options = options.with_weight(weight);
        }
        if let Some(inertia) = self.inertia {
            options = options.with_inertia(inertia);
        }
        Ok(options)
    }
}
