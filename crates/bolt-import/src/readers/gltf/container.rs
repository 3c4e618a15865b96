//! A glTF file's JSON, and the binary chunk that a GLB file adds.

use std::borrow::Cow;

use bolt_hulls::internal::{Text, excerpt};
use serde::de::DeserializeOwned;

use super::extensions;
use super::schema::{Preamble, Version};
use crate::file_error::{Result, check_limit, malformed, unsupported};
use crate::parse::soup::Soup;
use crate::parse::text;

pub const GLB_MAGIC: &[u8] = b"glTF";

/// What an object, a list and one more item may take in memory, which is far more than in the file.
const MARK_BYTES: [(u8, usize); 3] = [(b'{', 256), (b'[', 128), (b',', 64)];

pub struct Container<'a> {
    json: Cow<'a, str>,
    pub binary: Option<&'a [u8]>,
    /// The memory that is counted for the JSON's objects.
    pub object_bytes: usize,
}

pub fn open<'a>(bytes: &'a [u8], soup: &mut Soup) -> Result<Container<'a>> {
    let (json, binary) = if bytes.starts_with(GLB_MAGIC) { split(bytes)? } else { (bytes, None) };
    // Enough to convert the text, or to copy its strings and decode the buffers in them.
    soup.hold(json.len().saturating_mul(text::COPY_BYTES))?;
    let json = Text::decode(json).map_err(text::not_text)?.content;
    let counts @ [(objects, _), ..] =
        MARK_BYTES.map(|(mark, each)| (json.bytes().filter(|&it| it == mark).count(), each));
    check_limit("instances", soup.limits.instances(), objects)?;
    counts.into_iter().try_for_each(|(count, each)| soup.hold(count.saturating_mul(each)))?;
    let container =
        Container { json, binary, object_bytes: objects.saturating_mul(MARK_BYTES[0].1) };
    let preamble: Preamble = container.parse()?;
    check_version(&preamble.asset.version)?;
    extensions::check(&preamble.extensions_required, &container, soup)?;
    Ok(container)
}

impl Container<'_> {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.json.trim_end_matches(text::is_blank)).map_err(|error| {
            let (line, column) = (error.line(), error.column());
            let message = error.to_string();
            let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
            malformed(format!("column {column}: not valid glTF: {cause}")).on_line(line)
        })
    }
}

fn check_version(version: &Version) -> Result<()> {
    let version = match version {
        Version::Text(text) => text,
        Version::Number(number) => &number.to_string(),
    };
    if version.split('.').next() != Some("2") {
        return Err(unsupported(format!("it is glTF {}, but only 2 is read", excerpt(version))));
    }
    Ok(())
}

/// The JSON chunk and the binary one.
fn split(mut bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let actual = bytes.len();
    let [_, version, stated] = words(&mut bytes)?;
    if version != 2 {
        return Err(unsupported(format!("it is GLB version {version}, but only 2 is read")));
    }
    let mut chunks =
        stated.checked_sub(actual - bytes.len()).and_then(|it| bytes.get(..it)).ok_or_else(
            || malformed(format!("it is cut short: it states {stated} bytes, but has {actual}")),
        )?;
    let (mut json, mut binary) = (None, None);
    while !chunks.is_empty() && binary.is_none() {
        let [length, kind] = words(&mut chunks)?;
        let data = chunks.split_off(..length).ok_or_else(|| {
            malformed(format!("a GLB chunk of {length} bytes runs past the end of the file"))
        })?;
        match &(kind as u32).to_le_bytes() {
            b"JSON" => json = json.or(Some(data)),
            b"BIN\0" => binary = Some(data),
            _ => {}
        }
    }
    Ok((json.ok_or_else(|| malformed("the GLB file has no JSON chunk"))?, binary))
}

fn words<const N: usize>(bytes: &mut &[u8]) -> Result<[usize; N]> {
    let taken =
        bytes.split_off(..4 * N).ok_or_else(|| malformed("it is cut short in a GLB header"))?;
    let words: &[[u8; 4]] = bytemuck::cast_slice(taken);
    Ok(std::array::from_fn(|at| u32::from_le_bytes(words[at]) as usize))
}
