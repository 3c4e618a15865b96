//! Names, which come from files and must stay text in every format.

use std::collections::HashMap;
use std::path::Path;

pub const MESH_LABEL: &str = "mesh";

/// Roblox cuts names at 100 bytes, and a file's name has to fit twice into a mesh's path.
pub const MAX_BYTES: usize = 80;

pub fn hull_label(index: usize) -> String {
    format!("hull_{index}")
}

/// A model's name: not empty, on one line, and reserved in no format.
pub struct Name(String);

impl Name {
    pub fn of(path: &Path) -> Self {
        Self::new(&path.file_stem().unwrap_or_default().to_string_lossy())
    }

    pub fn new(text: &str) -> Self {
        // A backslash joins two lines of OBJ, and `::` is a scope in SDF.
        let is_unsafe = |it: char| {
            it.is_control()
                || matches!(
                    it,
                    '\\' | '/' | ':' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}'
                )
        };
        // The simulators keep `world` for the ground, and SDF keeps every `__name__`.
        let is_reserved = |it: &str| it == "world" || it.starts_with("__") && it.ends_with("__");
        Self(match text[..text.floor_char_boundary(MAX_BYTES)].trim().replace(is_unsafe, "_") {
            name if name.is_empty() => "model".into(),
            name if is_reserved(&name) => name + "_model",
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

/// A name for each of these relative paths that no other has, in either case: its stem, or else that
/// with its folders, then with its extension too, and at last with a number.
pub fn distinct_names(paths: &[&Path]) -> Vec<String> {
    let spell = |at: usize, detail: usize| {
        let joined =
            |path: &Path| Vec::from_iter(path.iter().map(|it| it.to_string_lossy())).join("_");
        let path = paths[at];
        match detail {
            0 => Name::of(path).0,
            1 => Name::new(&joined(&path.with_extension(""))).0,
            2 => Name::new(&joined(path).replace('.', "_")).0,
            _ => Name::new(&format!("{}_{}", at + 1, Name::of(path).0)).0,
        }
    };
    let mut names = Vec::from_iter((0..paths.len()).map(|at| spell(at, 0)));
    for detail in 1.. {
        let mut holders = HashMap::<_, Vec<usize>>::new();
        for (at, name) in names.iter().enumerate() {
            holders.entry(name.to_lowercase()).or_default().push(at);
        }
        if holders.len() == names.len() {
            break;
        }
        for at in holders.into_values().filter(|it| it.len() > 1).flatten() {
            names[at] = spell(at, detail);
        }
    }
    names
}
