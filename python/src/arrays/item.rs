//! The values that the last axes of an array can hold.

use std::fmt::Debug;

use bolt::{Point, Vector};
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, f64x8};

pub trait Float: Copy + Debug {
    fn narrow(self) -> f32;

    fn narrow_lanes<S: Simd>(simd: S, numbers: &[Self; 16]) -> f32x16<S>;
}

impl Float for f32 {
    #[inline(always)]
    fn narrow(self) -> f32 {
        self
    }

    #[inline(always)]
    fn narrow_lanes<S: Simd>(simd: S, numbers: &[Self; 16]) -> f32x16<S> {
        f32x16::from_slice(simd, numbers)
    }
}

impl Float for f64 {
    #[inline(always)]
    fn narrow(self) -> f32 {
        self as f32
    }

    #[inline(always)]
    fn narrow_lanes<S: Simd>(simd: S, numbers: &[Self; 16]) -> f32x16<S> {
        simd.narrow_f64x8(
            f64x8::from_slice(simd, &numbers[..8]),
            f64x8::from_slice(simd, &numbers[8..]),
        )
    }
}

pub trait Item: Copy + Send + Sync + 'static {
    const AXES: &[usize];

    fn read<F: Float>(numbers: &[F]) -> Option<Self>;

    /// Pushes as many of the first items as it has a quicker way to read.
    fn read_run<F: Float>(_: &[F], _: &mut Vec<Self>) {}

    /// Why `read` refused the numbers, as the end of a sentence about them.
    fn flaw<F: Float>(_: &[F]) -> String {
        "is not valid".into()
    }
}

impl Item for f32 {
    const AXES: &[usize] = &[];

    fn read<F: Float>(numbers: &[F]) -> Option<Self> {
        Some(numbers[0].narrow())
    }
}

impl Item for Vector {
    const AXES: &[usize] = &[3];

    #[inline(always)]
    fn read<F: Float>(numbers: &[F]) -> Option<Self> {
        Some(Self::from_fn(|axis, _| numbers[axis].narrow()))
    }

    fn read_run<F: Float>(numbers: &[F], vectors: &mut Vec<Self>) {
        vectors.extend(triples(numbers).map(Self::from));
    }
}

impl Item for Point {
    const AXES: &[usize] = &[3];

    #[inline(always)]
    fn read<F: Float>(numbers: &[F]) -> Option<Self> {
        Vector::read(numbers).map(Self::from)
    }

    fn read_run<F: Float>(numbers: &[F], points: &mut Vec<Self>) {
        points.extend(triples(numbers).map(Self::from));
    }
}

fn triples<F: Float>(numbers: &[F]) -> impl Iterator<Item = [f32; 3]> {
    numbers.as_chunks().0.iter().map(|[x, y, z]| [x.narrow(), y.narrow(), z.narrow()])
}
