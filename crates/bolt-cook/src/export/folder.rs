//! The folder of meshes and textures beside an output.

use std::fs;
use std::path::{Path, PathBuf};

use super::format::OutputFormat;
use super::name::MAX_BYTES;

/// Where an output's meshes go: `mug_urdf/mug_hull_0.obj` for `mug.urdf`.
#[derive(Clone)]
pub struct MeshFolder {
    folder: String,
    /// What each file's name begins with. MuJoCo names a mesh after its file.
    stem: String,
    /// What stands before a path in the output: nothing, or a URI that ends in a slash.
    base: String,
    /// That of the colliders' meshes.
    pub mesh_format: OutputFormat,
}

impl MeshFolder {
    pub fn of(
        output: &Path,
        format: OutputFormat,
        base_uri: Option<&str>,
        mesh_format: OutputFormat,
    ) -> Self {
        let stem = file_stem(output.file_stem().unwrap_or_default().as_encoded_bytes());
        let base = base_uri
            .map_or_else(String::new, |uri| format!("{}/", uri.strip_suffix('/').unwrap_or(uri)));
        Self { folder: format!("{stem}_{}", format.extension()), stem, base, mesh_format }
    }

    /// The same folder, for files that are named otherwise.
    pub fn named(&self, name: &str) -> Self {
        Self { stem: file_stem(name.as_bytes()), ..self.clone() }
    }

    pub fn file_name(&self, label: &str, extension: &str) -> String {
        format!("{}_{label}.{extension}", self.stem)
    }

    /// A file's path from the output's folder.
    pub fn path(&self, file_name: &str) -> String {
        format!("{}/{file_name}", self.folder)
    }

    /// How the output names a file, before any escapes.
    pub fn uri(&self, file_name: &str) -> String {
        format!("{}{}", self.base, self.path(file_name))
    }

    /// How the output names one of the collider's meshes.
    pub fn mesh_uri(&self, label: &str) -> String {
        self.uri(&self.file_name(label, self.mesh_format.extension()))
    }

    /// The files in it that an earlier output may have left.
    pub fn earlier_files(&self, parent: &Path) -> Vec<PathBuf> {
        let is_ours = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
            let label = stem.trim_end_matches(|it: char| it.is_ascii_digit());
            let labels = ["_mesh", "_visual", "_visual_", "_texture_"];
            // A robot's hulls have many stems. Any other file of another stem may be the user's own.
            let is_named = label.ends_with("_hull_")
                || label.strip_prefix(&self.stem).is_some_and(|it| labels.contains(&it));
            is_named && matches!(extension, "obj" | "stl" | "mtl" | "png" | "jpg")
        };
        let entries = fs::read_dir(parent.join(&self.folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(is_ours).collect()
    }
}

/// Readers disagree on escapes in paths, so that a name that needs any is spelled without, and told
/// from others by a hash.
fn file_stem(name: &[u8]) -> String {
    let is_plain = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_-.".contains(byte);
    let stem: String = name.iter().filter(is_plain).take(MAX_BYTES).map(|&it| it as char).collect();
    if stem.len() < name.len() { format!("{stem}_{:08x}", fnv1a(name)) } else { stem }
}

/// The 32-bit hash of Fowler, Noll and Vo.
fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
