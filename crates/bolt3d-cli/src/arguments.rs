//! Arguments that commands share.

use std::path::{Path, PathBuf};

use anyhow::bail;
use bolt::cook::{Axis, ImportOptions, Imported, import};
use bolt::hulls::Limits;
use bolt::nalgebra::Quaternion;
use bolt::{Pose, Rotation, Vector};

use crate::output::Output;
use crate::table::exact;

/// A file to read, and how.
#[derive(clap::Args)]
pub struct Input {
    /// A model (.obj, .stl, .gltf, .glb, .ply, .dae), a robot (.urdf), a Roblox file (.rbxm, .rbxmx,
    /// .rbxl, .rbxlx), or a .blth or CSGPHS blob
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

/// Units, axes, which parts, and how much a file may cost.
#[derive(clap::Args)]
pub struct Reading {
    /// Multiply a model's coordinates: 0.001 turns millimeters into meters; X,Y,Z gives each of
    /// its axes a factor
    #[arg(
        long,
        value_name = "S",
        default_value = "1",
        value_parser = scale,
        allow_hyphen_values = true,
        display_order = 97
    )]
    scale: (f64, [f64; 3]),
    /// Move the middle of a model to the origin, before far coordinates are rounded
    #[arg(long, display_order = 98)]
    center: bool,
    /// Where one of a robot's packages is, if not beside or above its file
    #[arg(long = "package", value_name = "NAME=DIR", value_parser = package, display_order = 94)]
    packages: Vec<(String, PathBuf)>,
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
        let options = self.reading.options(Axis::Y);
        let imported = open(&self.file, &options, output)?;
        if imported.hull_file().is_some() && options.is_centered() {
            bail!("{}: --center is for models, but it holds hulls", self.file.display());
        }
        if imported.hull_file().is_some() && converts(&options) {
            bail!("{}: --scale and --up are for models, but it holds hulls", self.file.display());
        }
        Ok(imported)
    }
}

impl Reading {
    /// `up` is the axis that shall be up, unless the user named one.
    pub fn options(&self, up: Axis) -> ImportOptions {
        let (scale, axis_scales) = self.scale;
        let mut options = self.unconverted().with_scale(scale).with_axis_scales(axis_scales);
        options = options.with_centering(self.center).with_boxes(self.boxes);
        if let Some(subtree) = &self.subtree {
            options = options.with_subtree(subtree);
        }
        match self.up {
            Some((from, to)) => options.with_up(from, to.unwrap_or(up)),
            None => options,
        }
    }

    /// The limits and the packages alone.
    pub fn unconverted(&self) -> ImportOptions {
        let limits =
            self.limits.iter().fold(Limits::default(), |all, (set, value)| set(all, *value));
        let options = ImportOptions::default().with_limits(limits);
        self.packages.iter().fold(options, |all, (name, folder)| all.with_package(name, folder))
    }

    pub fn selects(&self) -> bool {
        self.subtree.is_some() || self.boxes
    }
}

/// Whether the options change a model's coordinates.
pub fn converts(options: &ImportOptions) -> bool {
    let is_scaled = options.scale() != 1.0 || options.axis_scales() != [1.0; 3];
    is_scaled || options.up().is_some() || options.is_centered()
}

/// Hulls come as they are stored, neither scaled nor turned.
pub fn open(file: &Path, options: &ImportOptions, output: &Output) -> anyhow::Result<Imported> {
    let imported = import(file, options)?;
    if imported.hull_file().is_none() {
        imported.notes().iter().for_each(|note| output.note_on(file, note));
        if options.is_centered() {
            output.note_on(file, &format!("its origin is now at {}", exact(imported.offset())));
        }
    }
    Ok(imported)
}

/// One factor for all axes, and one for each.
fn scale(text: &str) -> Result<(f64, [f64; 3]), String> {
    let factor = |it: &str| it.trim().parse().map_err(|_| format!("{it:?} is not a number"));
    match text.split(',').map(factor).collect::<Result<Vec<_>, _>>()?[..] {
        [all] => Ok((all, [1.0; 3])),
        [x, y, z] => Ok((1.0, [x, y, z])),
        _ => Err("expected one factor with a decimal point, or three as X,Y,Z".into()),
    }
}

fn package(text: &str) -> Result<(String, PathBuf), &'static str> {
    let (name, folder) =
        text.split_once('=').ok_or("expected NAME=DIR, such as ur_description=../ur")?;
    Ok((name.into(), folder.into()))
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
