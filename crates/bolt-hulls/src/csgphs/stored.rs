//! A hull as every version of CSGPHS yields it, before it is cleaned.

use bolt_core::Point;
use bytemuck::PodCastError;

use crate::cursor::Word;
use crate::error::{Error, Result, damaged};
use crate::quota::Quota;

/// A hull as it is stored.
pub(super) struct StoredHull {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl StoredHull {
    pub fn from_words(floats: &[Word], indices: &[Word], quota: &mut Quota) -> Result<Self> {
        let (Ok(vertices), Ok(triangles)) = (triples(floats), triples(indices)) else {
            let (floats, indices) = (floats.len(), indices.len());
            return Err(fault(format!("{floats} coordinates and {indices} indices: not triples")));
        };
        quota.spend_on_hulls(1, vertices.len(), triangles.len())?;
        Ok(Self {
            vertices: vertices.iter().map(|xyz| xyz.map(f32::from_le_bytes).into()).collect(),
            triangles: triangles.iter().map(|corners| corners.map(u32::from_le_bytes)).collect(),
        })
    }
}

fn triples(words: &[Word]) -> Result<&[[Word; 3]], PodCastError> {
    bytemuck::try_cast_slice(words)
}

pub(super) fn words(bytes: &[Word]) -> impl Iterator<Item = u32> {
    bytes.iter().copied().map(u32::from_le_bytes)
}

pub(super) fn fault(detail: impl std::fmt::Display) -> Error {
    damaged("CSGPHS data", detail)
}
