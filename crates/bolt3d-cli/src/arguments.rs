//! Arguments that commands share.

use std::path::PathBuf;

use bolt::Vector;
use bolt::hulls::{HullFile, Limits};

/// A file to read, and how much it may cost.
#[derive(clap::Args)]
pub struct Input {
    /// A Roblox model or place (.rbxm, .rbxmx, .rbxl, .rbxlx), or a .blth or CSGPHS blob
    pub file: PathBuf,
    /// Change a limit: file_bytes, decompressed_bytes, hulls, vertices, nesting or instances
    #[arg(long = "limit", value_name = "NAME=N", value_parser = limit, display_order = 99)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    limits: Vec<(Field, usize)>,
}

type Field = fn(&mut Limits) -> &mut usize;

impl Input {
    pub fn open(&self) -> bolt::hulls::Result<HullFile> {
        let mut limits = Limits::default();
        for (field, value) in &self.limits {
            *field(&mut limits) = *value;
        }
        HullFile::open_with(&self.file, &limits)
    }
}

fn limit(text: &str) -> Result<(Field, usize), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=N, such as hulls=5000000")?;
    let field: Field = match name {
        "file_bytes" => |limits| &mut limits.file_bytes,
        "decompressed_bytes" => |limits| &mut limits.decompressed_bytes,
        "hulls" => |limits| &mut limits.hulls,
        "vertices" => |limits| &mut limits.vertices,
        "nesting" => |limits| &mut limits.nesting,
        "instances" => |limits| &mut limits.instances,
        _ => return Err(format!("there is no limit {name:?}; --help lists them")),
    };
    Ok((field, value.parse().map_err(|_| format!("{value:?} is not a whole number"))?))
}

/// `X,Y,Z`, each finite.
pub fn vector(text: &str) -> Result<Vector, String> {
    let number = |part: &str| {
        let value = part.trim().parse().ok().filter(|value: &f32| value.is_finite());
        value.ok_or_else(|| format!("{:?} is not a finite number", part.trim()))
    };
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y, z] => Ok(Vector::new(number(x)?, number(y)?, number(z)?)),
        _ => Err("expected three numbers with commas between them, such as 0,-1.5,2".into()),
    }
}

/// `X,Y,Z`, none negative.
pub fn size(text: &str) -> Result<Vector, String> {
    let size = vector(text)?;
    if size.min() < 0.0 { Err("a size cannot be negative".into()) } else { Ok(size) }
}
