//! The plugin's cleaning, so that a part read from a file has the hulls that its export would.

use bolt_core::{HullPiece, Point, Vector};

use super::stored::StoredHull;
use crate::{ErrorKind, Result};

/// The plugin skips a hull with fewer vertices. It keeps flat ones that have this many.
const MIN_VERTICES: usize = 4;

pub(super) fn clean(stored: Vec<StoredHull>) -> Result<Vec<HullPiece>> {
    let mut pieces = Vec::with_capacity(stored.len());
    for (index, hull) in stored.into_iter().enumerate() {
        pieces.extend(clean_hull(hull).map_err(|error| error.in_hull(index))?);
    }
    if pieces.is_empty() { Err(ErrorKind::NoHulls.into()) } else { Ok(pieces) }
}

/// Welds equal vertices, drops collapsed triangles, and numbers vertices in order of first use.
fn clean_hull(hull: StoredHull) -> Result<Option<HullPiece>> {
    if hull.vertices.is_empty() && hull.triangles.is_empty() {
        return Ok(None);
    }
    let checked = HullPiece::new(Vector::zeros(), hull.vertices, hull.triangles)?;
    let welded = weld(checked.vertices());
    let mut numbers = vec![None; welded.len()];
    let mut vertices = Vec::with_capacity(welded.len());
    let mut number = |old: usize| {
        *numbers[old].get_or_insert_with(|| {
            vertices.push(checked.vertices()[old]);
            vertices.len() as u32 - 1
        })
    };
    let triangles = (checked.triangles().iter())
        .map(|corners| corners.map(|index| welded[index as usize]))
        .filter(|[a, b, c]| a != b && b != c && c != a)
        .map(|corners| corners.map(&mut number))
        .collect();
    if vertices.len() < MIN_VERTICES {
        return Ok(None);
    }
    Ok(Some(HullPiece::centered(vertices, triangles)?))
}

/// For each vertex, the index of the first that equals it.
fn weld(vertices: &[Point]) -> Vec<usize> {
    // Adding zero turns -0 into 0.
    let bits = |vertex: &Point| [0, 1, 2].map(|axis| (vertex[axis] + 0.0).to_bits());
    let mut sorted: Vec<_> = vertices.iter().map(bits).zip(0..).collect();
    sorted.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for run in sorted.chunk_by(|a, b| a.0 == b.0) {
        for &(_, index) in run {
            welded[index] = run[0].1;
        }
    }
    welded
}
