//! STL, binary and text. The stored normals are passed over: the corners' order decides.

use std::borrow::Cow;

use bolt_hulls::internal::{Text, excerpt};

use crate::file_error::{FileError, Result, malformed};
use crate::parse::soup::Soup;
use crate::parse::text;
use crate::parse::welder::Welder;

const TITLE_BYTES: usize = 80;

/// A title, and then the number of triangles.
const HEADER_BYTES: usize = TITLE_BYTES + 4;

/// A normal, three corners and two bytes of attributes.
const TRIANGLE_BYTES: usize = 50;

/// Enough triangles for their cache misses to overlap, and few enough to stay in the cache.
const BATCH: usize = 64;

/// The number of triangles that a binary header states, and the bytes that follow it.
fn split_binary(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (header, body) = bytes.split_at_checked(HEADER_BYTES)?;
    Some((u32::from_le_bytes(*header.last_chunk()?) as usize, body))
}

pub fn has_binary_length(bytes: &[u8]) -> bool {
    split_binary(bytes).is_some_and(|(count, body)| {
        count > 0 && count.checked_mul(TRIANGLE_BYTES) == Some(body.len())
    })
}

/// Many binary files begin with `solid` too, so that word decides nothing.
pub fn read(bytes: &[u8], soup: &mut Soup) -> Result<()> {
    // CAD exporters write a title alone for a body with no faces.
    if bytes.len() == TITLE_BYTES && !has_facet_keyword(bytes) {
        return Ok(());
    }
    let mut welder = Welder::new(soup);
    match Text::decode(&bytes[..bytes.len().min(HEADER_BYTES)]) {
        Err(cause) if has_facet_keyword(bytes) => Err(text::not_text(cause)),
        // Any count of triangles below 16 million has a zero byte.
        Ok(header) if !header.content.contains('\0') && !has_binary_length(bytes) => {
            read_text(&text::decode(bytes, welder.soup)?, &mut welder)
        }
        _ => read_binary(bytes, &mut welder),
    }
}

/// Whether `endfacet` comes early, but for zero bytes. Such a file must not pass for a binary one.
fn has_facet_keyword(bytes: &[u8]) -> bool {
    const KEYWORD: &[u8] = b"endfacet";
    const SEARCHED_BYTES: usize = 4096;
    let start = Vec::from_iter(bytes.iter().take(SEARCHED_BYTES).copied().filter(|&it| it != 0));
    start.windows(KEYWORD.len()).any(|word| word.eq_ignore_ascii_case(KEYWORD))
}

fn read_binary(bytes: &[u8], welder: &mut Welder) -> Result<()> {
    let (count, body) = split_binary(bytes).ok_or_else(|| {
        malformed(format!("it is cut short: {} bytes are less than an STL header", bytes.len()))
    })?;
    let (records, rest) = body.as_chunks::<TRIANGLE_BYTES>();
    let is_padding = |rest: &[[u8; TRIANGLE_BYTES]]| rest.as_flattened().iter().all(|&it| it == 0);
    // A program that streams its triangles may never go back to count them.
    let is_uncounted = count == 0 && rest.is_empty() && !is_padding(records);
    let count = if is_uncounted { records.len() } else { count };
    if is_uncounted {
        welder.soup.note(&format!(
            "its header states 0 triangles, but the {count} that it holds were read"
        ));
    }
    if !records.get(count..).is_some_and(is_padding) {
        let cause = if count > records.len() { "cut short" } else { "damaged" };
        return Err(malformed(format!(
            "it is {cause}: its binary STL header states {count} triangles, but it holds {}",
            records.len()
        )));
    }
    welder.soup.check_room(0, count)?;
    let mut triangles = Vec::with_capacity(BATCH);
    for (batch, records) in records[..count].chunks(BATCH).enumerate() {
        triangles.clear();
        for (index, record) in (batch * BATCH..).zip(records) {
            let corners = read_corners(record);
            if let Some(position) = corners.iter().find(|at| !at.iter().all(|it| it.is_finite())) {
                return Err(malformed(format!("triangle {index} has a corner at {position:?}")));
            }
            triangles.push(corners);
        }
        welder.add_triangles(&triangles)?;
    }
    Ok(())
}

fn read_corners(record: &[u8; TRIANGLE_BYTES]) -> [[f64; 3]; 3] {
    /// Three little-endian floats. They stay bytes, since a record is not aligned.
    type Vector = [[u8; 4]; 3];
    let &[_normal, a, b, c]: &[Vector; 4] =
        bytemuck::from_bytes(&record[..4 * size_of::<Vector>()]);
    [a, b, c].map(|corner| corner.map(|it| f32::from_le_bytes(it).into()))
}

#[derive(Default)]
struct Progress {
    face: Vec<u32>,
    is_in_facet: bool,
    is_in_solid: bool,
}

fn read_text(text: &str, welder: &mut Welder) -> Result<()> {
    let (mut progress, mut lines) = (Progress::default(), text::lines(text));
    for line in &mut lines {
        progress.read_line(line.text, welder).map_err(|error| error.on_line(line.number))?;
    }
    if progress.is_in_solid {
        return Err(malformed("it is cut short: there is no `endsolid`").on_line(lines.number));
    }
    Ok(())
}

impl Progress {
    fn read_line(&mut self, line: &str, welder: &mut Welder) -> Result<()> {
        let mut words = text::words(line);
        while let Some(word) = words.next() {
            // Some exporters write `end solid`.
            let ended = word.eq_ignore_ascii_case("end").then(|| words.next()).flatten();
            let word = &*ended.map_or(Cow::from(word), |what| format!("end{what}").into());
            let is = |keyword: &str| word.eq_ignore_ascii_case(keyword);
            let is_named = |keyword: &str| {
                word.get(..keyword.len()).is_some_and(|it| it.eq_ignore_ascii_case(keyword))
            };
            if is("vertex") && self.is_in_facet {
                let corner = welder.vertex(text::position(&mut words)?)?;
                welder.soup.add_corner(&mut self.face, corner)?;
            } else if is("facet") && !self.is_in_facet {
                (self.is_in_facet, self.is_in_solid) = (true, true);
            } else if is("normal") && self.is_in_facet {
                words.nth(2);
            } else if is("endfacet") && self.is_in_facet {
                welder.soup.add_face(&self.face)?;
                self.face.clear();
                self.is_in_facet = false;
            } else if (is_named("solid") || is_named("endsolid")) && !self.is_in_facet {
                self.is_in_solid = is_named("solid");
                break;
            } else if is("color") || word.starts_with('#') {
                break;
            } else if !(is("outer") || is("loop") || is("endloop")) {
                if !self.is_in_facet && text::skip_stray_line(line, welder.soup) {
                    break;
                }
                return Err(self.unexpected(word));
            }
        }
        Ok(())
    }

    fn unexpected(&self, word: &str) -> FileError {
        let expected = match (self.is_in_facet, self.is_in_solid) {
            (true, _) => "`vertex` or `endfacet`",
            (_, true) => "`facet` or `endsolid`",
            _ => "`solid`",
        };
        malformed(format!("expected {expected}, but found {}", excerpt(word)))
    }
}
