//! Quaternions of any length in `f64` lanes, in the order X, Y, Z, W.

use bolt_core::internal::DVec;
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

#[inline(always)]
pub(super) fn widened<S: Simd>(simd: S, &[x, y, z, w]: &[f32; 4]) -> f64x4<S> {
    f64x4::load_array(simd, [x as f64, y as f64, z as f64, w as f64])
}

/// The rotation `b`, and then `a`.
#[inline(always)]
pub(super) fn product<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
    let [x, y, z] = times_units(b);
    (b * a[3] + x * a[0]) + (y * a[1] + z * a[2])
}

/// The rotation `b`, and then the inverse of `a`.
#[inline(always)]
pub(super) fn quotient<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
    let [x, y, z] = times_units(b);
    (b * a[3] - x * a[0]) - (y * a[1] + z * a[2])
}

/// The products of i, j and k with `q`.
#[inline(always)]
fn times_units<S: Simd>(q: f64x4<S>) -> [f64x4<S>; 3] {
    let simd = q.simd;
    [
        f64x4::load_array(simd, [q[3], q[2], q[1], q[0]])
            * f64x4::load_array(simd, [1.0, -1.0, 1.0, -1.0]),
        f64x4::load_array(simd, [q[2], q[3], q[0], q[1]])
            * f64x4::load_array(simd, [1.0, 1.0, -1.0, -1.0]),
        f64x4::load_array(simd, [q[1], q[0], q[3], q[2]])
            * f64x4::load_array(simd, [-1.0, 1.0, 1.0, -1.0]),
    ]
}

/// A quaternion that turns X, Y and Z to these axes, by Shepperd, "Quaternion from Rotation Matrix"
/// (1978). It is not normalized, which keeps quarter turns exact.
pub(super) fn from_axes([x, y, z]: [DVec; 3]) -> [f32; 4] {
    let multiples = [
        [1.0 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y],
        [x.y + y.x, 1.0 - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [x.z + z.x, y.z + z.y, 1.0 - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z],
    ];
    // The diagonal sums to 4, so some entry of it is at least 1.
    let longest = (0..3).find(|&row| multiples[row][row] >= 1.0).unwrap_or(3);
    multiples[longest].map(|value| value as f32)
}
