//! A mesh's positions and faces.

use std::ops::Range;

use bolt_core::internal::{MAX_LENGTH, VectorF64};
use bolt_hulls::internal::excerpt;

use super::document::{Document, count, input, required_input, stride};
use super::materials::Materials;
use super::source::values;
use crate::appearance::Uv;
use crate::file_error::{Result, malformed};
use crate::parse::holes::bridge_holes;
use crate::parse::soup::Soup;
use crate::parse::xml::Element;
use crate::parse::{polygon, text};

/// A corner's vertex and texture coordinates, in lists that double and in the copies that are added.
const CORNER_BYTES: usize = 36;

pub fn positions(mesh: Element, document: &Document, soup: &Soup) -> Result<Vec<VectorF64>> {
    let Some(vertices) = mesh.child("vertices") else { return Ok(Vec::new()) };
    let positions = values::<3>(required_input(vertices, "POSITION")?, document, soup)?;
    let is_in_range = |position: &[f64; 3]| position.iter().all(|it| it.abs() <= MAX_LENGTH.into());
    if let Some(index) = positions.iter().position(|it| !is_in_range(it)) {
        return Err(vertices.fault(format!("vertex {index} is at {:?}", positions[index])));
    }
    Ok(positions.into_iter().map(VectorF64::from).collect())
}

/// One instance of a mesh, whose vertices the soup has.
pub struct Faces<'a> {
    pub mesh: Element<'a>,
    pub instance: Element<'a>,
    pub vertices: Range<u32>,
    pub is_mirrored: bool,
}

/// What the indices of one list of faces stand for.
struct Layout {
    stride: usize,
    vertex_at: usize,
    uvs: Option<(usize, Vec<[f64; 2]>)>,
}

type Corner = (u32, Uv);

impl Faces<'_> {
    pub fn add(&self, materials: &Materials, soup: &mut Soup) -> Result<()> {
        for list in self.mesh.children() {
            match list.name() {
                "triangles" | "polylist" | "polygons" | "tristrips" | "trifans" => {}
                "lines" | "linestrips" => {
                    soup.note_points_and_lines();
                    continue;
                }
                _ => continue,
            }
            list.check_work(soup)?;
            let material = soup.is_painted().then(|| materials.of(list, self.instance, soup));
            soup.set_material(material.flatten())?;
            if list.child("p").or(list.child("ph")).is_some() || count(list, "count")? > Some(0) {
                let layout = self.layout(list, materials.document, soup)?;
                self.add_list(list, &layout, soup).map_err(|error| list.locate(error))?;
            }
        }
        Ok(())
    }

    fn layout(&self, list: Element, document: &Document, soup: &mut Soup) -> Result<Layout> {
        let vertex_at = count(required_input(list, "VERTEX")?, "offset")?.unwrap_or(0);
        let shared = || input(self.mesh.child("vertices")?, "TEXCOORD");
        let uvs = input(list, "TEXCOORD")
            .or_else(shared)
            .filter(|_| soup.is_textured())
            .map(|it| Ok((count(it, "offset")?.unwrap_or(vertex_at), values(it, document, soup)?)));
        let uvs = uvs.and_then(|uvs| soup.or_note("a texture", uvs));
        Ok(Layout { stride: stride(list)?, vertex_at, uvs })
    }

    fn add_list(&self, list: Element, layout: &Layout, soup: &mut Soup) -> Result<()> {
        let (kind, first) = (list.name(), soup.triangle_count());
        let counts = list.child("vcount").map(Element::text).unwrap_or_default();
        let mut counts = text::words(&counts).map(|word| {
            word.parse().map_err(|_| malformed(format!("{} is not a count", excerpt(word))))
        });
        let mut face = Vec::new();
        for run in list.children().filter(|it| matches!(it.name(), "p" | "ph")) {
            let text = run.child("p").unwrap_or(run).text();
            let mut corners = self.corners(&text, layout).peekable();
            while corners.peek().is_some() {
                let extra = || malformed("it has more corners than its <vcount> states");
                let count = match kind {
                    "triangles" => Some(3),
                    "polylist" => Some(counts.next().ok_or_else(extra)??),
                    _ => None,
                };
                face.clear();
                extend(&mut face, corners.by_ref().take(count.unwrap_or(usize::MAX)), soup)?;
                if let Some(count) = count.filter(|&count| face.len() < count) {
                    let found = face.len();
                    return Err(malformed(format!("its last face has {found} corners of {count}")));
                }
                let mut holes = Vec::new();
                for hole in run.all("h") {
                    let start = face.len();
                    extend(&mut face, self.corners(&hole.text(), layout), soup)?;
                    holes.push(start..face.len());
                }
                if !holes.is_empty() {
                    let point = |at: usize| soup.position(face[at].0).into();
                    face = bridge_holes(point, &holes)?.into_iter().map(|at| face[at]).collect();
                }
                match kind {
                    "tristrips" => {
                        polygon::strip(&face).try_for_each(|it| self.add_face(&it, soup))?
                    }
                    "trifans" => polygon::fan(&face).try_for_each(|it| self.add_face(&it, soup))?,
                    _ => self.add_face(&face, soup)?,
                }
            }
        }
        let (stated, found) = (count(list, "count")?.unwrap_or(0), soup.triangle_count() - first);
        if kind == "triangles" && found < stated || counts.any(|it| it != Ok(0)) {
            return Err(malformed(format!(
                "<{kind}> is cut short: it holds fewer than its {stated} faces"
            )));
        }
        Ok(())
    }

    fn corners(&self, indices: &str, layout: &Layout) -> impl Iterator<Item = Result<Corner>> {
        let mut words = text::words(indices);
        std::iter::from_fn(move || {
            let (mut corner, mut read) = (Ok((0, Uv::default())), 0);
            for (at, word) in words.by_ref().take(layout.stride).enumerate() {
                read += 1;
                if at == layout.vertex_at {
                    corner = corner.and_then(|(_, uv)| Ok((self.vertex(word)?, uv)));
                }
                if let Some((_, uvs)) = layout.uvs.as_ref().filter(|(uv_at, _)| at == *uv_at)
                    && let Some(uv) = word.parse().ok().and_then(|index: usize| uvs.get(index))
                {
                    corner = corner.map(|(vertex, _)| (vertex, uv.map(|it| it as f32)));
                }
            }
            let partial =
                || malformed(format!("its last corner has {read} indices of {}", layout.stride));
            (read > 0).then(|| if read < layout.stride { Err(partial()) } else { corner })
        })
    }

    fn vertex(&self, word: &str) -> Result<u32> {
        let index = word.parse().ok().and_then(|index| self.vertices.clone().nth(index));
        index.ok_or_else(|| {
            let (word, count) = (excerpt(word), self.vertices.len());
            malformed(format!("a face uses vertex {word}, but there are {count}, counted from 0"))
        })
    }

    fn add_face(&self, corners: &[Corner], soup: &mut Soup) -> Result<()> {
        // Most faces are triangles, which need no list.
        if let &[a, b, c] = corners {
            let corners = if self.is_mirrored { [a, c, b] } else { [a, b, c] };
            return soup.add_textured_face(&corners.map(|it| it.0), &corners.map(|it| it.1));
        }
        let (mut vertices, mut uvs): (Vec<_>, Vec<_>) = corners.iter().copied().unzip();
        if self.is_mirrored {
            vertices.reverse();
            uvs.reverse();
        }
        soup.add_textured_face(&vertices, &uvs)
    }
}

fn extend(
    face: &mut Vec<Corner>,
    corners: impl Iterator<Item = Result<Corner>>,
    soup: &Soup,
) -> Result<()> {
    for corner in corners {
        face.push(corner?);
        if face.len() > 3 {
            soup.check_work(face.len() * CORNER_BYTES)?;
        }
    }
    Ok(())
}
