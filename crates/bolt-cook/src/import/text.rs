//! Text as editors save it: any encoding, any line ending.

use std::borrow::Cow;

use bolt_core::internal::MAX_LENGTH;
use bolt_hulls::internal::excerpt;

use super::soup::Soup;
use crate::file_error::{FileError, Result, malformed};

const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

/// What copying a byte as UTF-8 may take: a bad one becomes three, in a buffer that doubles.
pub const COPY_BYTES: usize = 4;

/// What DOS put at the end of a text file.
const END_OF_FILE: char = '\x1a';

/// The text in an encoding of which ASCII is a part, without a byte-order mark.
///
/// Only keywords and numbers are read, so that it does not matter which such encoding names have.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    let (units, read): (_, fn([u8; 2]) -> u16) = match bytes {
        [0xff, 0xfe, rest @ ..] => (rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => (rest, u16::from_be_bytes),
        [1..=127, 0, 1..=127, 0, ..] => (bytes, u16::from_le_bytes),
        [0, 1..=127, 0, 1..=127, ..] => (bytes, u16::from_be_bytes),
        _ => return bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes).into(),
    };
    let characters = char::decode_utf16(units.as_chunks().0.iter().map(|&pair| read(pair)));
    let text: String = characters.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
    text.into_bytes().into()
}

/// As [`decode`], once the soup has room for the text and for copies of its longest line.
pub fn decode_within<'a>(bytes: &'a [u8], soup: &mut Soup) -> Result<Cow<'a, [u8]>> {
    if matches!(decode(&bytes[..bytes.len().min(4)]), Cow::Owned(_)) {
        soup.hold(bytes.len().saturating_mul(COPY_BYTES))?;
    }
    let text = decode(bytes);
    // Only a large file has to be searched for a line that might not fit.
    if soup.check_work(text.len().saturating_mul(COPY_BYTES)).is_err() {
        let longest = text.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::len).max();
        soup.hold(longest.unwrap_or(0).saturating_mul(2 * COPY_BYTES))?;
    }
    Ok(text)
}

pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: Cow<'a, str>,
}

/// Lines that end in LF, CRLF or CR.
pub struct Lines<'a> {
    pub rest: &'a [u8],
    pub number: usize,
}

pub fn lines(text: &[u8]) -> Lines<'_> {
    Lines { rest: text, number: 0 }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(Line { number: self.number, text: String::from_utf8_lossy(text) })
    }
}

/// Whether a character parts words. Files that were joined have byte-order marks in the middle.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\0' | END_OF_FILE)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// Any number, finite or not.
pub fn number(word: &str) -> Result<f64> {
    word.parse().map_err(|_| not_a_number(word))
}

fn not_a_number(word: &str) -> FileError {
    let has_decimal_comma = !word.ends_with(',') && word.replace(',', ".").parse::<f64>().is_ok();
    let advice = if has_decimal_comma { ": it has a decimal comma, not a point" } else { "" };
    malformed(format!("{} is not a number{advice}", excerpt(word)))
}

/// The next three words as a position.
pub fn position<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<[f64; 3]> {
    let mut position = [0.0; 3];
    for (count, value) in position.iter_mut().enumerate() {
        let short = || malformed(format!("a vertex needs 3 coordinates, but has {count}"));
        let word = words.next().ok_or_else(short)?;
        *value = number(word)?;
        if value.is_nan() || value.abs() > MAX_LENGTH.into() {
            return Err(malformed(format!("the coordinate {} is out of range", excerpt(word))));
        }
    }
    Ok(position)
}
