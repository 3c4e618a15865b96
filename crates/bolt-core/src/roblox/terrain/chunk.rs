//! A cube of voxels, run-length encoded.

use std::ops::Range;

use super::Voxel;

/// The voxels along each side of a chunk.
pub(super) const SIDE: i32 = 32;

/// 32 voxels each way, in the order of Roblox's files: X is the fastest, then Z, then Y.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chunk {
    runs: Vec<Run>,
    solid_count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Run {
    /// The place after its last voxel.
    end: u16,
    voxel: Voxel,
}

impl Chunk {
    /// The voxels in a whole chunk.
    pub const VOLUME: usize = (SIDE * SIDE * SIDE) as usize;

    /// Appends `count` equal voxels, which must fit.
    pub fn push(&mut self, voxel: Voxel, count: usize) {
        debug_assert!(count <= self.room());
        let end = (Self::VOLUME - self.room() + count) as u16;
        self.solid_count += if voxel.is_solid() { count } else { 0 };
        match self.runs.last_mut() {
            Some(last) if last.voxel == voxel => last.end = end,
            _ => self.runs.push(Run { end, voxel }),
        }
    }

    /// How many voxels it still lacks.
    pub fn room(&self) -> usize {
        Self::VOLUME - self.runs.last().map_or(0, |run| run.end.into())
    }

    /// Gives up spare memory, and returns how many runs there are.
    pub fn shrink(&mut self) -> usize {
        self.runs.shrink_to_fit();
        self.runs.len()
    }

    pub(super) fn solid_count(&self) -> usize {
        self.solid_count
    }

    pub(super) fn voxel(&self, index: [i32; 3]) -> Voxel {
        self.runs[self.run_at(place(index))].voxel
    }

    /// Calls `visit` with the Y, the Z and the range of X of each stretch of equal solid voxels in
    /// a box.
    pub(super) fn for_each_solid(
        &self,
        [xs, ys, zs]: [Range<i32>; 3],
        mut visit: impl FnMut(i32, i32, Range<i32>, Voxel),
    ) {
        let mut run = 0;
        for y in ys {
            for z in zs.clone() {
                let row = place([0, y, z]);
                let mut x = xs.start;
                // Within a whole chunk, each row begins where the last one ended.
                if i32::from(self.runs[run].end) < row + x {
                    run = self.run_at(row + x);
                }
                while x < xs.end {
                    run += usize::from(i32::from(self.runs[run].end) == row + x);
                    let Run { end, voxel } = self.runs[run];
                    let end = xs.end.min(i32::from(end) - row);
                    if voxel.is_solid() {
                        visit(y, z, x..end, voxel);
                    }
                    x = end;
                }
            }
        }
    }

    fn run_at(&self, place: i32) -> usize {
        self.runs.partition_point(|run| i32::from(run.end) <= place)
    }
}

fn place([x, y, z]: [i32; 3]) -> i32 {
    (y * SIDE + z) * SIDE + x
}
