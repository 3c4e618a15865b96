//! CSGPHS, the blob in which Roblox keeps the hulls that it simulates a part with.

mod clean;
mod coded;
mod edgebreaker;
mod stored;

use bolt_core::{HullPiece, Point, Vector};
use stored::{StoredHull, fault, words};

use crate::cursor::Cursor;
use crate::error::damaged;
use crate::quota::Quota;
use crate::{ErrorKind, Result, zstd};

pub(crate) const MAGIC: &[u8] = b"CSGPHS";
/// Begins a key: the MD5 of a blob that is kept elsewhere in the place.
pub(crate) const KEY_MAGIC: &[u8] = b"CSGK";

/// Volume, center of mass and inertia tensor, which the geometry does not depend on.
const MASS_BYTES: usize = 40;
/// A translation of zero and the identity quaternion, each after its length in bytes.
const NO_TRANSFORM: [u32; 10] = [16, 0, 0, 0, 0, 16, 0, 0, 0, 1f32.to_bits()];

/// What a blob describes.
pub(crate) enum Collision {
    /// A box of the part's size.
    Block,
    /// Cleaned hulls, at least one, at the part's `InitialSize`.
    Hulls(Vec<HullPiece>),
}

pub(crate) fn read(bytes: &[u8], quota: &mut Quota) -> Result<Collision> {
    let mut cursor = Cursor::after_magic(bytes, MAGIC, "Roblox collision data")?;
    let version = cursor.u32("the version")?;
    let preamble_bytes = match version {
        0 => return read_block(cursor.rest()),
        3 | 5 => 0,
        6 => MASS_BYTES,
        7 => 1 + MASS_BYTES,
        8 => 2,
        _ => return Err(ErrorKind::UnsupportedVersion { format: "CSGPHS", version }.into()),
    };
    let stored = match (version, cursor.take(preamble_bytes, 1, "the header")?) {
        (8, [_fidelity, 0]) => coded::read(&zstd::decompress(cursor.rest(), quota)?, quota)?,
        (8, header) => return Err(fault(format!("byte 11 is {}, not 0", header[1]))),
        _ => read_plain_hulls(cursor, quota)?,
    };
    clean::clean(stored).map(Collision::Hulls)
}

/// The digest that a key names, or `None` if the bytes are not a key.
pub(crate) fn read_key(bytes: &[u8]) -> Option<Result<u128>> {
    let digits = bytes.strip_prefix(KEY_MAGIC)?;
    let digest = (digits.iter().map(|&digit| char::from(digit).to_digit(16)))
        .try_fold(0, |digest: u128, digit| Some(digest << 4 | u128::from(digit?)))
        .filter(|_| digits.len() == 32);
    Some(digest.ok_or_else(|| damaged("CSGK key", "it is not 32 hexadecimal digits")))
}

/// The one hull of a [`Collision::Block`], wound counterclockwise from outside.
pub(crate) fn block(size: Vector) -> Result<HullPiece> {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner = |bits: usize| {
        Point::from(Vector::from_fn(|axis, _| size[axis] * [-0.5, 0.5][bits >> axis & 1]))
    };
    let triangles = FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Ok(HullPiece::new(Vector::zeros(), (0..8).map(corner).collect(), triangles)?)
}

fn read_block(body: &[u8]) -> Result<Collision> {
    Cursor::after_magic(body, b"BLOCK", "the BLOCK of CSGPHS version 0")?.finish("BLOCK")?;
    Ok(Collision::Block)
}

fn read_plain_hulls(mut cursor: Cursor<'_>, quota: &mut Quota) -> Result<Vec<StoredHull>> {
    let mut hulls = Vec::new();
    while !cursor.rest().is_empty() {
        let hull = read_plain_hull(&mut cursor, quota);
        hulls.push(hull.map_err(|error| error.in_hull(hulls.len()))?);
    }
    Ok(hulls)
}

fn read_plain_hull(cursor: &mut Cursor<'_>, quota: &mut Quota) -> Result<StoredHull> {
    if !words(cursor.items(NO_TRANSFORM.len(), "the transform")?).eq(NO_TRANSFORM) {
        return Err(fault("the hull's transform is not the identity"));
    }
    let float_count = cursor.count("the coordinate count")?;
    let float_width = cursor.u32("the coordinate width")?;
    if float_width != 4 {
        return Err(fault(format!("a coordinate takes {float_width} bytes, not 4")));
    }
    let floats = cursor.items(float_count, "the vertices")?;
    let index_count = cursor.count("the index count")?;
    StoredHull::from_words(floats, cursor.items(index_count, "the triangles")?, quota)
}
