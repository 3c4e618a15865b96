//! The numbers after a PLY header, one at a time.

use super::header::Encoding;
use crate::file_error::{Result, malformed};
use crate::import::scalar::Scalar;
use crate::import::text::{self, Line, Lines};

pub struct Values<'a> {
    encoding: Encoding,
    lines: Lines<'a>,
    /// In text, the line of the present record, and how much of it has been read.
    record: Option<Line<'a>>,
    column: usize,
}

impl<'a> Values<'a> {
    pub fn new(encoding: Encoding, lines: Lines<'a>) -> Self {
        Self { encoding, lines, record: None, column: 0 }
    }

    pub fn line(&self) -> Option<usize> {
        (self.encoding == Encoding::Text).then_some(self.lines.number)
    }

    pub fn next(&mut self, scalar: Scalar) -> Result<f64> {
        let cut_short = || malformed("it is cut short: it holds less than its header states");
        if let Encoding::Binary { is_big_endian } = self.encoding {
            let value = scalar.read(self.lines.rest, is_big_endian).ok_or_else(cut_short)?;
            self.lines.rest = &self.lines.rest[scalar.size()..];
            return Ok(value);
        }
        if self.record.is_none() {
            (self.record, self.column) = (Some(self.next_line().ok_or_else(cut_short)?), 0);
        }
        let word = self.next_word();
        text::number(word.ok_or_else(|| malformed("it has fewer values than the header states"))?)
    }

    /// A record of text is one line, so that a wrong header cannot shift values unseen.
    pub fn end_record(&mut self) -> Result<()> {
        if self.next_word().is_some() {
            return Err(malformed("it has more values than the header states"));
        }
        self.record = None;
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        match self.next_line() {
            Some(_) => Err(malformed("it holds more than its header states").on_line(self.line())),
            None => Ok(()),
        }
    }

    fn next_line(&mut self) -> Option<Line<'a>> {
        self.lines.find(|line| text::words(&line.text).next().is_some_and(|it| it != "comment"))
    }

    fn next_word(&mut self) -> Option<&str> {
        let line = &self.record.as_ref()?.text;
        let rest = line[self.column..].trim_start_matches(text::is_blank);
        let word = text::words(rest).next()?;
        self.column = line.len() - rest.len() + word.len();
        Some(word)
    }
}
