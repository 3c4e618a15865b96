//! The BLTH payload, in which the Bolt plugin for Roblox Studio stores a mesh's hulls.

use bolt_core::{HullData, HullPiece, Vector};

use crate::cursor::Cursor;
use crate::quota::Quota;
use crate::{Error, ErrorKind, Limits, Result};

pub(crate) const MAGIC: &[u8] = b"BLTH";
const VERSION: u32 = 1;
/// Triangles index a hull's vertices with 16 bits.
const MAX_VERTICES: usize = 1 << 16;
const MAX_COUNT: usize = u32::MAX as usize;

/// Three little-endian `u16`.
type StoredTriangle = [[u8; 2]; 3];

/// Reads a BLTH payload, the content of a `.blth` file.
///
/// ```
/// use bolt::{HullData, HullPiece, Point, Vector};
///
/// let rod = HullPiece::centered(vec![Point::origin(), Point::new(2.0, 0.0, 0.0)], vec![])?;
/// let data = HullData::new(Vector::repeat(2.0), vec![rod])?;
/// assert_eq!(bolt::hulls::decode(&bolt::hulls::encode(&data)?)?, data);
/// # Ok::<(), bolt::hulls::Error>(())
/// ```
///
/// # Errors
/// If the bytes are foreign, cut short, invalid, or past the default [`Limits`].
pub fn decode(bytes: &[u8]) -> Result<HullData> {
    decode_with(bytes, &Limits::default())
}

/// As [`decode`], within the given limits.
///
/// # Errors
/// As for [`decode`].
pub fn decode_with(bytes: &[u8], limits: &Limits) -> Result<HullData> {
    let mut quota = Quota::new(limits);
    quota.spend_on_file(bytes.len())?;
    read(bytes, &mut quota)
}

pub(crate) fn read(bytes: &[u8], quota: &mut Quota) -> Result<HullData> {
    let mut cursor = Cursor::after_magic(bytes, MAGIC, "a BLTH payload")?;
    let version = cursor.u32("the version")?;
    if version != VERSION {
        return Err(ErrorKind::UnsupportedVersion { format: "BLTH", version }.into());
    }
    let size = cursor.vector("the size")?;
    let hulls = (0..cursor.count("the hull count")?)
        .map(|index| read_hull(&mut cursor, quota).map_err(|error| error.in_hull(index)))
        .collect::<Result<_>>()?;
    cursor.finish("the last hull")?;
    Ok(HullData::new(size, hulls)?)
}

fn read_hull(cursor: &mut Cursor<'_>, quota: &mut Quota) -> Result<HullPiece> {
    let offset = cursor.vector("the offset")?;
    let vertex_count = cursor.count("the vertex count")?;
    let triangle_count = cursor.count("the triangle count")?;
    let vertices = cursor.points(vertex_count, "the vertices")?;
    let triangles = cursor.items(triangle_count, "the triangles")?;
    quota.spend_on_hulls(1, vertex_count, triangle_count)?;
    let corners = |stored: &StoredTriangle| stored.map(|index| u16::from_le_bytes(index).into());
    Ok(HullPiece::new(offset, vertices, triangles.iter().map(corners).collect())?)
}

/// Writes a BLTH payload, which [`decode`] reads back bit for bit.
///
/// ```
/// use bolt::{HullData, HullPiece, Point, Vector};
///
/// let corners = vec![Point::origin(), Vector::x().into(), Vector::y().into(), Vector::z().into()];
/// let faces = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
/// let rock = HullData::new(Vector::repeat(1.0), vec![HullPiece::centered(corners, faces)?])?;
/// assert_eq!(bolt::hulls::decode(&bolt::hulls::encode(&rock)?)?, rock);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a hull has over 65,536 vertices.
pub fn encode(data: &HullData) -> Result<Vec<u8>> {
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()].concat();
    write_vector(&mut bytes, data.size());
    write_count(&mut bytes, "hulls", data.hulls().len(), MAX_COUNT)?;
    for (index, hull) in data.hulls().iter().enumerate() {
        write_hull(&mut bytes, hull).map_err(|error| error.in_hull(index))?;
    }
    Ok(bytes)
}

fn write_hull(bytes: &mut Vec<u8>, hull: &HullPiece) -> Result<()> {
    write_vector(bytes, hull.offset());
    write_count(bytes, "vertices", hull.vertices().len(), MAX_VERTICES)?;
    write_count(bytes, "triangles", hull.triangles().len(), MAX_COUNT)?;
    for vertex in hull.vertices() {
        write_vector(bytes, vertex.coords);
    }
    let indices = hull.triangles().as_flattened();
    bytes.extend(indices.iter().flat_map(|&index| (index as u16).to_le_bytes()));
    Ok(())
}

fn write_vector(bytes: &mut Vec<u8>, vector: Vector) {
    bytes.extend(vector.iter().flat_map(|value| value.to_le_bytes()));
}

fn write_count(bytes: &mut Vec<u8>, what: &'static str, count: usize, most: usize) -> Result<()> {
    if count > most {
        return Err(Error::from(ErrorKind::TooLarge { what, count, most }));
    }
    bytes.extend((count as u32).to_le_bytes());
    Ok(())
}
