//! The tests of a query against eight boxes. A NaN, which comes of overflow or of a ray that lies
//! in a face, never rules a box out.
//!
//! The sweep follows Ize, "Robust BVH Ray Traversal" (2013).

use bolt_core::Vector;
use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::boxes::{Boxes, lower, raise};
use crate::ROUNDING;

/// For each box, the range of fractions or distances that a hit in it can have. It never starts
/// below zero, and it is inside out for a miss.
#[derive(Clone, Copy)]
pub(super) struct Span<S: Simd> {
    pub start: f32x8<S>,
    pub end: f32x8<S>,
}

impl<S: Simd> Span<S> {
    #[inline(always)]
    pub fn intersection(self, other: Self) -> Self {
        Self { start: raise(self.start, other.start), end: lower(self.end, other.end) }
    }

    #[inline(always)]
    pub fn hits(self) -> mask32x8<S> {
        self.start.simd_le(self.end)
    }
}

pub(super) trait Measure {
    /// Rates boxes that are given relative to the query's box, as by [`Boxes::minus`].
    fn span<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Span<S>;
}

/// Whether boxes touch the query.
pub(super) struct Overlap;

impl Measure for Overlap {
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Span<S> {
        let zero = f32x8::splat(simd, 0.0);
        let mut span = Span { start: zero, end: zero };
        for axis in 0..3 {
            span = span.intersection(Span { start: boxes.min[axis], end: boxes.max[axis] });
        }
        span
    }
}

/// The fractions of a motion at which the query touches boxes.
pub(super) struct Sweep {
    /// Reciprocals of the motion, rounded so that entries come early and exits late.
    entry_rate: Vector,
    exit_rate: Vector,
}

impl Sweep {
    #[inline]
    pub fn new(motion: Vector) -> Self {
        let rate = motion.map(f32::recip);
        let entry_rate = rate.map(|rate| rate.clamp(f32::MIN, f32::MAX) * (1.0 - ROUNDING));
        Self { entry_rate, exit_rate: rate * (1.0 + ROUNDING) }
    }
}

impl Measure for Sweep {
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Span<S> {
        let zero = f32x8::splat(simd, 0.0);
        let mut span = Span { start: zero, end: f32x8::splat(simd, 1.0) };
        for axis in 0..3 {
            let entry_rate = f32x8::splat(simd, self.entry_rate[axis]);
            let (min, max, backward) = (boxes.min[axis], boxes.max[axis], entry_rate.simd_lt(zero));
            span = span.intersection(Span {
                start: backward.select(max, min) * entry_rate,
                end: backward.select(min, max) * self.exit_rate[axis],
            });
        }
        span
    }
}

/// How far boxes are from the query, at least.
pub(super) struct Distance;

impl Measure for Distance {
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, boxes: &Boxes<S>) -> Span<S> {
        let (zero, end) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, f32::MAX));
        let mut squared = zero;
        for axis in 0..3 {
            let gap = raise(raise(zero, boxes.min[axis]), -boxes.max[axis]);
            squared += gap * gap;
        }
        // A subnormal square is rounded too coarsely to be a bound, and an infinite one is none.
        let squared = lower(end, raise(zero, squared - f32::MIN_POSITIVE));
        Span { start: squared.sqrt() * (1.0 - ROUNDING), end }
    }
}
