//! One chunk at a time, unpacked with a border of its neighbors' voxels.

use std::collections::BTreeMap;

use super::chunk::SIDE;
use super::{Chunk, Voxel};

/// A chunk's side, and a voxel at each end.
const WIDTH: usize = SIDE as usize + 2;

/// The bits of a row that are the chunk's own.
const INNER: u64 = ((1 << SIDE) - 1) << 1;

/// The steps to the six neighbors that share a face.
pub(super) const FACES: [[i32; 3]; 6] =
    [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, -1], [0, 0, 1]];

/// Indices are the chunk's own, from -1 to 32.
pub(super) struct Window {
    /// For each row along X, a bit for each solid voxel.
    solid: Vec<u64>,
    /// Stale where the voxel is not solid.
    voxels: Vec<Voxel>,
}

impl Window {
    /// Calls `visit` with each chunk that may have a surface, and the index of its first voxel.
    pub fn for_each(chunks: &BTreeMap<[i32; 3], Chunk>, mut visit: impl FnMut(&Self, [i32; 3])) {
        let mut window =
            Self { solid: vec![0; WIDTH * WIDTH], voxels: vec![Voxel::AIR; WIDTH * WIDTH * WIDTH] };
        let is_full = |at| chunks.get(&at).is_some_and(|it| it.solid_count() == Chunk::VOLUME);
        for (&at, chunk) in chunks {
            let is_buried = is_full(at) && FACES.iter().all(|&step| is_full(add(at, step)));
            if chunk.solid_count() > 0 && !is_buried {
                window.unpack(chunks, at);
                visit(&window, at.map(|index| index * SIDE));
            }
        }
    }

    /// The voxel, if it is solid.
    #[inline]
    pub fn solid(&self, [x, y, z]: [i32; 3]) -> Option<Voxel> {
        let (row, x) = (row(y, z), (x + 1) as usize);
        (self.solid[row] >> x & 1 == 1).then(|| self.voxels[row * WIDTH + x])
    }

    /// Calls `visit` for each face between a solid voxel of the chunk's own and an empty one, with
    /// the solid voxel and the face's place in [`FACES`].
    #[inline]
    pub fn for_each_face(&self, mut visit: impl FnMut([i32; 3], usize)) {
        for y in 0..SIDE {
            for z in 0..SIDE {
                let at = |y, z| self.solid[row(y, z)];
                let own = at(y, z);
                let neighbors =
                    [own << 1, own >> 1, at(y - 1, z), at(y + 1, z), at(y, z - 1), at(y, z + 1)];
                for (face, neighbors) in neighbors.into_iter().enumerate() {
                    let mut exposed = own & !neighbors & INNER;
                    while exposed != 0 {
                        visit([exposed.trailing_zeros() as i32 - 1, y, z], face);
                        exposed &= exposed - 1;
                    }
                }
            }
        }
    }

    fn unpack(&mut self, chunks: &BTreeMap<[i32; 3], Chunk>, center: [i32; 3]) {
        self.solid.fill(0);
        for step in (0..27).map(|n| [n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1]) {
            let Some(chunk) = chunks.get(&add(center, step)) else { continue };
            let near = step.map(|step| match step {
                -1 => SIDE - 1..SIDE,
                0 => 0..SIDE,
                _ => 0..1,
            });
            let [dx, dy, dz] = step.map(|step| step * SIDE);
            chunk.for_each_solid(near, |y, z, xs, voxel| {
                let (row, first) = (row(y + dy, z + dz), (xs.start + dx + 1) as usize);
                self.solid[row] |= ((1 << xs.len()) - 1) << first;
                self.voxels[row * WIDTH + first..][..xs.len()].fill(voxel);
            });
        }
    }
}

#[inline]
pub(super) fn add(a: [i32; 3], b: [i32; 3]) -> [i32; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline]
fn row(y: i32, z: i32) -> usize {
    (y + 1) as usize * WIDTH + (z + 1) as usize
}
