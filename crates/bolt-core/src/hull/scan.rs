//! The support function of a small hull, by a linear scan of thirty-two vertices at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use crate::Point;
use crate::internal::math::lanes::Eight;

const LANES: usize = 8;
const ROWS: usize = 4;

/// Spare lanes repeat the hull's first vertex, and so lose every tie to it.
#[repr(align(64))]
struct Block([[[f32; LANES]; 3]; ROWS]);

impl Block {
    fn new(vertices: &[Point], spare: &Point) -> Self {
        let vertex = |row, lane| vertices.get(lane * ROWS + row).unwrap_or(spare);
        let row =
            |row| std::array::from_fn(|axis| std::array::from_fn(|lane| vertex(row, lane)[axis]));
        Self(std::array::from_fn(row))
    }

    /// The greatest height along a direction, and the first vertex that has it.
    #[inline(always)]
    fn top<S: Simd>(&self, simd: S, direction: Eight<S>) -> (f32, usize) {
        let [a, b, c, d] = &self.0;
        let (a, b) = (Eight::load(simd, a).dot(direction), Eight::load(simd, b).dot(direction));
        let (c, d) = (Eight::load(simd, c).dot(direction), Eight::load(simd, d).dot(direction));
        // Each lane's best row is found while the lanes are still being compared.
        let (low, high) = (a.max(b), c.max(d));
        let (best, is_high) = (low.max(high), high.simd_gt(low));
        let is_odd = is_high.select(d.simd_gt(c), b.simd_gt(a));
        let top = spread_max(best);
        let lane = (best.simd_eq(top).to_bitmask() as u32).trailing_zeros() % LANES as u32;
        let row = (is_high.to_bitmask() << 1 >> lane & 2) | (is_odd.to_bitmask() >> lane & 1);
        (top[0], lane as usize * ROWS + row as usize)
    }
}

/// The greatest value, in every lane.
#[inline(always)]
fn spread_max<S: Simd>(v: f32x8<S>) -> f32x8<S> {
    macro_rules! swapped {
        ($v:ident, $($lane:literal)*) => { f32x8::load_array($v.simd, [$($v[$lane]),*]) };
    }
    let v = v.max(swapped!(v, 1 0 3 2 5 4 7 6));
    let v = v.max(swapped!(v, 2 3 0 1 6 7 4 5));
    v.max(swapped!(v, 4 5 6 7 0 1 2 3))
}

pub(super) struct Scan {
    first: Block,
    others: Box<[Block]>,
}

impl Scan {
    pub(super) fn new(vertices: &[Point]) -> Self {
        let others = vertices.chunks(ROWS * LANES).skip(1);
        Self {
            first: Block::new(vertices, &vertices[0]),
            others: others.map(|chunk| Block::new(chunk, &vertices[0])).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn support_index<S: Simd>(&self, simd: S, direction: [f32; 3]) -> usize {
        let direction = Eight::splat(simd, direction);
        let (mut top, mut support_index) = self.first.top(simd, direction);
        for (index, block) in self.others.iter().enumerate() {
            let (height, lane) = block.top(simd, direction);
            let vertex = (index + 1) * ROWS * LANES + lane;
            support_index = std::hint::select_unpredictable(height > top, vertex, support_index);
            top = crate::internal::math::larger(height, top);
        }
        support_index
    }
}
