//! Wavefront OBJ: vertices and faces, and their materials if those are wanted.

mod materials;

use std::borrow::Cow;

use bolt_hulls::internal::excerpt;

use self::materials::Materials;
pub use self::materials::{libraries, maps};
use crate::appearance::Uv;
use crate::file_error::{Result, malformed, unsupported};
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::text::{self, Line, Lines};

struct Reader<'a, 'b> {
    soup: &'a mut Soup<'b>,
    materials: Materials<'a>,
    face: Vec<u32>,
    uvs: Vec<Uv>,
    face_uvs: Vec<Uv>,
    /// The highest vertex number that a face has used, and on which line.
    highest: (usize, usize),
}

pub fn read(bytes: &[u8], nearby: &Nearby, soup: &mut Soup) -> Result<()> {
    let text = text::decode(bytes, soup)?;
    let mut lines = text::lines(&text);
    let (materials, (face, uvs, face_uvs)) = (Materials::new(nearby), Default::default());
    let mut reader = Reader { soup, materials, face, uvs, face_uvs, highest: (0, 0) };
    let mut may_continue = false;
    while let Some(line) = lines.next() {
        let number = line.number;
        may_continue =
            reader.statement(line, &mut lines, may_continue).map_err(|it| it.on_line(number))?;
    }
    let ((highest, line), count) = (reader.highest, soup.vertex_count());
    if highest > count {
        let reason = format!("a face uses vertex {highest}, but there are only {count}");
        return Err(malformed(reason).on_line(line));
    }
    Ok(())
}

/// The mark in `1.#INF`, as old Windows programs write it, starts no comment.
fn without_comment(text: &str) -> &str {
    let is_number = |at| text[..at].ends_with("1.") && text[at + 1..].starts_with(['I', 'Q', 'S']);
    let comment = text.match_indices('#').map(|(at, _)| at).find(|&at| !is_number(at));
    text[..comment.unwrap_or(text.len())].trim_end_matches(text::is_blank)
}

/// What follows a statement's first word. A name may have spaces.
fn argument(statement: &str) -> &str {
    let split = statement.trim_start_matches(text::is_blank).split_once(text::is_blank);
    split.map_or("", |(_, rest)| rest.trim_matches(text::is_blank))
}

/// The line, joined with those that its closing backslashes ask for.
fn joined<'a>(line: &'a Line, lines: &mut Lines, soup: &Soup) -> Result<Cow<'a, str>> {
    let mut whole = Cow::from(without_comment(line.text));
    while whole.ends_with('\\') {
        soup.check_work(whole.len().saturating_mul(text::COPY_BYTES))?;
        let text = whole.to_mut();
        text.pop();
        text.push(' ');
        text.push_str(lines.next().as_ref().map_or("", |next| without_comment(next.text)));
    }
    Ok(whole)
}

impl Reader<'_, '_> {
    /// Returns whether the next line may be the rest of a statement that is passed over.
    ///
    /// A backslash does not join such a line to the next, since a folder's name ends in one, and so
    /// do many characters of Shift JIS.
    fn statement(&mut self, line: Line, lines: &mut Lines, may_continue: bool) -> Result<bool> {
        let content = without_comment(line.text);
        let Some(keyword) = text::words(content).next() else { return Ok(false) };
        match keyword.trim_end_matches('\\') {
            "v" | "V" => self.vertex(&joined(&line, lines, self.soup)?)?,
            "f" | "F" | "fo" => self.face(&joined(&line, lines, self.soup)?, line.number)?,
            "surf" => return Err(unsupported("free-form surfaces are not read; export polygons")),
            _ if may_continue || is_keyword(keyword) => {
                self.other(keyword, content)?;
                return Ok(content.ends_with('\\'));
            }
            _ if self.soup.vertex_count() == 0 && text::skip_stray_line(content, self.soup) => {}
            _ => return Err(malformed(format!("{} is no OBJ statement", excerpt(keyword)))),
        }
        Ok(false)
    }

    /// A statement that moves no triangle.
    fn other(&mut self, keyword: &str, statement: &str) -> Result<()> {
        match keyword {
            "l" | "p" => self.soup.note_points_and_lines(),
            _ if !self.soup.is_painted() => {}
            "mtllib" => self.materials.load(argument(statement), self.soup)?,
            "usemtl" => self.materials.select(argument(statement), self.soup)?,
            "vt" => {
                let mut values = text::words(statement).skip(1).map(|it| it.parse().unwrap_or(0.0));
                self.soup.hold(2 * size_of::<Uv>())?;
                self.uvs.push([0; 2].map(|_| values.next().unwrap_or(0.0)));
            }
            _ => {}
        }
        Ok(())
    }

    /// The second number of a corner names its texture coordinates.
    fn uv(&self, corner: &str) -> Option<Uv> {
        let number: isize = corner.split('/').nth(1)?.parse().ok()?;
        let index = if number < 0 { number + self.uvs.len() as isize } else { number - 1 };
        self.uvs.get(usize::try_from(index).ok()?).copied()
    }

    /// A weight or a color may follow the position.
    fn vertex(&mut self, statement: &str) -> Result<()> {
        let mut words = text::words(statement).skip(1);
        self.soup.add_vertex(text::position(&mut words)?)?;
        words
            .filter(|word| !text::is_numeric(word))
            .try_for_each(|word| text::number(word).map(drop))
    }

    fn face(&mut self, statement: &str, line: usize) -> Result<()> {
        self.face.clear();
        self.face_uvs.clear();
        for word in text::words(statement).skip(1) {
            let number = vertex_number(word, self.soup.vertex_count())?;
            if number as usize > self.highest.0 {
                self.highest = (number as usize, line);
            }
            self.soup.add_corner(&mut self.face, number - 1)?;
            if self.soup.is_textured() {
                self.face_uvs.extend(self.uv(word));
            }
        }
        self.soup.add_textured_face(&self.face, &self.face_uvs)
    }
}

/// Exporters add statements of their own. Anything else may be a vertex or a face that was mangled.
fn is_keyword(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') || word == "curv2"
}

/// The vertex of `v`, `v/vt`, `v//vn` or `v/vt/vn`, counted from 1. A negative one counts back.
fn vertex_number(word: &str, count: usize) -> Result<u32> {
    let wrong = |why: &str| malformed(format!("the corner {} {why}", excerpt(word)));
    let stated = word.split('/').next().and_then(|it| it.parse::<i64>().ok());
    let number = match stated.ok_or_else(|| wrong("is not a vertex number"))? {
        0 => return Err(wrong("uses vertex 0, but OBJ counts from 1")),
        back @ ..0 => back + count as i64 + 1,
        number => number,
    };
    let number = u32::try_from(number).ok().filter(|&number| number > 0);
    number.ok_or_else(|| wrong(&format!("is not among the {count} vertices so far")))
}
