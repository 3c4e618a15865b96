//! MTL libraries: each material's diffuse color, opacity and texture.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::{argument, without_comment};
use crate::appearance::Material;
use crate::file_error::Result;
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::text;

/// A name and its entry in a table that doubles, for each byte of the shortest `newmtl`.
const LIBRARY_BYTES: usize = 24;

pub struct Materials<'a> {
    nearby: &'a Nearby<'a>,
    libraries: HashSet<String>,
    known: HashMap<String, Definition>,
}

struct Definition {
    color: [f32; 4],
    texture: Option<String>,
}

impl<'a> Materials<'a> {
    pub fn new(nearby: &'a Nearby<'a>) -> Self {
        Self { nearby, libraries: HashSet::new(), known: HashMap::new() }
    }

    pub fn load(&mut self, names: &str, soup: &mut Soup) -> Result<()> {
        for name in library_names(names) {
            soup.hold(name.len().saturating_mul(LIBRARY_BYTES))?;
            if self.libraries.insert(name.into()) {
                let read = self.read(name, soup);
                soup.or_note("a material", read);
            }
        }
        Ok(())
    }

    fn read(&mut self, library: &str, soup: &mut Soup) -> Result<()> {
        let bytes = self.nearby.fetch_artwork("library", library)?;
        soup.check_work(bytes.len().saturating_mul(LIBRARY_BYTES))?;
        soup.hold(bytes.len() * LIBRARY_BYTES)?;
        let (text, mut current) = (text::decode(&bytes, soup)?, None);
        for (keyword, rest) in statements(&text) {
            let values = || text::words(rest).map_while(|word| word.parse::<f32>().ok());
            match (&*keyword, &mut current) {
                ("newmtl", _) => {
                    let plain = Definition { color: Material::WHITE, texture: None };
                    current = Some(self.known.entry(rest.into()).or_insert(plain));
                }
                // One value is a gray.
                ("kd", Some(it)) => {
                    it.color[..3]
                        .iter_mut()
                        .zip(values().cycle())
                        .for_each(|(to, from)| *to = from);
                }
                ("d", Some(it)) => it.color[3] = values().next().unwrap_or(1.0),
                ("map_kd", Some(it)) => it.texture = Some(beside(library, map_file(rest))),
                _ => {}
            }
        }
        Ok(())
    }

    pub fn select(&self, name: &str, soup: &mut Soup) -> Result<()> {
        let material = self.known.get(name).map(|Definition { color, texture }| {
            let load = |name: &str| soup.image(name, || self.nearby.fetch_artwork("image", name));
            let image = texture.as_deref().and_then(load);
            // Exporters write a gray or black that they do not use beside a texture.
            Material::new(if image.is_some() { [1.0, 1.0, 1.0, color[3]] } else { *color }, image)
        });
        soup.set_material(material)
    }
}

/// Each line's first word in lower case, and the rest.
fn statements(text: &str) -> impl Iterator<Item = (String, &str)> {
    text::lines(text).filter_map(|line| {
        let statement = without_comment(line.text);
        Some((text::words(statement).next()?.to_ascii_lowercase(), argument(statement)))
    })
}

/// Spaces part the libraries of one statement, but exporters also leave them in a name.
fn library_names(names: &str) -> Vec<&str> {
    const MAX_LIBRARIES: usize = 64;
    let words = text::words(names);
    let is_list = words.clone().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
    if is_list { words.take(MAX_LIBRARIES).collect() } else { vec![names.trim_matches('"')] }
}

/// The file of a map, which follows options such as `-s 1 1 1`.
fn map_file(mut rest: &str) -> &str {
    let is_option = |word: &str| {
        word.starts_with('-') || matches!(word, "on" | "off") || word.parse::<f64>().is_ok()
    };
    let has_options = rest.starts_with('-');
    while has_options && text::words(rest).next().is_some_and(is_option) {
        rest = argument(rest);
    }
    rest.trim_matches('"')
}

/// A library names its images from its own folder.
fn beside(library: &str, file: &str) -> String {
    Path::new(&library.replace('\\', "/")).with_file_name(file).to_string_lossy().into()
}

/// The libraries that an OBJ file names.
pub fn libraries(text: &str) -> Vec<String> {
    let named = statements(text).filter(|(keyword, _)| keyword == "mtllib");
    named.flat_map(|(_, names)| library_names(names)).map(Into::into).collect()
}

/// Every image that a library names.
pub fn maps(text: &str) -> Vec<String> {
    let is_map = |it: &str| it.starts_with("map_") || matches!(it, "bump" | "norm" | "disp");
    statements(text).filter(|it| is_map(&it.0)).map(|(_, rest)| map_file(rest).into()).collect()
}
