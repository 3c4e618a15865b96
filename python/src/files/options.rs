//! The options of reading and cooking, under the names that the `bolt` program gives them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bolt::cook::{
    Axis, Budget, CookOptions, DecomposeOptions, ImportOptions, Inertia, Inside, Limits, MassMode,
    Mode, OutputFormat, Weight,
};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::keywords::{Keywords, choose, exclusive, extract};

const AXES: [(&str, Axis); 3] = [("x", Axis::X), ("y", Axis::Y), ("z", Axis::Z)];

const PRESETS: [(&str, Budget); 5] = [
    ("physx", Budget::PHYSX),
    ("physx-gpu", Budget::PHYSX_GPU),
    ("mjx", Budget::MJX),
    ("mjx-pairs", Budget::MJX_PAIRS),
    ("unlimited", Budget::UNLIMITED),
];

pub const INSIDES: [(&str, Inside); 3] =
    [("auto", Inside::Auto), ("solid", Inside::Solid), ("sheet", Inside::Sheet)];

pub const MODES: [(&str, Mode); 4] = [
    ("hull", Mode::Hull),
    ("decompose", Mode::Decompose),
    ("trimesh", Mode::TriMesh),
    ("sdf", Mode::Sdf),
];

const INERTIAS: [(&str, Inertia); 4] = [
    ("convex", Inertia::Model(MassMode::Convex)),
    ("exact", Inertia::Model(MassMode::Exact)),
    ("shell", Inertia::Model(MassMode::Shell)),
    ("hulls", Inertia::Hulls),
];

const MESH_FORMATS: [(&str, OutputFormat); 2] =
    [("obj", OutputFormat::Obj), ("stl", OutputFormat::Stl)];

type Setter = fn(Limits, usize) -> Limits;

const LIMITS: [(&str, Setter); 9] = [
    ("file_bytes", Limits::with_file_bytes),
    ("decompressed_bytes", Limits::with_decompressed_bytes),
    ("hulls", Limits::with_hulls),
    ("vertices", Limits::with_vertices),
    ("triangles", Limits::with_triangles),
    ("terrain_chunks", Limits::with_terrain_chunks),
    ("nesting", Limits::with_nesting),
    ("instances", Limits::with_instances),
    ("memory_bytes", Limits::with_memory_bytes),
];

pub fn limits(keywords: &mut Keywords) -> PyResult<ImportOptions> {
    let mut limits = Limits::default();
    for (name, value) in keywords.get::<BTreeMap<String, usize>>("limits")?.unwrap_or_default() {
        limits = choose("a key of limits", &name, &LIMITS)?(limits, value);
    }
    Ok(ImportOptions::default().with_limits(limits))
}

/// What finds a robot's meshes.
pub fn packages(keywords: &mut Keywords, it: ImportOptions) -> PyResult<ImportOptions> {
    let packages = keywords.get::<BTreeMap<String, PathBuf>>("packages")?.unwrap_or_default();
    Ok(packages.into_iter().fold(it, |it, (name, folder)| it.with_package(name, folder)))
}

/// What chooses the world of a Roblox file.
pub fn selection(keywords: &mut Keywords, it: ImportOptions) -> PyResult<ImportOptions> {
    let it = keywords.apply::<_, String>("subtree", it, ImportOptions::with_subtree)?;
    keywords.apply("boxes", it, ImportOptions::with_boxes)
}

/// All that bears on a model. `up` is where the model's up axis goes, unless the user says.
pub fn reading(keywords: &mut Keywords, up: Axis) -> PyResult<ImportOptions> {
    let mut it = limits(keywords)?;
    it = packages(keywords, it)?;
    it = selection(keywords, it)?;
    if let Some(scale) = keywords.object("scale")? {
        it = match scale.extract() {
            Ok(scales) => it.with_axis_scales(scales),
            Err(_) => it.with_scale(extract("scale", &scale)?),
        };
    }
    if let Some(axes) = keywords.get::<String>("up")? {
        let axis = |word: &str| choose("up", &word.to_ascii_lowercase(), &AXES);
        it = match axes.split_once(':') {
            Some((from, to)) => it.with_up(axis(from)?, axis(to)?),
            None => it.with_up(axis(&axes)?, up),
        };
    }
    it = keywords.apply("center", it, ImportOptions::with_centering)?;
    it = keywords.apply::<_, String>("part", it, ImportOptions::with_part)?;
    keywords.apply("solid_only", it, ImportOptions::with_solid_only)
}

pub fn budget(keywords: &mut Keywords) -> PyResult<Budget> {
    match (keywords.choice("preset", &PRESETS)?, keywords.get::<usize>("max_vertices")?) {
        (preset, None) => Ok(preset.unwrap_or(DecomposeOptions::default().budget())),
        (preset, Some(count)) => {
            let preset = preset.unwrap_or(Budget::UNLIMITED);
            preset.with_max_vertices(count.min(preset.max_vertices())).map_err(value_error)
        }
    }
}

pub fn hulls(keywords: &mut Keywords) -> PyResult<DecomposeOptions> {
    let mut it = DecomposeOptions::default().with_budget(budget(keywords)?);
    let (tolerance, max_error) = (keywords.get("tolerance")?, keywords.get("max_error")?);
    exclusive(["tolerance", "max_error"], [tolerance.is_some(), max_error.is_some()])?;
    it = tolerance.into_iter().fold(it, DecomposeOptions::with_tolerance);
    it = max_error.into_iter().fold(it, DecomposeOptions::with_max_error);
    it = keywords.choice("inside", &INSIDES)?.into_iter().fold(it, DecomposeOptions::with_inside);
    keywords.apply("max_hulls", it, DecomposeOptions::with_max_hulls)
}

pub fn cooking(keywords: &mut Keywords, format: OutputFormat) -> PyResult<CookOptions> {
    let mut it = CookOptions::default().with_visual(true).with_hulls(hulls(keywords)?);
    it = it.with_import(reading(keywords, format.up())?);
    let (mass, density) = (keywords.get("mass")?, keywords.get("density")?);
    exclusive(["mass", "density"], [mass.is_some(), density.is_some()])?;
    let weight = mass.map(Weight::Mass).or(density.map(Weight::Density));
    it = weight.into_iter().fold(it, CookOptions::with_weight);
    it = keywords.choice("mode", &MODES)?.into_iter().fold(it, CookOptions::with_mode);
    it = keywords.choice("inertia", &INERTIAS)?.into_iter().fold(it, CookOptions::with_inertia);
    it = keywords
        .choice("mesh_format", &MESH_FORMATS)?
        .into_iter()
        .fold(it, CookOptions::with_mesh_format);
    it = keywords.apply("resolution", it, CookOptions::with_resolution)?;
    it = keywords.apply("fixed", it, CookOptions::with_fixed)?;
    it = keywords.apply("visual", it, CookOptions::with_visual)?;
    it = keywords.apply::<_, String>("name", it, CookOptions::with_name)?;
    keywords.apply::<_, String>("base_uri", it, CookOptions::with_base_uri)
}
