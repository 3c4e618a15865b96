//! What a PLY header says of the data after it.

use bolt_hulls::internal::excerpt;

use crate::file_error::{Result, malformed};
use crate::parse::scalar::Scalar;
use crate::parse::soup::Soup;
use crate::parse::text::{self, Lines};

/// Real headers have tens of lines, and those of Gaussian splats about a hundred.
const MAX_DECLARATIONS: usize = 10_000;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Encoding {
    #[default]
    Text,
    Binary {
        is_big_endian: bool,
    },
}

#[derive(Default)]
pub struct Header {
    pub encoding: Encoding,
    pub elements: Vec<Element>,
    /// The images that comments name.
    pub textures: Vec<String>,
}

pub struct Element {
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub struct Property {
    pub name: String,
    /// The type of the length, if it is a list.
    pub length: Option<Scalar>,
    pub scalar: Scalar,
}

/// The bytes up to and including the line `end_header`, and the rest. UTF-16 has no rest.
pub fn split(bytes: &[u8]) -> (&[u8], &[u8]) {
    let mut length = 0;
    for line in bytes.split_inclusive(text::is_line_end) {
        length += line.len();
        if text::ascii_words(line).next().is_some_and(|it| it.eq_ignore_ascii_case(b"end_header")) {
            length += usize::from(bytes[length - 1..].starts_with(b"\r\n"));
            break;
        }
    }
    bytes.split_at(length)
}

impl Header {
    /// Leaves `lines` at the line after `end_header`.
    pub fn read(lines: &mut Lines, soup: &mut Soup) -> Result<Self> {
        let (mut header, mut declarations) = (Self::default(), 0);
        for line in &mut *lines {
            let words: Vec<_> = text::words(line.text).take(6).map(str::to_lowercase).collect();
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            if words == ["end_header"] {
                return Ok(header);
            }
            declarations += usize::from(matches!(words[..], ["element" | "property", ..]));
            if declarations > MAX_DECLARATIONS {
                let reason = format!("the header has over {MAX_DECLARATIONS} declarations");
                return Err(malformed(reason).on_line(line.number));
            }
            header.declare(&words, line.text, soup).map_err(|error| error.on_line(line.number))?;
        }
        Err(malformed("it is cut short: there is no `end_header`").on_line(lines.number))
    }

    fn declare(&mut self, words: &[&str], line: &str, soup: &mut Soup) -> Result<()> {
        let wrong = || malformed(format!("{} is no line of a PLY header", excerpt(line.trim())));
        match *words {
            ["comment", "texturefile", _, ..] if self.textures.len() < MAX_DECLARATIONS => {
                soup.hold(line.len())?;
                self.textures.push(text::words(line).skip(2).collect::<Vec<_>>().join(" "));
            }
            [] | ["ply"] | ["comment" | "obj_info", ..] => {}
            ["format", "ascii", _] => self.encoding = Encoding::Text,
            ["format", order @ ("binary_little_endian" | "binary_big_endian"), _] => {
                self.encoding = Encoding::Binary { is_big_endian: order == "binary_big_endian" };
            }
            ["element", name, count] => {
                let count = count.parse().map_err(|_| wrong())?;
                self.elements.push(Element { name: name.into(), count, properties: vec![] });
            }
            ["property", ref types @ .., name] => {
                // In text, a value is one word whatever its type.
                let mut scalar = |kind: &str| match (standard_scalar(kind), self.encoding) {
                    (Some(scalar), _) => Ok(scalar),
                    (None, encoding) => {
                        if !matches!(name, "x" | "y" | "z" | "vertex_indices" | "vertex_index") {
                            let (name, kind) = (excerpt(name), excerpt(kind));
                            soup.note(&format!("the property {name} of type {kind} was left out"));
                        }
                        let word = (encoding == Encoding::Text).then_some(Scalar::F64);
                        let unknown = || malformed(format!("{} is no PLY type", excerpt(kind)));
                        other_scalar(kind).or(word).ok_or_else(unknown)
                    }
                };
                let (length, scalar) = match *types {
                    ["list", length, item] => (Some(scalar(length)?), scalar(item)?),
                    [item] => (None, scalar(item)?),
                    _ => return Err(wrong()),
                };
                let element = self.elements.last_mut().ok_or_else(wrong)?;
                element.properties.push(Property { name: name.into(), length, scalar });
            }
            ["format" | "element" | "property", ..] => return Err(wrong()),
            _ => text::note_stray_line(line, soup),
        }
        Ok(())
    }
}

fn standard_scalar(name: &str) -> Option<Scalar> {
    Some(match name {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}

/// The types that exporters have added.
fn other_scalar(name: &str) -> Option<Scalar> {
    match name {
        "bool" => Some(Scalar::U8),
        "int64" => Some(Scalar::I64),
        "uint64" => Some(Scalar::U64),
        _ => None,
    }
}
