//! Names, which come from files and must stay text in every format.

use std::path::{Path, PathBuf};

use super::format::OutputFormat;

pub const MESH_LABEL: &str = "mesh";

/// Roblox cuts names at 100 bytes, and a file's name has to fit twice into a mesh's path.
const MAX_BYTES: usize = 80;

pub fn hull_label(index: usize) -> String {
    format!("hull_{index}")
}

/// A model's name: not empty, and on one line.
pub struct Name(String);

impl Name {
    pub fn of(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let stem = stem[..stem.floor_char_boundary(MAX_BYTES)].trim();
        // A backslash joins two lines of OBJ, and `::` is a scope in SDF.
        let is_unsafe = |it: char| {
            it.is_control()
                || matches!(it, '\\' | ':' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
        };
        Self(match stem.replace(is_unsafe, "_") {
            name if name.is_empty() => "model".into(),
            // The simulators keep this name for the ground.
            name if name == "world" => "world_model".into(),
            name => name,
        })
    }

    pub fn text(&self) -> &str {
        &self.0
    }

    pub fn xml(&self) -> String {
        quick_xml::escape::escape(&self.0).into_owned()
    }

    /// Letters, digits and underscores, with no digit first.
    pub fn identifier(&self) -> String {
        let prefix = if self.0.starts_with(|it: char| it.is_ascii_digit()) { "_" } else { "" };
        format!("{prefix}{}", self.0.replace(|it: char| !it.is_ascii_alphanumeric(), "_"))
    }
}

/// Where an output's meshes go: `mug_urdf/mug_hull_0.obj` for `mug.urdf`.
pub struct MeshFolder {
    stem: String,
    format: OutputFormat,
}

impl MeshFolder {
    /// Readers disagree on escapes in paths, so that a name that needs any is spelled without, and
    /// told from others by a hash.
    pub fn of(output: &Path, format: OutputFormat) -> Self {
        let bytes = output.file_stem().unwrap_or_default().as_encoded_bytes();
        let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
        let mut stem: String =
            bytes.iter().filter(is_plain).take(MAX_BYTES).map(|&it| it as char).collect();
        if stem.len() < bytes.len() {
            stem += &format!("_{:08x}", fnv1a(bytes));
        }
        Self { stem, format }
    }

    /// A mesh's path from the output's folder. MuJoCo names a mesh after its file.
    pub fn path(&self, label: &str) -> String {
        format!("{0}_{1}/{0}_{label}.obj", self.stem, self.format.extension())
    }

    /// The meshes in `parent` that an earlier output with more hulls than this one left.
    pub fn surplus(&self, parent: &Path, hulls: usize) -> Vec<PathBuf> {
        let paths = (hulls..).map(|index| parent.join(self.path(&hull_label(index))));
        paths.take_while(|path| self.format.has_mesh_files() && path.is_file()).collect()
    }
}

/// The 32-bit hash of Fowler, Noll and Vo.
fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
