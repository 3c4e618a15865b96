//! `Terrain.SmoothGrid`: chunks of run-length encoded voxels.
//!
//! The scheme is described in Arseny Kapoulkine, "Voxel terrain: storage" (2017).

use std::collections::BTreeMap;

use bolt_core::internal::{Chunk, terrain_of};
use bolt_core::{Material, Terrain, Voxel};

use crate::cursor::Cursor;
use crate::error::damaged;
use crate::quota::Quota;
use crate::{Error, ErrorKind, Result, cost};

const VERSION: u8 = 1;
/// A chunk is 2 to this power voxels each way.
const CHUNK_SHIFT: u8 = 5;
/// Roblox has no voxel past 262,144.
const MAX_CHUNK_INDEX: u32 = 262_144 >> CHUNK_SHIFT;

/// The bits of a run's first byte.
const MATERIAL: u8 = 0x3f;
const HAS_OCCUPANCY: u8 = 0x40;
const HAS_COUNT: u8 = 0x80;

/// By their numbers in a grid.
const MATERIALS: [Material; 23] = [
    Material::AIR,
    Material::WATER,
    Material::GRASS,
    Material::SLATE,
    Material::CONCRETE,
    Material::BRICK,
    Material::SAND,
    Material::WOOD_PLANKS,
    Material::ROCK,
    Material::GLACIER,
    Material::SNOW,
    Material::SANDSTONE,
    Material::MUD,
    Material::BASALT,
    Material::GROUND,
    Material::CRACKED_LAVA,
    Material::ASPHALT,
    Material::COBBLESTONE,
    Material::ICE,
    Material::LEAFY_GRASS,
    Material::SALT,
    Material::LIMESTONE,
    Material::PAVEMENT,
];

/// The terrain in a grid, unless that has no chunks.
pub(super) fn read(grid: &[u8], quota: &mut Quota) -> Result<Option<Terrain>> {
    if grid.is_empty() {
        return Ok(None);
    }
    let mut cursor = Cursor::new(grid);
    match cursor.array("SmoothGrid's header")? {
        [VERSION, CHUNK_SHIFT] => {}
        [VERSION, shift] => {
            return Err(fault(format!("its chunks are 2^{shift} voxels wide, not 32")));
        }
        [version, _] => {
            let version = version.into();
            return Err(ErrorKind::UnsupportedVersion { format: "SmoothGrid", version }.into());
        }
    }
    // Terrain that is refused keeps no memory, and so leaves it to the parts.
    let mut memory = quota.memory;
    let (mut chunks, mut index) = (BTreeMap::new(), [0; 3]);
    while !cursor.rest().is_empty() {
        quota.terrain_chunks.spend(1)?;
        index = read_index(&mut cursor, index)?;
        let mut chunk = read_voxels(&mut cursor, index)?;
        memory.spend(cost::CHUNK + chunk.shrink() * cost::RUN)?;
        if chunks.insert(index, chunk).is_some() {
            return Err(fault(format!("chunk {index:?} is there twice")));
        }
    }
    if chunks.is_empty() {
        return Ok(None);
    }
    let terrain = terrain_of(chunks);
    quota.terrain_triangles.check(terrain.triangle_count())?;
    memory.spend_each(terrain.triangle_count(), cost::TERRAIN_TRIANGLE)?;
    quota.terrain_triangles.spend(terrain.triangle_count())?;
    quota.memory = memory;
    Ok(Some(terrain))
}

/// The step from the last chunk is three big-endian numbers, with their bytes interleaved.
fn read_index(cursor: &mut Cursor<'_>, last: [i32; 3]) -> Result<[i32; 3]> {
    let bytes: [u8; 12] = cursor.array("a terrain chunk's position")?;
    let step = |axis: usize| i32::from_be_bytes([0, 3, 6, 9].map(|byte| bytes[byte + axis]));
    let index = [0, 1, 2].map(|axis| last[axis].saturating_add(step(axis)));
    if index.iter().any(|it| it.unsigned_abs() > MAX_CHUNK_INDEX) {
        return Err(fault(format!(
            "chunk {index:?} is over {MAX_CHUNK_INDEX} chunks from the origin"
        )));
    }
    Ok(index)
}

fn read_voxels(cursor: &mut Cursor<'_>, index: [i32; 3]) -> Result<Chunk> {
    let mut byte = || cursor.array("a terrain chunk's voxels").map(|[byte]| byte);
    let share = |byte: u8| (f32::from(byte) + 1.0) / 256.0;
    let mut chunk = Chunk::default();
    while chunk.room() > 0 {
        let lead = byte()?;
        let occupancy = if lead & HAS_OCCUPANCY == 0 { 1.0 } else { share(byte()?) };
        let voxel = Voxel::new(material(lead & MATERIAL), occupancy);
        let (voxel, count) = match (lead & HAS_COUNT != 0).then(&mut byte).transpose()? {
            None => (voxel, 1),
            Some(0) => (voxel.with_water(share(byte()?)), 1),
            Some(more) => (voxel, usize::from(more) + 1),
        };
        if count > chunk.room() {
            let room = chunk.room();
            return Err(fault(format!(
                "chunk {index:?} has a run of {count} voxels, and room for {room}"
            )));
        }
        chunk.push(voxel, count);
    }
    Ok(chunk)
}

/// One that is newer than the list is solid, and keeps its number, which no other has as its value.
fn material(number: u8) -> Material {
    let known = MATERIALS.get(usize::from(number)).copied();
    known.or(Material::from_value(number.into())).unwrap_or(Material::ROCK)
}

fn fault(detail: String) -> Error {
    damaged("SmoothGrid", detail)
}
