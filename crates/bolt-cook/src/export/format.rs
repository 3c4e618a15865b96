//! The formats that can be written, and what each can hold.

use std::path::Path;
use std::str::FromStr;

use bolt_hulls::internal::excerpt;
use bolt_import::internal::{InFile, invalid_request};
use bolt_import::{Axis, FileError};

/// A format that a collider can be written in. It parses from its extension, in either case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OutputFormat {
    /// `.blth`: Bolt's own hulls.
    Blth,
    /// `.rbxm`: a Roblox model, laid out as the Studio plugin does.
    Rbxm,
    /// `.rbxmx`: the same, as XML.
    Rbxmx,
    /// `.obj`: an object for each hull.
    Obj,
    /// `.glb`: a node for each hull.
    Glb,
    /// `.xml`: a MuJoCo model.
    Mjcf,
    /// `.urdf`: a robot of one link, with its meshes in a folder beside it.
    Urdf,
    /// `.sdf`: a Gazebo model, with its meshes in a folder beside it.
    Sdf,
    /// `.usda`: an OpenUSD prim with physics schemas.
    Usda,
    /// `.stl`: binary, with the hulls one after another.
    Stl,
}

const EXTENSIONS: [(OutputFormat, &str); 10] = [
    (OutputFormat::Blth, "blth"),
    (OutputFormat::Rbxm, "rbxm"),
    (OutputFormat::Rbxmx, "rbxmx"),
    (OutputFormat::Obj, "obj"),
    (OutputFormat::Glb, "glb"),
    (OutputFormat::Mjcf, "xml"),
    (OutputFormat::Urdf, "urdf"),
    (OutputFormat::Sdf, "sdf"),
    (OutputFormat::Usda, "usda"),
    (OutputFormat::Stl, "stl"),
];

impl OutputFormat {
    /// The format that a path's extension stands for.
    ///
    /// # Errors
    /// If it stands for none, with those that do.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        extension.parse().map_err(|error: FileError| error.in_file(path))
    }

    /// The extension, without a dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS[self as usize].1
    }

    /// The axis that its readers take to be up: Z for the simulators, and else Y.
    pub fn up(self) -> Axis {
        if self.is_for_simulators() { Axis::Z } else { Axis::Y }
    }

    pub(crate) fn is_for_simulators(self) -> bool {
        matches!(self, Self::Mjcf | Self::Urdf | Self::Sdf | Self::Usda)
    }

    /// Whether Bolt reads it, which takes flat hulls as they are.
    pub(crate) fn is_native(self) -> bool {
        matches!(self, Self::Blth | Self::Rbxm | Self::Rbxmx)
    }

    pub(crate) fn holds_triangles(self) -> bool {
        !self.is_native() && self != Self::Mjcf
    }

    pub(crate) fn has_mesh_files(self) -> bool {
        matches!(self, Self::Urdf | Self::Sdf)
    }

    pub(crate) fn holds_no_triangles(self) -> FileError {
        let why =
            if self == Self::Mjcf { ", since MuJoCo collides with a mesh's hull" } else { "" };
        invalid_request(format!(
            "a .{} file can only hold hulls{why}; use the mode `hull` or `decompose`, or write a \
             trimesh as {}",
            self.extension(),
            list(Self::holds_triangles)
        ))
    }
}

fn list(keep: fn(OutputFormat) -> bool) -> String {
    let kept = EXTENSIONS.iter().filter(|(format, _)| keep(*format));
    kept.map(|(_, extension)| format!(".{extension}")).collect::<Vec<_>>().join(", ")
}

impl FromStr for OutputFormat {
    type Err = FileError;

    fn from_str(extension: &str) -> Result<Self, FileError> {
        let wanted = extension.trim_start_matches('.').to_ascii_lowercase();
        let found = EXTENSIONS.iter().find(|(_, known)| *known == wanted).map(|it| it.0);
        found.or((wanted == "mjcf").then_some(Self::Mjcf)).ok_or_else(|| {
            let (extension, known) = (excerpt(extension), list(|_| true));
            invalid_request(format!("the extension {extension} is no output format; use {known}"))
        })
    }
}
