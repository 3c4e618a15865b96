//! Roblox's smooth terrain: voxels, and the surface that they imply.

mod chunk;
mod surface;
mod voxel;
mod window;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

pub use chunk::Chunk;
use chunk::SIDE;
pub use surface::TerrainSurface;
pub use voxel::Voxel;

use crate::Point;

/// A voxel's side, in studs.
const VOXEL_SIZE: f32 = 4.0;

/// The voxels of a Roblox place. Voxel `[i, j, k]` reaches from 4 times that index to 4 studs
/// further along each axis.
///
/// Equal voxels in a row are stored once, so memory follows the surface and not the volume.
///
/// ```
/// use bolt::{Material, Point, Terrain, Voxel};
///
/// let pond = Terrain::from_fn([-8..8, -2..0, -8..8], |[_, y, _]| {
///     Voxel::new(if y == -1 { Material::WATER } else { Material::MUD }, 0.5)
/// });
/// assert_eq!(pond.solid_voxel_count(), 256);
/// assert!(pond.is_water(Point::new(0.0, -3.0, 0.0)) && !pond.is_water(Point::new(0.0, -1.0, 0.0)));
/// ```
#[doc(alias("SmoothGrid", "voxels"))]
#[derive(Clone, PartialEq)]
pub struct Terrain {
    chunks: BTreeMap<[i32; 3], Chunk>,
    triangle_count: usize,
}

/// The terrain of these whole chunks, by their indices, which are within ±8,192.
pub fn terrain_of(chunks: BTreeMap<[i32; 3], Chunk>) -> Terrain {
    debug_assert!(chunks.values().all(|chunk| chunk.room() == 0));
    Terrain { triangle_count: surface::count_triangles(&chunks), chunks }
}

impl Terrain {
    /// The terrain that has what `voxel_at` returns at each index in these ranges of X, Y and Z,
    /// and air everywhere else.
    pub fn from_fn(ranges: [Range<i16>; 3], mut voxel_at: impl FnMut([i32; 3]) -> Voxel) -> Self {
        let ranges = ranges.map(|range| i32::from(range.start)..range.end.into());
        let [xs, ys, zs] =
            ranges.clone().map(|it| it.start.div_euclid(SIDE)..=(it.end - 1).div_euclid(SIDE));
        let mut chunks = BTreeMap::new();
        for x in xs {
            for (y, z) in ys.clone().flat_map(|y| zs.clone().map(move |z| (y, z))) {
                let mut chunk = Chunk::default();
                for place in 0..Chunk::VOLUME as i32 {
                    let within = [place % SIDE, place / (SIDE * SIDE), place / SIDE % SIDE];
                    let index = window::add([x, y, z].map(|it| it * SIDE), within);
                    let is_given = ranges.iter().zip(index).all(|(range, it)| range.contains(&it));
                    chunk.push(if is_given { voxel_at(index) } else { Voxel::AIR }, 1);
                }
                if chunk.shrink() > 1 || chunk.voxel([0; 3]) != Voxel::AIR {
                    chunks.insert([x, y, z], chunk);
                }
            }
        }
        terrain_of(chunks)
    }

    /// The voxel with this index.
    pub fn voxel(&self, index: [i32; 3]) -> Voxel {
        let chunk = self.chunks.get(&index.map(|it| it.div_euclid(SIDE)));
        chunk.map_or(Voxel::AIR, |chunk| chunk.voxel(index.map(|it| it.rem_euclid(SIDE))))
    }

    /// Whether a point is under water.
    ///
    /// Water fills its [share](Voxel::water) of a voxel from the bottom up, and all of a voxel that
    /// has water above it. The ground is not taken out, so a point just under a lake's bed may count.
    pub fn is_water(&self, point: Point) -> bool {
        let place = point.coords / VOXEL_SIZE;
        let [x, y, z] = place.map(|it| it.floor() as i32).into();
        let water = self.voxel([x, y, z]).water();
        let is_submerged = || water > 0.0 && self.voxel([x, y + 1, z]).water() > 0.0;
        place.iter().all(|it| it.is_finite())
            && (place.y - place.y.floor() < water || is_submerged())
    }

    /// How many cubes of 32 voxels each way are stored.
    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// How many voxels are neither air nor water.
    pub fn solid_voxel_count(&self) -> usize {
        self.chunks.values().map(Chunk::solid_count).sum()
    }

    /// How many triangles its [surface](Terrain::surface) has.
    pub fn triangle_count(&self) -> usize {
        self.triangle_count
    }

    /// Builds the surface between the solid voxels and the others. Roblox does not publish how it
    /// does so, and this is an approximation.
    pub fn surface(&self) -> TerrainSurface {
        surface::build(&self.chunks, self.triangle_count)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("chunks", &self.chunk_count())
            .field("solid_voxels", &self.solid_voxel_count())
            .field("triangles", &self.triangle_count)
            .finish_non_exhaustive()
    }
}
