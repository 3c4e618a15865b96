//! The numbers after a PLY header, one at a time.

use crate::file_error::{Result, malformed};
use crate::parse::scalar::Scalar;
use crate::parse::text::{self, Lines};

pub enum Values<'a> {
    Binary {
        rest: &'a [u8],
        is_big_endian: bool,
    },
    Text {
        lines: Lines<'a>,
        /// What is left of the present record's line.
        record: Option<&'a str>,
    },
}

impl<'a> Values<'a> {
    pub fn text(lines: Lines<'a>) -> Self {
        Self::Text { lines, record: None }
    }

    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Binary { .. } => None,
            Self::Text { lines, .. } => Some(lines.number),
        }
    }

    pub fn next(&mut self, scalar: Scalar) -> Result<f64> {
        self.next_by(scalar, text::number)
    }

    /// A value that moves no triangle, however it is spelled.
    pub fn next_unchecked(&mut self, scalar: Scalar) -> Result<f64> {
        self.next_by(scalar, |word| Ok(word.parse().unwrap_or(0.0)))
    }

    fn next_by(&mut self, scalar: Scalar, parse: impl Fn(&str) -> Result<f64>) -> Result<f64> {
        let cut_short = || malformed("it is cut short: it holds less than its header states");
        match self {
            Self::Binary { rest, is_big_endian } => {
                let value = scalar.read(rest, *is_big_endian).ok_or_else(cut_short)?;
                *rest = &rest[scalar.size()..];
                Ok(value)
            }
            Self::Text { lines, record } => {
                let started = record.map(|line| line.trim_start_matches(text::is_blank));
                let line = started.filter(|line| !line.is_empty()).or_else(|| next_record(lines));
                let line = line.ok_or_else(cut_short)?.trim_start_matches(text::is_blank);
                let word = text::words(line).next().unwrap_or_default();
                *record = Some(&line[word.len()..]);
                parse(word)
            }
        }
    }

    /// A record of text may take several lines, but ends with one, so that a wrong header cannot
    /// shift values unseen.
    pub fn end_record(&mut self) -> Result<()> {
        if let Self::Text { record, .. } = self
            && record.take().is_some_and(|rest| text::words(rest).next().is_some())
        {
            return Err(malformed("it has more or fewer values than the header states"));
        }
        Ok(())
    }

    /// Fails if anything but blanks and comments is left.
    pub fn finish(mut self) -> Result<()> {
        let has_more = match &mut self {
            Self::Binary { rest, .. } => (rest.split(text::is_line_end))
                .any(|line| text::ascii_words(line).next().is_some_and(|it| it != b"comment")),
            Self::Text { lines, .. } => next_record(lines).is_some(),
        };
        if has_more {
            return Err(malformed("it holds more than its header states").on_line(self.line()));
        }
        Ok(())
    }
}

fn next_record<'a>(lines: &mut Lines<'a>) -> Option<&'a str> {
    let is_record = |line: &&str| text::words(line).next().is_some_and(|it| it != "comment");
    lines.map(|line| line.text).find(is_record)
}
