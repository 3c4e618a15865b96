//! Projections on the fifteen axes of two boxes.

use bolt_core::internal::lanes::Four;
use bolt_core::internal::quad::{cross, last, next};
use bolt_core::internal::{DVec, Frame};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::Boxes;

/// A value for each axis: B's faces, A's faces, then each edge of A crossed with B's three. The
/// fourth lanes repeat the first. The edges' axes are as long as the sines between them.
pub(super) type Rows<S> = [f64x4<S>; 5];

pub(super) struct Axes<S: Simd> {
    /// Each box's own three axes.
    of_a: Four<S>,
    of_b: Four<S>,
    /// A's axes in B's frame, and B's in A's.
    a_in_b: [f64x4<S>; 3],
    b_in_a: [f64x4<S>; 3],
    halves: [DVec; 2],
}

impl<S: Simd> Axes<S> {
    #[inline(always)]
    pub fn new(simd: S, boxes: &Boxes) -> Self {
        let (a, b) = (boxes.pair.a.frame, boxes.pair.b.frame);
        let (of_a, of_b) = (side_by_side(simd, a), side_by_side(simd, b));
        Self {
            a_in_b: [dots(of_b, a.axes[0]), dots(of_b, a.axes[1]), dots(of_b, a.axes[2])],
            b_in_a: [dots(of_a, b.axes[0]), dots(of_a, b.axes[1]), dots(of_a, b.axes[2])],
            of_a,
            of_b,
            halves: [(*boxes.halves[0]).into(), (*boxes.halves[1]).into()],
        }
    }

    /// How far a vector goes along each axis.
    #[inline(always)]
    pub fn along(&self, vector: DVec) -> Rows<S> {
        let (in_b, [u, v, w]) = (dots(self.of_b, vector), self.a_in_b);
        [in_b, dots(self.of_a, vector), cross(in_b, u), cross(in_b, v), cross(in_b, w)]
    }

    /// How far the two boxes together reach along each axis.
    #[inline(always)]
    pub fn extents(&self) -> Rows<S> {
        let ([a, b], simd) = (self.halves, self.of_a.x.simd);
        let (half_a, half_b) = (lanes(simd, a.to_array()), lanes(simd, b.to_array()));
        let ([u, v, w], [x, y, z]) = (self.a_in_b, self.b_in_a);
        let (u, v, w) = (u.abs(), v.abs(), w.abs());
        [
            half_b + (u * a.x + v * a.y + w * a.z),
            half_a + (x.abs() * b.x + y.abs() * b.y + z.abs() * b.z),
            (w * a.y + v * a.z) + across(u, half_b),
            (u * a.z + w * a.x) + across(v, half_b),
            (v * a.x + u * a.y) + across(w, half_b),
        ]
    }

    /// The squared lengths of the edges' axes.
    #[inline(always)]
    pub fn sines_squared(&self) -> [f64x4<S>; 3] {
        let [u, v, w] = self.a_in_b;
        let (u, v, w) = (u * u, v * v, w * w);
        [v + w, w + u, u + v]
    }
}

#[inline(always)]
pub(super) fn greatest<S: Simd>([a, b, c, d, e]: Rows<S>) -> f64 {
    a.max(b).max(c.max(d)).max(e).reduce_max()
}

/// The first axis whose value is at least `least`, counted through the rows' lanes. So of axes that
/// tie within rounding, a face's wins over an edge's.
#[inline(always)]
pub(super) fn first_within<S: Simd>(rows: Rows<S>, least: f64) -> usize {
    let mut winners = 1 << 19;
    for (row, values) in rows.iter().enumerate() {
        winners |= values.simd_ge(least).to_bitmask() << (4 * row);
    }
    winners.trailing_zeros() as usize
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, [x, y, z]: [f64; 3]) -> f64x4<S> {
    f64x4::load_array(simd, [x, y, z, x])
}

#[inline(always)]
fn side_by_side<S: Simd>(simd: S, &Frame { axes: [a, b, c], .. }: &Frame) -> Four<S> {
    Four::zip(simd, [a, b, c, a])
}

#[inline(always)]
fn dots<S: Simd>(axes: Four<S>, vector: DVec) -> f64x4<S> {
    axes.x * vector.x + axes.y * vector.y + axes.z * vector.z
}

/// As [`cross`], with every term positive.
#[inline(always)]
fn across<S: Simd>(a: f64x4<S>, b: f64x4<S>) -> f64x4<S> {
    next(a) * last(b) + last(a) * next(b)
}
