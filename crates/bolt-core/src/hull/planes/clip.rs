//! A ray against a small hull, clipped by its face planes as in Haines, "Fast Ray-Convex Polyhedron
//! Intersection" (Graphics Gems II, 1991).
//!
//! One pass finds the plane that the ray enters last, and a second settles the answer. A hit lands
//! well below all other planes, and a miss has left one of them by then. Rounded planes prove no more
//! than that, so the shortcut declines what lies between.

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::{Block, LANES, NUMBER_BITS, Planes};
use crate::Pose;
use crate::internal::math::lanes::Vectors;
use crate::internal::math::quad::{self, LaneRotation};
use crate::internal::math::{DVec, SLOP, larger, smaller};
use crate::internal::shortcut::Shortcut;

/// Bounds how far rounding moves a ray on its way into the hull's frame, as a share of the hull's
/// bounding radius and the ray's distance.
const TURNING: f32 = 4.0 * SLOP as f32;

/// A ray that starts further away than this many times the hull's bounding radius is first brought near.
const NEAR: f32 = 4.0;

/// It then starts this many times the bounding radius before it passes the hull's origin.
const SHORT: f32 = 1.25;

/// From beyond this many times the bounding radius, even `f64` blurs where it passes.
const FURTHEST: f32 = 1e6;

/// Within this and its inverse, a ray's length and a scale keep every lane in range.
const LARGEST: f32 = 8e12;

/// A ray that does not approach a plane counts as doing so at this rate, and so enters it last.
const MIN_APPROACH: f32 = 1e-36;

/// A ray, and the hull that it is aimed at.
pub(crate) struct LocalRay<'a> {
    /// From the hull's origin to the ray's.
    pub offset: DVec,
    pub direction: DVec,
    /// No fraction beyond this is of interest.
    pub limit: f64,
    pub pose: &'a Pose,
    pub scale: &'a [f32; 3],
    /// At least the hull's circumradius.
    pub bounding_radius: f32,
    /// The distance within which the ray touches.
    pub contact: f32,
}

/// Where a ray that starts clear of a hull enters it.
#[derive(Clone, Copy, Debug)]
pub struct FaceHit {
    /// The share of the ray that lies before the face.
    pub fraction: f64,
    /// The face's unit normal.
    pub normal: [f32; 3],
}

impl LocalRay<'_> {
    /// The fraction at which a distant ray is just short of the hull, unless it passes it by.
    /// Starting there keeps the distance's rounding out of the lanes.
    #[inline(always)]
    fn arrival(&self, bounding_radius: f32, length: f32) -> Option<f64> {
        let beside = -self.offset.dot(self.direction) / self.direction.length_squared();
        let aside = (self.offset + self.direction * beside).length_squared();
        let is_near = beside >= 0.0 && aside <= bounding_radius as f64 * bounding_radius as f64;
        is_near.then_some(beside - (SHORT * bounding_radius / length) as f64)
    }
}

impl Planes {
    #[inline(always)]
    pub fn clip<S: Simd>(&self, simd: S, ray: &LocalRay) -> Shortcut<FaceHit> {
        let (mut start, mut skipped) = (quad::lanes(simd, &ray.offset.to_f32()), 0.0);
        let direction = quad::lanes(simd, &ray.direction.to_f32());
        let (length, bounding_radius) = (
            quad::dot(direction, direction).sqrt()[0],
            ray.bounding_radius * (1.0 + TURNING) + ray.contact,
        );
        // Undoing the scale keeps fractions of the ray as they are.
        let (turn, shrink) =
            (LaneRotation::new(simd, ray.pose), quad::lanes(simd, ray.scale).recip());
        let (most_shrink, mut span) = (quad::max(shrink.abs()), quad::max(start.abs()));
        let extremes =
            f32x4::load_array(simd, [length, most_shrink, bounding_radius, bounding_radius]);
        let is_in_range = (extremes.simd_lt(LARGEST) & extremes.simd_gt(1.0 / LARGEST)).all_true();
        if !(is_in_range && turn.is_sound()) || span > FURTHEST * bounding_radius {
            return Shortcut::Undecided;
        } else if span > NEAR * bounding_radius {
            let Some(arrival) = ray.arrival(bounding_radius, length) else { return Shortcut::Miss };
            (skipped, span) = (arrival, bounding_radius);
            start = quad::lanes(simd, &(ray.offset + ray.direction * skipped).to_f32());
        }
        let heading = turn.inverse_rotate(direction) * shrink;
        let start = turn.inverse_rotate(start) * shrink - f32x4::load_array_ref(simd, &self.center);
        let error = self.error + TURNING * (bounding_radius + span) * most_shrink;
        let margin = error + ray.contact * most_shrink;

        let face = self.last_entered(start, heading);
        let Some(Block([x, y, z, tops])) = self.blocks.get(face / LANES) else {
            return Shortcut::Undecided;
        };
        let lane = face % LANES;
        let normal = quad::lanes(simd, &[x[lane], y[lane], z[lane]]);
        let (height, approach) =
            (quad::dot(normal, start)[0] - tops[lane], -quad::dot(normal, heading)[0]);
        let rate = larger(approach, MIN_APPROACH);
        // Beyond the end all fractions are alike, and an infinite one would spoil the sums.
        let (met, near) = (height / rate, smaller((height - margin) / rate, 2.0));
        let [is_within, has_left] =
            self.check([start, heading], [met, near], [3.0 * error, margin]);
        let (fraction, is_clear) = (skipped + met as f64, height > margin);
        if is_clear & (has_left | (skipped + near as f64 > ray.limit)) {
            Shortcut::Miss
        } else if is_clear
            & is_within
            & (approach * ray.contact >= error * length)
            & (fraction <= 1.0)
        {
            let normal = normal * (shrink / most_shrink);
            let normal = turn.rotate(normal) / quad::dot(normal, normal).sqrt();
            Shortcut::Hit(FaceHit { fraction, normal: quad::xyz(normal) })
        } else {
            Shortcut::Undecided
        }
    }

    /// The number of the plane that the ray enters last, give or take a rounding.
    ///
    /// Entries after the start are positive, and so order as their bits do.
    #[inline(always)]
    fn last_entered<S: Simd>(&self, start: f32x4<S>, heading: f32x4<S>) -> usize {
        let (simd, start, backward) = (start.simd, spread(start), spread(-heading));
        let mut numbers = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut last = S::i32s::splat(simd, -1);
        for block in &self.blocks {
            for first in (0..LANES).step_by(S::f32s::LEN) {
                let [heights, approaches] = block.against(first, start, backward);
                let entries: S::i32s = (heights / approaches.max(MIN_APPROACH)).bitcast();
                last = last.max(entries & !NUMBER_BITS | numbers);
                numbers += S::f32s::LEN as i32;
            }
        }
        (last.reduce_max() & NUMBER_BITS) as usize
    }

    /// Whether the line is `inset` below all planes but one at the fraction `met`, and whether it is
    /// `margin` past a plane for good at `near`.
    #[inline(always)]
    fn check<S: Simd>(
        &self,
        [start, heading]: [f32x4<S>; 2],
        [met, near]: [f32; 2],
        [inset, margin]: [f32; 2],
    ) -> [bool; 2] {
        let (start, backward) = (spread(start), spread(-heading));
        let (mut touched, mut left) = (0, 0);
        for block in &self.blocks {
            for first in (0..LANES).step_by(S::f32s::LEN) {
                let [heights, approaches] = block.against(first, start, backward);
                touched += (heights + inset).simd_gt(approaches * met).to_bitmask().count_ones();
                let is_above = (heights - margin).simd_gt(approaches * near);
                left |= (is_above & approaches.simd_le(0.0)).to_bitmask();
            }
        }
        [touched == 1, left != 0]
    }
}

impl Block {
    /// For a register of planes, the height of the ray's start and how fast the ray comes down.
    #[inline(always)]
    fn against<S: Simd, V: SimdFloat<S, Element = f32>>(
        &self,
        first: usize,
        start: Vectors<V>,
        backward: Vectors<V>,
    ) -> [V; 2] {
        let (simd, Self([x, y, z, tops]), lanes) = (start.x.token(), self, first..first + V::LEN);
        let normals = Vectors {
            x: V::from_slice(simd, &x[lanes.clone()]),
            y: V::from_slice(simd, &y[lanes.clone()]),
            z: V::from_slice(simd, &z[lanes.clone()]),
        };
        [normals.dot(start) - V::from_slice(simd, &tops[lanes]), normals.dot(backward)]
    }
}

#[inline(always)]
fn spread<S: Simd>(v: f32x4<S>) -> Vectors<S::f32s> {
    Vectors {
        x: S::f32s::splat(v.simd, v[0]),
        y: S::f32s::splat(v.simd, v[1]),
        z: S::f32s::splat(v.simd, v[2]),
    }
}
