//! A ray as a hull's planes need it.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use crate::Pose;
use crate::internal::quad::{is_unit, lanes, quaternion, unrotate};
use crate::internal::results::Motion;
use crate::internal::{DVec, Frame};

/// A ray, and the hull that it is aimed at.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a, T> {
    /// From the hull's origin to the ray's.
    pub offset: DVec,
    /// The ray's displacement.
    pub motion: &'a Motion,
    /// The hull's rotation.
    pub turn: &'a T,
    /// The hull's scale.
    pub scale: [f32; 3],
    /// At least the hull's circumradius.
    pub reach: f32,
    /// The distance within which the ray touches.
    pub contact: f64,
}

/// A rotation, in whichever form the caller already has: making the other costs a third of a clip.
pub trait Turn {
    /// Whether it turns a vector to within a few roundings.
    fn is_sound<S: Simd>(&self, simd: S) -> bool;
    /// Turns a vector.
    fn apply<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S>;
    /// Turns a vector back.
    fn undo<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S>;
}

impl Turn for Pose {
    #[inline(always)]
    fn is_sound<S: Simd>(&self, simd: S) -> bool {
        is_unit(quaternion(simd, self))
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S> {
        let (axis, w) = quaternion(simd, self);
        unrotate((axis, -w), vector)
    }

    #[inline(always)]
    fn undo<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S> {
        unrotate(quaternion(simd, self), vector)
    }
}

impl Turn for Frame {
    #[inline(always)]
    fn is_sound<S: Simd>(&self, _: S) -> bool {
        true
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S> {
        lanes(simd, &self.rotate([vector[0], vector[1], vector[2]].into()).to_f32())
    }

    #[inline(always)]
    fn undo<S: Simd>(&self, simd: S, vector: f32x4<S>) -> f32x4<S> {
        lanes(simd, &self.unrotate([vector[0], vector[1], vector[2]].into()).to_f32())
    }
}
