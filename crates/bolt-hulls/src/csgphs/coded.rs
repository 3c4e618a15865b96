//! The payload of CSGPHS version 8: raw hulls, then hulls whose triangles are coded.

use super::edgebreaker;
use super::stored::{StoredHull, fault, words};
use crate::Result;
use crate::cursor::{Cursor, Word};
use crate::error::expect_length;
use crate::quota::Quota;

pub(super) fn read(payload: &[u8], quota: &mut Quota) -> Result<Vec<StoredHull>> {
    let mut cursor = Cursor::new(payload);
    let hull_count = cursor.count("the hull count")?;
    let vertex_count = cursor.count("the vertex count")?;
    let triangle_count = cursor.count("the triangle count")?;
    cursor.take(2, 4, "the largest hull's counts")?;
    let raw_bytes = cursor.count("the raw section's length")?;
    let bit_count = cursor.count("the bit count")?;
    let stream_bytes = cursor.count("the symbol stream's length")?;
    let position_bytes = cursor.count("the positions' length")?;
    cursor.take(6, 4, "the bounds")?;

    let raw = cursor.take(raw_bytes, 1, "the raw hulls")?;
    let stream = cursor.take(stream_bytes, 1, "the symbol stream")?;
    let positions = cursor.take(vertex_count, size_of::<[Word; 3]>(), "the positions")?;
    expect_length("the list of positions", position_bytes, positions.len())?;
    cursor.finish("the positions")?;

    // A closed hull of v vertices has 2v - 4 triangles, which bounds all that is decoded below.
    if triangle_count as u64 + 4 * hull_count as u64 != 2 * vertex_count as u64 {
        return Err(fault(format!(
            "{hull_count} hulls with {vertex_count} vertices cannot have {triangle_count} triangles"
        )));
    }
    let mut hulls = read_raw_hulls(raw, quota)?;
    quota.spend_on_hulls(hull_count, vertex_count, triangle_count)?;
    let meshes = edgebreaker::decode(bits(stream, bit_count)?, hull_count, triangle_count)?;
    let mut positions = Cursor::new(positions);
    for triangles in meshes {
        let vertices = positions.points(triangles.len() / 2 + 2, "a hull's positions")?;
        hulls.push(StoredHull { vertices, triangles });
    }
    Ok(hulls)
}

/// Each word from its highest bit down. A partial last word keeps its bits at the low end.
fn bits(stream: &[u8], bit_count: usize) -> Result<impl Iterator<Item = bool>> {
    let stream = Cursor::new(stream).items(bit_count.div_ceil(32), "the symbols")?;
    Ok(words(stream).enumerate().flat_map(move |(index, word)| {
        let width = (bit_count - 32 * index).min(32);
        (0..width).rev().map(move |bit| word >> bit & 1 == 1)
    }))
}

fn read_raw_hulls(section: &[u8], quota: &mut Quota) -> Result<Vec<StoredHull>> {
    if section.is_empty() {
        return Ok(Vec::new());
    }
    let mut cursor = Cursor::new(section);
    let indices = read_runs(&mut cursor, quota)?;
    let floats = read_runs(&mut cursor, quota)?;
    cursor.finish("the raw hulls")?;
    if floats.len() != indices.len() {
        let (floats, indices) = (floats.len(), indices.len());
        return Err(fault(format!("{floats} raw hulls have vertices, {indices} have triangles")));
    }
    let runs = floats.into_iter().zip(indices);
    runs.map(|(floats, indices)| StoredHull::from_words(floats, indices, quota)).collect()
}

/// A list of marks and the words that they cut into runs, one run a hull.
fn read_runs<'a>(cursor: &mut Cursor<'a>, quota: &Quota) -> Result<Vec<&'a [Word]>> {
    let mark_count = cursor.count("the raw hull count")?;
    let marks = cursor.items(mark_count, "the raw hulls' marks")?;
    quota.hulls.check(mark_count.saturating_sub(1))?;
    if words(marks).next().is_some_and(|first| first != 0) || !words(marks).is_sorted() {
        return Err(fault("the raw hulls' marks do not rise from 0"));
    }
    (words(marks).zip(words(marks).skip(1)))
        .map(|(start, end)| cursor.items((end - start) as usize, "a raw hull"))
        .collect()
}
