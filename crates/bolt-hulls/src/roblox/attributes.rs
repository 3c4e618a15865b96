//! An instance's attributes, as its `AttributesSerialize` property holds them.

use super::cframe::read_matrix;
use super::columns::{write_count, write_string};
use crate::Result;
use crate::cursor::Cursor;
use crate::error::damaged;

const STRING: u8 = 0x02;
const INT32: u8 = 0x04;
const FLOAT32: u8 = 0x05;
const FLOAT64: u8 = 0x06;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Attribute<'a> {
    Text(&'a [u8]),
    Number(f64),
}

/// The attribute of that name, if it is text or a number.
pub(super) fn find<'a>(bytes: &'a [u8], name: &str) -> Result<Option<Attribute<'a>>> {
    let mut cursor = Cursor::new(bytes);
    let count = if bytes.is_empty() { 0 } else { cursor.count("the attribute count")? };
    for _ in 0..count {
        let is_wanted = cursor.string("an attribute's name")? == name.as_bytes();
        let value = read_value(&mut cursor)?;
        if is_wanted {
            return Ok(value);
        }
    }
    Ok(None)
}

const VALUE: &str = "an attribute's value";

fn read_value<'a>(cursor: &mut Cursor<'a>) -> Result<Option<Attribute<'a>>> {
    Ok(Some(match cursor.array("an attribute's type")? {
        [STRING] => Attribute::Text(cursor.string(VALUE)?),
        [INT32] => Attribute::Number(i32::from_le_bytes(cursor.array(VALUE)?).into()),
        [FLOAT32] => Attribute::Number(f32::from_le_bytes(cursor.array(VALUE)?).into()),
        [FLOAT64] => Attribute::Number(f64::from_le_bytes(cursor.array(VALUE)?)),
        [other] => return skip_value(cursor, other).map(|()| None),
    }))
}

/// Passes over an attribute that a user has added. No type stores its length, so each must be
/// known.
fn skip_value(cursor: &mut Cursor<'_>, kind: u8) -> Result<()> {
    let (count, width) = match kind {
        0x03 => (1, 1),                     // bool
        0x0e => (1, 4),                     // BrickColor
        0x09 | 0x10 | 0x1b => (2, 4),       // UDim, Vector2, NumberRange
        0x0f | 0x11 => (3, 4),              // Color3, Vector3
        0x0a | 0x1c => (4, 4),              // UDim2, Rect
        0x17 => (cursor.count(VALUE)?, 12), // NumberSequence
        0x19 => (cursor.count(VALUE)?, 20), // ColorSequence
        0x14 => {
            // CFrame
            cursor.vector(VALUE)?;
            return read_matrix(cursor).map(drop);
        }
        0x15 => {
            // EnumItem
            cursor.string(VALUE)?;
            (1, 4)
        }
        0x21 => {
            // Font
            cursor.take(3, 1, VALUE)?;
            cursor.string(VALUE)?;
            (cursor.count(VALUE)?, 1)
        }
        _ => return Err(damaged("attributes", format!("the type {kind:#04x} is not known"))),
    };
    cursor.take(count, width, VALUE).map(drop)
}

pub(super) fn write(attributes: &[(&str, Attribute<'_>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    write_count(&mut bytes, attributes.len());
    for (name, value) in attributes {
        write_string(&mut bytes, name.as_bytes());
        match value {
            Attribute::Text(text) => {
                bytes.push(STRING);
                write_string(&mut bytes, text);
            }
            Attribute::Number(number) => {
                bytes.push(FLOAT64);
                bytes.extend(number.to_le_bytes());
            }
        }
    }
    bytes
}
