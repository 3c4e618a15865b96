//! XML as a flat tree of places in its text, with no recursion and no entity expansion.
//!
//! Prefixes need no declaration, since robots' files often lack one.

use std::borrow::Cow;
use std::cell::Cell;
use std::iter::successors;
use std::ops::Range;

use bolt_hulls::internal::Text;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use quick_xml::events::attributes::Attributes;
use quick_xml::{Reader, XmlVersion};

use super::soup::Soup;
use super::text::{COPY_BYTES, not_text};
use crate::file_error::{FileError, Result, check_limit, malformed};

/// An element in a list that doubles, and what a reader keeps of it.
const ELEMENT_BYTES: usize = 256;

/// A document's elements.
#[derive(Debug)]
pub struct Tree<'a> {
    text: &'a str,
    /// In the order of their start tags.
    nodes: Vec<Node>,
    /// The bytes that were looked at. References let a file have a part of it read many times.
    work: Cell<usize>,
}

#[derive(Debug)]
struct Node {
    range: Range<usize>,
    /// What lies between its tags.
    content: Range<usize>,
    name_length: usize,
    parent: Option<usize>,
    /// The index after that of its last descendant.
    end: usize,
}

/// An element of a [`Tree`].
#[derive(Clone, Copy, Debug)]
pub struct Element<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

/// The text, once the soup has room for it and for the parser's copy of a name.
pub(crate) fn decode<'a>(bytes: &'a [u8], soup: &mut Soup) -> Result<Text<'a>> {
    soup.hold(Text::memory_for(bytes))?;
    let text = Text::decode(bytes).map_err(not_text)?;
    // Only a large file has to be searched for a word that might not fit.
    if soup.check_work(text.content.len().saturating_mul(COPY_BYTES)).is_err() {
        let longest = text.content.split([' ', '\t', '\r', '\n', '<']).map(str::len).max();
        soup.check_work(longest.unwrap_or(0).saturating_mul(COPY_BYTES))?;
    }
    Ok(text)
}

fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader
}

/// The name of the first element, without its prefix.
pub(crate) fn root_name(text: &str) -> Option<String> {
    let mut reader = reader(text);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(local(tag.name().0).into()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

fn local(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

fn line_at(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset.min(text.len())];
    1 + [b'\n', b'\r']
        .map(|end| before.iter().filter(|&&it| it == end).count())
        .into_iter()
        .max()
        .unwrap_or(0)
}

impl<'a> Tree<'a> {
    /// Parses text that [`Tree::within_limits`] has accepted before.
    pub fn new(text: &'a str) -> Result<Self> {
        Self::parse(text, |_, _| Ok(()))
    }

    pub(crate) fn within_limits(text: &'a str, soup: &mut Soup) -> Result<Self> {
        Self::parse(text, |count, depth| {
            check_limit("instances", soup.limits.instances(), count)?;
            check_limit("nesting", soup.limits.nesting(), depth)?;
            soup.hold(ELEMENT_BYTES)
        })
    }

    /// Reads up to the end of the root. `admit` gets the count and the depth of each element.
    fn parse(text: &'a str, mut admit: impl FnMut(usize, usize) -> Result<()>) -> Result<Self> {
        // The parser's positions leave out a byte-order mark.
        let skipped = if text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        let (mut reader, mut nodes, mut open) = (reader(text), Vec::<Node>::new(), Vec::new());
        while nodes.is_empty() || !open.is_empty() {
            let start = skipped + reader.buffer_position() as usize;
            let invalid = |cause: &dyn std::fmt::Display| {
                malformed(format!("not valid XML: {cause:.200}")).on_line(line_at(text, start))
            };
            let event = reader.read_event().map_err(|error| invalid(&error.to_string()))?;
            let end = skipped + reader.buffer_position() as usize;
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    admit(nodes.len() + 1, open.len() + 1)?;
                    if let Some(error) = tag.attributes().with_checks(false).find_map(Result::err) {
                        return Err(invalid(&error));
                    }
                    let (index, parent) = (nodes.len(), open.last().copied());
                    let (range, content, name_length) = (start..end, end..end, tag.name().0.len());
                    nodes.push(Node { range, content, name_length, parent, end: index + 1 });
                    open.extend(matches!(event, Event::Start(_)).then_some(index));
                }
                Event::End(_) => {
                    let (count, index) = (nodes.len(), open.pop());
                    let node =
                        &mut nodes[index.ok_or_else(|| invalid(&"an end tag comes first"))?];
                    (node.content.end, node.range.end, node.end) = (start, end, count);
                }
                Event::Eof => return Err(invalid(&"it is cut short")),
                _ => {}
            }
        }
        Ok(Self { text, nodes, work: Cell::new(0) })
    }

    /// The outermost element.
    pub fn root(&self) -> Element<'_> {
        Element { tree: self, index: 0 }
    }
}

impl<'a> Element<'a> {
    fn node(self) -> &'a Node {
        &self.tree.nodes[self.index]
    }

    fn read(self, range: Range<usize>) -> &'a str {
        self.tree.work.update(|work| work.saturating_add(range.len()));
        &self.tree.text[range]
    }

    /// Fails once references have had more text read than the file may expand to.
    pub(crate) fn check_work(self, soup: &Soup) -> Result<()> {
        let repeated = self.tree.work.get().saturating_sub(self.tree.text.len().saturating_mul(8));
        check_limit("decompressed_bytes", soup.limits.decompressed_bytes(), repeated)
    }

    /// Where it stands in the text, with its tags.
    pub fn range(self) -> Range<usize> {
        self.node().range.clone()
    }

    /// Where it stands in the text, without its tags.
    pub fn content(self) -> Range<usize> {
        self.node().content.clone()
    }

    /// Its name, with any prefix.
    pub fn full_name(self) -> &'a str {
        let start = self.node().range.start + 1;
        self.read(start..start + self.node().name_length)
    }

    /// Its name, without a prefix.
    pub fn name(self) -> &'a str {
        local(self.full_name())
    }

    /// The name and value of each attribute.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, Cow<'a, str>)> {
        let Node { range, content, name_length, .. } = self.node();
        let tag = self.read(range.start + 1..content.start - 1).trim_end_matches('/');
        let mut attributes = Attributes::new(tag, (*name_length).min(tag.len()));
        attributes.with_checks(false);
        attributes.map_while(Result::ok).map(|it| {
            (it.key.0, it.normalized_value(XmlVersion::Implicit1_0).unwrap_or(it.value.clone()))
        })
    }

    /// The value of an attribute.
    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        self.attributes().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub(crate) fn required(self, name: &str) -> Result<Cow<'a, str>> {
        self.attribute(name).ok_or_else(|| self.fault(format!("<{}> has no `{name}`", self.name())))
    }

    /// The text within it.
    pub(crate) fn text(self) -> Cow<'a, str> {
        let raw = self.read(self.content());
        if !raw.contains('<') {
            return unescape(raw).unwrap_or(raw.into());
        }
        let (mut reader, mut text) = (reader(raw), String::with_capacity(raw.len()));
        loop {
            match reader.read_event() {
                Ok(Event::Text(part)) => text += &part.into_inner(),
                Ok(Event::CData(part)) => text += &part.into_inner(),
                Ok(Event::GeneralRef(name)) => {
                    let reference = format!("&{};", &*name);
                    text += &unescape(&reference).unwrap_or(reference.as_str().into());
                }
                Ok(Event::Eof) | Err(_) => return text.into(),
                Ok(_) => {}
            }
        }
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.node().parent.map(|index| Self { index, ..self })
    }

    /// The elements directly within it.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index| (index < self.node().end).then_some(Self { index, ..self });
        successors(at(self.index + 1), move |child| at(child.node().end))
    }

    /// Its children of this name.
    pub fn all(self, name: &str) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.name() == name)
    }

    /// Its first child of this name.
    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    pub(crate) fn required_child(self, name: &str) -> Result<Self> {
        self.child(name).ok_or_else(|| self.fault(format!("<{}> has no <{name}>", self.name())))
    }

    /// Itself, and every element within it.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.node().end).map(move |index| Self { index, ..self })
    }

    pub(crate) fn find(self, name: &str) -> Option<Self> {
        self.descendants().find(|it| it.name() == name)
    }

    /// Gives an error the element's line.
    pub fn locate(self, error: FileError) -> FileError {
        let before = self.read(0..self.node().range.start);
        error.on_line(line_at(before, before.len()))
    }

    pub(crate) fn fault(self, reason: impl Into<String>) -> FileError {
        self.locate(malformed(reason))
    }

    /// Exactly `N` finite numbers, from its text or one of its attributes.
    pub(crate) fn numbers<const N: usize>(self, text: &str) -> Result<[f64; N]> {
        let words = super::text::words(text).take(N + 1);
        let values = words.map(super::text::number).collect::<Result<Vec<_>>>();
        let values = <[f64; N]>::try_from(values.map_err(|error| self.locate(error))?).ok();
        values.filter(|all| all.iter().all(|it| it.is_finite())).ok_or_else(|| {
            let (name, text) = (self.name(), bolt_hulls::internal::excerpt(text.trim()));
            let needed =
                if N == 1 { "a finite number".into() } else { format!("{N} finite numbers") };
            self.fault(format!("<{name}> needs {needed}, but has {text}"))
        })
    }
}
