//! A 4 by 4 matrix as a pose.
//!
//! To check and convert one takes as long as a cheap query does. So a batch converts sixteen at a time,
//! one in each SIMD lane, with the same arithmetic and the same bits.

use bolt::nalgebra::{Matrix4, Quaternion};
use bolt::{Pose, Rotation};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::{Float, Item};

/// How far from orthonormal a matrix may be. It admits `float16`, and numbers typed to three places.
const TOLERANCE: f32 = 2e-3;

const LANES: usize = 16;

impl Item for Pose {
    const AXES: &[usize] = &[4, 4];

    #[inline(always)]
    fn read<F: Float>(numbers: &[F]) -> Option<Self> {
        let matrix = Matrix::new(numbers);
        let [_, _, _, x, _, _, _, y, _, _, _, z, ..] = matrix.0;
        matrix.is_rigid().then_some(pose([x, y, z], matrix.quaternion()))
    }

    fn read_run<F: Float>(numbers: &[F], poses: &mut Vec<Self>) {
        let blocks = numbers.as_chunks::<{ 16 * LANES }>().0;
        let level = Level::new();
        // Arithmetic in AVX-512 lowers the clock of some processors, for the queries that follow too.
        #[cfg(target_arch = "x86_64")]
        let level = level.as_avx2().map_or(level, Level::Avx2);
        dispatch!(level, simd => read_blocks(simd, blocks, poses));
    }

    fn flaw<F: Float>(numbers: &[F]) -> String {
        let matrix = Matrix::new(numbers);
        let turn = Matrix4::from_row_slice(&matrix.0).fixed_resize::<3, 3>(0.0);
        let cause = if let Some(it) = numbers.iter().find(|it| !it.narrow().is_finite()) {
            format!("it holds {it:?}")
        } else if matrix.last_row_error() > matrix.rotation_error() {
            format!("its last row is {:?}, and not [0, 0, 0, 1]", &matrix.0[12..])
        } else if turn.determinant() < 0.0 {
            "it mirrors".into()
        } else {
            let lengths = [0, 1, 2].map(|axis| turn.column(axis).norm());
            format!("it scales or shears, and its axes have lengths {lengths:?}")
        };
        format!("is not a rigid transform: {cause}")
    }
}

/// Stops before the first block that holds a matrix that is not rigid.
#[inline(always)]
fn read_blocks<S: Simd, F: Float>(simd: S, blocks: &[[F; 16 * LANES]], poses: &mut Vec<Pose>) {
    for block in blocks {
        let entries = transpose(simd, block);
        // The compiler vectorizes this loop, since it has no branch.
        let (mut parts, mut are_rigid) = ([[0.0; LANES]; 4], true);
        for lane in 0..LANES {
            let mut matrix = Matrix([0.0; 16]);
            for (entry, lanes) in matrix.0.iter_mut().zip(&entries) {
                *entry = lanes[lane];
            }
            are_rigid &= matrix.is_rigid();
            [parts[0][lane], parts[1][lane], parts[2][lane], parts[3][lane]] = matrix.quaternion();
        }
        if !are_rigid {
            return;
        }
        poses.extend((0..LANES).map(|lane| {
            let position = [entries[3][lane], entries[7][lane], entries[11][lane]];
            pose(position, [parts[0][lane], parts[1][lane], parts[2][lane], parts[3][lane]])
        }));
    }
}

/// From a row for each matrix to a row for each entry, by four perfect shuffles.
#[inline(always)]
fn transpose<S: Simd, F: Float>(simd: S, block: &[F; 16 * LANES]) -> [[f32; LANES]; 16] {
    let mut rows = [f32x16::splat(simd, 0.0); LANES];
    for (row, numbers) in rows.iter_mut().zip(block.as_chunks::<16>().0) {
        *row = F::narrow_lanes(simd, numbers);
    }
    #[inline(always)]
    fn shuffle<S: Simd>(rows: [f32x16<S>; LANES]) -> [f32x16<S>; LANES] {
        let mut next = rows;
        for at in 0..LANES / 2 {
            (next[2 * at], next[2 * at + 1]) = rows[at].interleave(rows[at + LANES / 2]);
        }
        next
    }
    let mut entries = [[0.0; LANES]; 16];
    for (entry, row) in entries.iter_mut().zip(&shuffle(shuffle(shuffle(shuffle(rows))))) {
        *entry = (*row).into();
    }
    entries
}

#[inline(always)]
fn pose(position: [f32; 3], [x, y, z, w]: [f32; 4]) -> Pose {
    Pose::from_parts(position.into(), Rotation::new_unchecked(Quaternion::new(w, x, y, z)))
}

/// Row by row.
struct Matrix([f32; 16]);

impl Matrix {
    #[inline(always)]
    fn new<F: Float>(numbers: &[F]) -> Self {
        let mut entries = [0.0; 16];
        for (entry, number) in entries.iter_mut().zip(&numbers[..16]) {
            *entry = number.narrow();
        }
        Self(entries)
    }

    #[inline(always)]
    fn is_rigid(&self) -> bool {
        // One sum, so that a NaN or an infinity anywhere fails the one comparison.
        let position = self.0[3] * 0.0 + self.0[7] * 0.0 + self.0[11] * 0.0;
        self.last_row_error() + self.rotation_error() + position < TOLERANCE * TOLERANCE
    }

    #[inline(always)]
    fn last_row_error(&self) -> f32 {
        let [.., x, y, z, w] = self.0;
        squares(x, y, z) + (w - 1.0) * (w - 1.0)
    }

    /// Two rows must be orthonormal, and the third their cross product.
    #[inline(always)]
    fn rotation_error(&self) -> f32 {
        let [xx, xy, xz, _, yx, yy, yz, _, zx, zy, zz, ..] = self.0;
        let dot = xx * yx + xy * yy + xz * yz;
        squares(squares(xx, xy, xz) - 1.0, squares(yx, yy, yz) - 1.0, dot)
            + squares(xy * yz - xz * yy - zx, xz * yx - xx * yz - zy, xx * yy - xy * yx - zz)
    }

    /// Shepperd's method: each candidate is the quaternion times one of its parts, and the signs of the
    /// diagonal choose a part of at least a half.
    #[inline(always)]
    fn quaternion(&self) -> [f32; 4] {
        let [xx, xy, xz, _, yx, yy, yz, _, zx, zy, zz, ..] = self.0;
        let by_x = [1.0 + xx - yy - zz, xy + yx, xz + zx, zy - yz];
        let by_y = [xy + yx, 1.0 - xx + yy - zz, yz + zy, xz - zx];
        let by_z = [xz + zx, yz + zy, 1.0 - xx - yy + zz, yx - xy];
        let by_w = [zy - yz, xz - zx, yx - xy, 1.0 + xx + yy + zz];
        let [x, y, z, w] =
            select(zz < 0.0, select(xx > yy, by_x, by_y), select(xx < -yy, by_z, by_w));
        let length = (squares(x, y, z) + w * w).sqrt();
        [x / length, y / length, z / length, w / length]
    }
}

#[inline(always)]
fn squares(x: f32, y: f32, z: f32) -> f32 {
    x * x + y * y + z * z
}

/// By a mask, since random poses would mispredict a branch.
#[inline(always)]
fn select(condition: bool, yes: [f32; 4], no: [f32; 4]) -> [f32; 4] {
    let mask = u32::from(condition).wrapping_neg();
    let part = |at: usize| f32::from_bits(yes[at].to_bits() & mask | no[at].to_bits() & !mask);
    [part(0), part(1), part(2), part(3)]
}
