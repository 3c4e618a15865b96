//! XML as a stream of elements, with no recursion and no entity expansion.

use std::fmt::Display;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::damaged;
use crate::quota::Allowance;
use crate::{Error, Result, cost};

pub(super) struct Elements<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    depth: usize,
    nesting: Allowance,
    pub memory: &'a mut Allowance,
}

impl<'a> Elements<'a> {
    pub fn new(text: &'a str, nesting: Allowance, memory: &'a mut Allowance) -> Result<Self> {
        // The reader copies a tag's name before it can be looked at. Only a large file has to be
        // searched for one that might not fit.
        memory.check_each(text.len(), cost::TEXT_WORK).or_else(|_| {
            let words = text.as_bytes().split(|byte| b" \t\r\n".contains(byte));
            memory.check_each(words.map(<[u8]>::len).max().unwrap_or(0), cost::TEXT_WORK)
        })?;
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Ok(Self { text, reader, depth: 0, nesting, memory })
    }

    /// Opens the next child of the open element, or else closes that and returns `None`.
    pub fn next_child(&mut self) -> Result<Option<BytesStart<'a>>> {
        self.advance(None)
    }

    /// As [`Elements::next_child`], and appends the text that it passes.
    pub fn advance(&mut self, mut text: Option<&mut String>) -> Result<Option<BytesStart<'a>>> {
        loop {
            let event = self.reader.read_event().map_err(|error| self.fault(error))?;
            if let Some(text) = &text {
                self.memory.check_each(text.len() + event.len(), cost::TEXT_WORK)?;
            }
            match (event, &mut text) {
                (Event::Start(element), _) => {
                    self.depth += 1;
                    self.nesting.check(self.depth)?;
                    // It keeps the names of all open elements, and attributes are copied.
                    self.memory.check_each(element.name().0.len(), 2 * self.depth)?;
                    self.memory.check_each(element.len(), cost::TEXT_WORK)?;
                    return Ok(Some(element));
                }
                (Event::End(_), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Event::Eof, _) if self.depth == 0 => return Ok(None),
                (Event::Eof, _) => return Err(self.fault("the file ends before </roblox>")),
                (Event::Text(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::CData(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::GeneralRef(reference), Some(text)) => self.resolve(&reference, text)?,
                _ => {}
            }
        }
    }

    /// Closes the open element, whatever it holds.
    pub fn skip(&mut self) -> Result<()> {
        let depth = self.depth;
        while self.depth >= depth {
            self.next_child()?;
        }
        Ok(())
    }

    /// Closes the open element and returns its own text.
    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        while self.advance(Some(&mut text))?.is_some() {
            self.skip()?;
        }
        self.memory.spend(text.capacity())?;
        Ok(text)
    }

    pub fn attribute(&self, element: &BytesStart<'_>, name: &str) -> Result<String> {
        let attribute = (element.try_get_attribute(name).map_err(|error| self.fault(error))?)
            .ok_or_else(|| self.fault(format!("<{}> has no {name}", element.name().0)))?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        Ok(value.map_err(|error| self.fault(error))?.into_owned())
    }

    /// An error at the line that has been reached.
    pub fn fault(&self, detail: impl Display) -> Error {
        let read = self.text.bytes().take(self.reader.buffer_position() as usize);
        let line = 1 + read.filter(|&byte| byte == b'\n').count();
        damaged("XML", format!("line {line}: {detail}"))
    }

    fn resolve(&self, reference: &BytesRef<'_>, text: &mut String) -> Result<()> {
        if reference.is_char_ref() {
            // Roblox writes characters that XML forbids, such as `&#0;`.
            let character = reference.resolve_char_ref().ok().flatten();
            text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
        } else {
            let unknown = || self.fault(format!("the entity &{}; is not known", &**reference));
            text.push_str(resolve_predefined_entity(reference).ok_or_else(unknown)?);
        }
        Ok(())
    }
}
