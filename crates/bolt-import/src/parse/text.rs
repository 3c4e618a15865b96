//! Lines, words and numbers, as editors save them.

use std::borrow::Cow;

use bolt_core::internal::MAX_LENGTH;
use bolt_hulls::internal::{NotText, Text, excerpt};

use super::soup::Soup;
use crate::file_error::{FileError, Result, malformed, unsupported};

/// What copying a byte of text may take, in buffers that double.
pub const COPY_BYTES: usize = 4;

/// What DOS put at the end of a text file.
const END_OF_FILE: char = '\x1a';

pub fn not_text(cause: NotText) -> FileError {
    unsupported(cause.to_string())
}

/// The text, once the soup has room for it and for copies of its longest line.
///
/// Only keywords and numbers are read, so that a name in another encoding does no harm.
pub fn decode<'a>(bytes: &'a [u8], soup: &mut Soup) -> Result<Cow<'a, str>> {
    soup.hold(Text::memory_for(bytes))?;
    let text = Text::decode(bytes).map_err(not_text)?.content;
    // Only a large file has to be searched for a line that might not fit.
    if soup.check_work(text.len().saturating_mul(COPY_BYTES)).is_err() {
        let longest = text.as_bytes().split(is_line_end).map(<[u8]>::len).max();
        soup.hold(longest.unwrap_or(0).saturating_mul(2 * COPY_BYTES))?;
    }
    Ok(text)
}

pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// Lines that end in LF, CRLF or CR.
pub struct Lines<'a> {
    pub rest: &'a str,
    pub number: usize,
}

pub fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text, number: 0 }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let end = self.rest.as_bytes().iter().position(is_line_end);
        let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        Some(Line { number: self.number, text })
    }
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The words of a line in a binary file, which is not decoded.
pub fn ascii_words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| byte.is_ascii() && is_blank(byte.into())).filter(|word| !word.is_empty())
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

/// Whether a word is a number, or some C library's spelling of one that is not finite.
pub fn is_numeric(word: &str) -> bool {
    let lower = || word.trim_start_matches(['+', '-']).to_ascii_lowercase();
    word.parse::<f64>().is_ok()
        || ["nan", "qnan", "snan", "inf", "1.#"].iter().any(|it| lower().starts_with(it))
}

/// Passes over a line that is no statement, unless it may be a vertex or a face that was mangled.
pub fn skip_stray_line(line: &str, soup: &mut Soup) -> bool {
    let runs = line.split(|it: char| !it.is_ascii_digit() && !matches!(it, '.' | '-' | '+'));
    let is_stray = runs.filter(|run| run.parse::<f64>().is_ok()).nth(2).is_none();
    if is_stray {
        note_stray_line(line, soup);
    }
    is_stray
}

pub fn note_stray_line(line: &str, soup: &mut Soup) {
    soup.note(&format!("the line {} was left out", excerpt(line.trim())));
}
