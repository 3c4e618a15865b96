//! Arguments that commands share.

use std::path::{Path, PathBuf};

use anyhow::bail;
use bolt::cook::{Axis, ImportOptions, Imported, import};
use bolt::hulls::Limits;
use bolt::nalgebra::Quaternion;
use bolt::{Pose, Rotation, Vector};

use crate::output::Output;

/// A file to read, and how.
#[derive(clap::Args)]
pub struct Input {
    /// A model (.obj, .stl, .gltf, .glb, .ply), a Roblox file (.rbxm, .rbxmx, .rbxl, .rbxlx), or
    /// a .blth or CSGPHS blob
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// Units, axes, which parts, and how much a file may cost.
#[derive(clap::Args)]
pub struct Reading {
    /// Multiply a model's coordinates: 0.001 turns millimeters into meters
    #[arg(
        long,
        value_name = "S",
        default_value_t = 1.0,
        allow_negative_numbers = true,
        display_order = 97
    )]
    scale: f64,
    /// Turn a model whose up axis is this one (x, y or z) so that Z is up in a simulator's file,
    /// and Y in any other; `y:z` names both axes
    #[arg(long, value_name = "AXIS", value_parser = up, display_order = 98)]
    up: Option<(Axis, Option<Axis>)>,
    /// Take this instance of a Roblox file as its world, such as ServerStorage.Map
    #[arg(long, value_name = "PATH", display_order = 95)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    subtree: Option<String>,
    /// Take a Roblox mesh that has no collision data as its box
    #[arg(long, display_order = 96)]
    boxes: bool,
    /// Change a limit: file_bytes, decompressed_bytes, hulls, vertices, triangles, terrain_chunks,
    /// nesting, instances or memory_bytes
    #[arg(long = "limit", value_name = "NAME=N", value_parser = limit, display_order = 99)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    limits: Vec<(Setter, usize)>,
}

type Setter = fn(Limits, usize) -> Limits;

impl Input {
    pub fn open(&self, output: &Output) -> anyhow::Result<Imported> {
        let imported = open(&self.file, &self.reading.options(Axis::Y), output)?;
        if imported.hull_file().is_some() && self.reading.converts() {
            bail!("{}: --scale and --up are for models, but it holds hulls", self.file.display());
        }
        Ok(imported)
    }
}

impl Reading {
    /// `up` is the axis that shall be up, unless the user named one.
    pub fn options(&self, up: Axis) -> ImportOptions {
        let mut options = self.unconverted().with_scale(self.scale).with_boxes(self.boxes);
        if let Some(subtree) = &self.subtree {
            options = options.with_subtree(subtree);
        }
        match self.up {
            Some((from, to)) => options.with_up(from, to.unwrap_or(up)),
            None => options,
        }
    }

    /// The limits alone.
    pub fn unconverted(&self) -> ImportOptions {
        let limits =
            self.limits.iter().fold(Limits::default(), |all, (set, value)| set(all, *value));
        ImportOptions::default().with_limits(limits)
    }

    pub fn selects(&self) -> bool {
        self.subtree.is_some() || self.boxes
    }

    pub fn converts(&self) -> bool {
        self.scale != 1.0 || self.up.is_some()
    }
}

/// Hulls come as they are stored, neither scaled nor turned.
pub fn open(file: &Path, options: &ImportOptions, output: &Output) -> anyhow::Result<Imported> {
    let imported = import(file, options)?;
    if imported.hull_file().is_none() {
        imported.notes().iter().for_each(|note| output.note_on(file, note));
    }
    Ok(imported)
}

fn up(text: &str) -> Result<(Axis, Option<Axis>), String> {
    let axis = |name: &str| match name {
        "x" | "X" => Ok(Axis::X),
        "y" | "Y" => Ok(Axis::Y),
        "z" | "Z" => Ok(Axis::Z),
        _ => Err(format!("{name:?} is not x, y or z")),
    };
    match text.split_once(':') {
        Some((from, to)) => Ok((axis(from)?, Some(axis(to)?))),
        None => Ok((axis(text)?, None)),
    }
}

fn limit(text: &str) -> Result<(Setter, usize), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=N, such as hulls=5000000")?;
    let set: Setter = match name {
        "file_bytes" => Limits::with_file_bytes,
        "decompressed_bytes" => Limits::with_decompressed_bytes,
        "hulls" => Limits::with_hulls,
        "vertices" => Limits::with_vertices,
        "triangles" => Limits::with_triangles,
        "terrain_chunks" => Limits::with_terrain_chunks,
        "nesting" => Limits::with_nesting,
        "instances" => Limits::with_instances,
        "memory_bytes" => Limits::with_memory_bytes,
        _ => return Err(format!("there is no limit {name:?}; --help lists them")),
    };
    Ok((set, value.parse().map_err(|_| format!("{value:?} is not a whole number"))?))
}

/// Finite numbers with commas between them.
pub fn numbers(text: &str) -> Result<Vec<f32>, String> {
    let number = |part: &str| {
        let value = part.trim().parse().ok().filter(|value: &f32| value.is_finite());
        value.ok_or_else(|| format!("{:?} is not a finite number", part.trim()))
    };
    text.split(',').map(number).collect()
}

/// `X,Y,Z`, or that and a quaternion of any length, `QX,QY,QZ,QW`.
pub fn pose(text: &str) -> Result<Pose, String> {
    match numbers(text)?[..] {
        [x, y, z] => Ok(Pose::translation(x, y, z)),
        [x, y, z, i, j, k, w] => {
            let unit = Quaternion::new(w, i, j, k).cast::<f64>().coords.try_normalize(0.0);
            let rotation = Quaternion::from(unit.ok_or("a quaternion cannot be zero")?.cast());
            Ok(Pose::from_parts([x, y, z].into(), Rotation::new_unchecked(rotation)))
        }
        _ => Err("expected X,Y,Z or X,Y,Z,QX,QY,QZ,QW".into()),
    }
}

/// `X,Y,Z`, each finite.
pub fn vector(text: &str) -> Result<Vector, String> {
    match numbers(text)?[..] {
        [x, y, z] => Ok(Vector::new(x, y, z)),
        _ => Err("expected three numbers with commas between them, such as 0,-1.5,2".into()),
    }
}

/// `X,Y,Z`, none negative.
pub fn size(text: &str) -> Result<Vector, String> {
    let size = vector(text)?;
    if size.min() < 0.0 { Err("a size cannot be negative".into()) } else { Ok(size) }
}
