//! The binary container's arrays, which hold one value for each instance of a class.

use std::rc::Rc;

use bolt_core::Vector;

use super::cframe::{CFrame, read_matrix};
use super::class::Property;
use super::tree::Value;
use crate::Result;
use crate::cursor::Cursor;
use crate::error::invalid_property;

pub(super) const STRING: u8 = 0x01;
const BOOL: u8 = 0x02;
const VECTOR3: u8 = 0x0e;
const CFRAME: u8 = 0x10;
const ENUM: u8 = 0x12;
const SHARED_STRING: u8 = 0x1c;

/// Reads the type and the `count` values that end a `PROP` chunk.
pub(super) fn read_values(
    mut cursor: Cursor<'_>,
    count: usize,
    property: Property,
    shared: &[Rc<[u8]>],
) -> Result<Vec<Result<Value>>> {
    let look_up = |index: u32| match shared.get(index as usize) {
        Some(bytes) => Ok(Value::Bytes(bytes.clone())),
        None => Err(invalid_property(property.label(), format!("lacks shared string {index}"))),
    };
    let values = match cursor.array("a property's type")? {
        [STRING] => (0..count)
            .map(|_| cursor.string("a string").map(|bytes| Ok(Value::Bytes(bytes.into()))))
            .collect::<Result<_>>()?,
        [BOOL] => {
            cursor.take(count, 1, "flags")?.iter().map(|&it| Ok(Value::Bool(it != 0))).collect()
        }
        [VECTOR3] => read_vectors(&mut cursor, count)?.map(|it| Ok(Value::Vector(it))).collect(),
        [CFRAME] => read_frames(&mut cursor, count)?,
        [ENUM] => read_words(&mut cursor, count)?.map(|it| Ok(Value::Token(it))).collect(),
        [SHARED_STRING] if property.may_be_shared() => {
            read_words(&mut cursor, count)?.map(look_up).collect()
        }
        [other] => {
            return Err(invalid_property(property.label(), format!("has the type {other:#04x}")));
        }
    };
    cursor.finish("a property's values")?;
    Ok(values)
}

/// Big-endian words, interleaved: all first bytes, then all second bytes, and so on.
fn read_words<'a>(
    cursor: &mut Cursor<'a>,
    count: usize,
) -> Result<impl Iterator<Item = u32> + use<'a>> {
    let bytes = cursor.take(count, 4, "an array of numbers")?;
    let word = move |index| [0, 1, 2, 3].map(|byte| bytes[byte * count + index]);
    Ok((0..count).map(word).map(u32::from_be_bytes))
}

/// All x, then all y, then all z, each with its sign in the lowest bit.
fn read_vectors<'a>(
    cursor: &mut Cursor<'a>,
    count: usize,
) -> Result<impl Iterator<Item = Vector> + use<'a>> {
    let mut axis = || read_words(cursor, count);
    let float = |word: u32| f32::from_bits(word.rotate_right(1));
    Ok(axis()?.zip(axis()?).zip(axis()?).map(move |((x, y), z)| [x, y, z].map(float).into()))
}

fn read_frames(cursor: &mut Cursor<'_>, count: usize) -> Result<Vec<Result<Value>>> {
    let matrices = (0..count).map(|_| read_matrix(cursor)).collect::<Result<Vec<_>>>()?;
    let frame = |(position, matrix)| Ok(Value::CFrame(Box::new(CFrame { position, matrix })));
    Ok(read_vectors(cursor, count)?.zip(matrices).map(frame).collect())
}

/// Instance ids, each stored as its zigzag difference from the one before.
pub(super) fn read_referents<'a>(
    cursor: &mut Cursor<'a>,
    count: usize,
) -> Result<impl Iterator<Item = i32> + use<'a>> {
    Ok(read_words(cursor, count)?.scan(0i32, |referent, word| {
        *referent = referent.wrapping_add((word >> 1) as i32 ^ -((word & 1) as i32));
        Some(*referent)
    }))
}

pub(super) fn write_referents(bytes: &mut Vec<u8>, referents: impl Iterator<Item = i32>) {
    let zigzag = |last: &mut i32, referent| {
        let step = referent - std::mem::replace(last, referent);
        Some(((step << 1) ^ (step >> 31)).to_be_bytes())
    };
    let words: Vec<_> = referents.scan(0, zigzag).collect();
    bytes.extend((0..4).flat_map(|byte| words.iter().map(move |word| word[byte])));
}

pub(super) fn write_count(bytes: &mut Vec<u8>, count: usize) {
    bytes.extend((count as u32).to_le_bytes());
}

pub(super) fn write_string(bytes: &mut Vec<u8>, string: &[u8]) {
    write_count(bytes, string.len());
    bytes.extend(string);
}
