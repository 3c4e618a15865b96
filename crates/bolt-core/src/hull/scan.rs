//! Support for small hulls: try every vertex, sixteen at a time.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, u32x16};

use super::Summit;
use crate::Point;
use crate::internal::DVec;

/// The same at every SIMD level, so that ties between vertices always end alike.
const LANES: usize = 16;

/// Directions within these lengths can neither overflow nor vanish in an `f32` dot product.
const SAFE_LENGTHS: std::ops::Range<f64> = 1e-18..1e18;

#[repr(align(64))]
struct Block([[f32; LANES]; 3]);

impl Block {
    /// The coordinates, and the heights along a direction.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, [x, y, z]: [f32; 3]) -> ([f32x16<S>; 3], f32x16<S>) {
        let [xs, ys, zs] = &self.0;
        let xs = f32x16::load_array_ref(simd, xs);
        let ys = f32x16::load_array_ref(simd, ys);
        let zs = f32x16::load_array_ref(simd, zs);
        ([xs, ys, zs], xs * x + ys * y + zs * z)
    }
}

pub(super) struct Scan {
    /// Never empty. Spare lanes repeat the first vertex, and so lose every tie to it.
    blocks: Box<[Block]>,
}

impl Scan {
    pub(super) fn new(vertices: &[Point]) -> Self {
        let block = |chunk: &[Point]| {
            let coordinate = |axis, lane| chunk.get(lane).unwrap_or(&vertices[0])[axis];
            Block(std::array::from_fn(|axis| std::array::from_fn(|lane| coordinate(axis, lane))))
        };
        Self { blocks: vertices.chunks(LANES).map(block).collect() }
    }

    #[inline(always)]
    pub(super) fn support<S: Simd>(&self, simd: S, direction: DVec) -> Summit {
        let direction = if SAFE_LENGTHS.contains(&direction.abs().sum()) {
            direction.to_f32()
        } else {
            rescued(direction)
        };
        // Carrying each lane's best position along spares a load that would wait on the winner.
        let ([mut xs, mut ys, mut zs], mut best) = self.blocks[0].load(simd, direction);
        let mut blocks = u32x16::splat(simd, 0);
        for index in 1..self.blocks.len() {
            let ([x, y, z], heights) = self.blocks[index].load(simd, direction);
            let wins = heights.simd_gt(best);
            [xs, ys, zs] = [wins.select(x, xs), wins.select(y, ys), wins.select(z, zs)];
            blocks = wins.select(u32x16::splat(simd, index as u32), blocks);
            best = heights.max(best);
        }
        let lane = best.simd_eq(best.reduce_max()).to_bitmask().trailing_zeros() as usize % LANES;
        Summit {
            index: blocks[lane] as usize * LANES + lane,
            position: [xs[lane], ys[lane], zs[lane]],
        }
    }
}

#[cold]
#[inline(never)]
fn rescued(direction: DVec) -> [f32; 3] {
    direction.unit().unwrap_or(DVec::X).to_f32()
}
