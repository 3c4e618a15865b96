//! Telling formats apart.

use std::fmt;
use std::path::Path;

use bolt_hulls::internal::{Text, excerpt};

use crate::file_error::{Result, malformed, unsupported};
use crate::foreign::{foreign_format, refusal, refusal_by_content};
use crate::parse::{text, xml};
use crate::readers::{gltf, stl};

/// How much of a foreign file an error shows.
const SHOWN_BYTES: usize = 16;

/// A format that can be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputFormat {
    /// Wavefront OBJ.
    Obj,
    /// STL, text or binary.
    Stl,
    /// glTF 2, as JSON or as GLB.
    Gltf,
    /// Stanford PLY, text or binary.
    Ply,
    /// A Roblox model or place, or a BLTH or CSGPHS blob. Reading it needs the feature `roblox`.
    Roblox,
    /// COLLADA 1.4 or 1.5.
    Collada,
    /// A robot in URDF.
    Urdf,
}

impl InputFormat {
    /// The format that a path's extension stands for, in either case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "obj" => Self::Obj,
            "stl" => Self::Stl,
            "gltf" | "glb" => Self::Gltf,
            "ply" => Self::Ply,
            "dae" => Self::Collada,
            "urdf" => Self::Urdf,
            "rbxm" | "rbxmx" | "rbxl" | "rbxlx" | "blth" | "csgphs" => Self::Roblox,
            _ => return None,
        })
    }

    pub(crate) fn detect(bytes: &[u8], path: Option<&Path>) -> Result<Self> {
        let decoded = Text::decode_head(bytes);
        let head = decoded.as_ref().map_or("", |text| &text.content);
        if head.starts_with("version https://git-lfs") {
            return Err(malformed("it is a Git LFS pointer, not the model; run `git lfs pull`"));
        }
        let named = path.and_then(Self::from_path);
        if bytes.is_empty() && named != Some(Self::Roblox) {
            return Err(malformed("it is empty"));
        }
        // A binary STL may begin with anything, so that its length is looked at first.
        let sized = stl::has_binary_length(bytes).then_some(Self::Stl);
        if let Some(format) = sized.or_else(|| Self::from_signature(head.as_bytes())) {
            return Ok(format);
        }
        let is_xml = head.trim_ascii_start().starts_with('<');
        let root = is_xml.then(|| xml::root_name(head)).flatten();
        if let Some(format) = root.as_deref().and_then(Self::from_root) {
            return Ok(format);
        }
        let tag = root.as_ref().map(|name| format!("<{name}>"));
        if let Some(error) =
            refusal_by_content(tag.as_ref().map_or(bytes, |it| it.as_bytes()), path)
        {
            return Err(error);
        }
        named.or_else(|| Self::from_keywords(head)).ok_or_else(|| {
            if let Some(format) = path.and_then(foreign_format) {
                return refusal(format);
            }
            let start = bytes[..bytes.len().min(SHOWN_BYTES)].escape_ascii();
            let found = match (&decoded, root) {
                (_, Some(root)) => format!("it is XML whose root element is {}", excerpt(&root)),
                (Ok(_), _) => format!("it begins with \"{start}\""),
                (Err(cause), _) => cause.to_string(),
            };
            unsupported(format!(
                "not an OBJ, STL, glTF, PLY, COLLADA, URDF, Roblox or hull file: {found}"
            ))
        })
    }

    fn from_root(element: &str) -> Option<Self> {
        match element {
            "COLLADA" => Some(Self::Collada),
            "robot" => Some(Self::Urdf),
            "roblox" => Some(Self::Roblox),
            _ => None,
        }
    }

    fn from_signature(head: &[u8]) -> Option<Self> {
        let signatures: [(&[u8], _); 7] = [
            (gltf::GLB_MAGIC, Self::Gltf),
            (b"ply\n", Self::Ply),
            (b"ply\r", Self::Ply),
            (b"<roblox", Self::Roblox),
            (b"BLTH", Self::Roblox),
            (b"CSGPHS", Self::Roblox),
            (b"CSGK", Self::Roblox),
        ];
        signatures.into_iter().find(|(magic, _)| head.starts_with(magic)).map(|(_, format)| format)
    }

    fn from_keywords(head: &str) -> Option<Self> {
        if head.trim_ascii_start().starts_with('{') {
            return Some(Self::Gltf);
        }
        text::lines(head).find_map(|line| {
            Some(match line.text.split_whitespace().next()?.to_ascii_lowercase().as_str() {
                "v" => Self::Obj,
                "solid" | "facet" => Self::Stl,
                "ply" => Self::Ply,
                _ => return None,
            })
        })
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Obj => "OBJ",
            Self::Stl => "STL",
            Self::Gltf => "glTF",
            Self::Ply => "PLY",
            Self::Roblox => "Roblox",
            Self::Collada => "COLLADA",
            Self::Urdf => "URDF",
        })
    }
}
