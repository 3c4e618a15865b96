//! An [`Export`] as the `Folder` that holds it.

use super::attributes::{self, Attribute};
use super::class::{Property, Role};
use super::tree::{Instance, Tree};
use crate::error::invalid_property;
use crate::export::chunk_name;
use crate::{ErrorKind, Export, Result};

const FORMAT: Attribute<'_> = Attribute::Text(b"BoltHulls");

/// The export in `folder`, or `None` if it is an ordinary folder.
pub(super) fn read(tree: &Tree, folder: &Instance) -> Option<Result<Export>> {
    let chunks = || tree.children(folder).filter(|child| child.role == Role::Chunk);
    let format = folder.bytes(Property::Attributes).and_then(|bytes| {
        let bytes = bytes.unwrap_or_default();
        Ok((bytes, attributes::find(bytes, "Format")?))
    });
    match format {
        Ok((bytes, format)) => (format == Some(FORMAT)).then(|| read_export(bytes, chunks())),
        // With its attributes unreadable, only its children tell an export from any folder.
        Err(error) => chunks().any(|it| it.name() == Ok(chunk_name(0))).then_some(Err(error)),
    }
}

fn read_export<'a>(bytes: &[u8], chunks: impl Iterator<Item = &'a Instance>) -> Result<Export> {
    let get = |name| -> Result<_> {
        Ok(attributes::find(bytes, name)?.ok_or(ErrorKind::MissingProperty { name })?)
    };
    let count = |name| match get(name)? {
        Attribute::Number(number) if number as usize as f64 == number => Ok(number as usize),
        Attribute::Number(number) => {
            Err(invalid_property(name, format!("is {number}, not a count")))
        }
        Attribute::Text(_) => Err(invalid_property(name, "is text, not a count")),
    };
    let Attribute::Text(hash) = get("Hash")? else {
        return Err(invalid_property("Hash", "is a number, not text"));
    };
    Ok(Export {
        byte_length: count("ByteLength")?,
        stored_length: count("StoredLength")?,
        hash: String::from_utf8_lossy(hash).into_owned(),
        chunk_count: count("ChunkCount")?,
        chunks: chunks.map(read_chunk).collect::<Result<_>>()?,
    })
}

fn read_chunk(chunk: &Instance) -> Result<(String, String)> {
    let text = String::from_utf8_lossy(chunk.bytes(Property::Value)?.unwrap_or_default());
    // A formatter may have wrapped the line. The hash still vouches for the content.
    Ok((chunk.name()?, text.split_ascii_whitespace().collect()))
}

/// The `AttributesSerialize` of an export's folder.
pub(super) fn write_attributes(export: &Export) -> Vec<u8> {
    let count = |count: usize| Attribute::Number(count as f64);
    attributes::write(&[
        ("ByteLength", count(export.byte_length)),
        ("ChunkCount", count(export.chunk_count)),
        ("Format", FORMAT),
        ("Hash", Attribute::Text(export.hash.as_bytes())),
        ("StoredLength", count(export.stored_length)),
        ("Version", count(1)),
    ])
}
