//! Two boxes, by their fifteen axes at once and with no early exit.
//!
//! Follows Gottschalk, Lin and Manocha, "OBBTree" (1996). Boxes are the most common pair by far, and
//! their symmetry makes every projection a few entries of one rotation matrix.

mod axes;
mod touch;

use axes::{Axes, Rows, first_within, greatest};
use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Core, Pair, Witness, dispatch, larger};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use touch::touch;

use super::LEAST_SINE;
use crate::closed::Clip;

/// An axis along which nothing moves counts as closing at this rate.
const LEAST_SPEED: f64 = 1e-200;

/// A pair whose cores are both boxes.
#[derive(Clone, Copy)]
pub(crate) struct Boxes<'p> {
    pair: &'p Pair<'p>,
    halves: [&'p [f32; 3]; 2],
}

impl<'p> Boxes<'p> {
    #[inline(always)]
    pub fn of(pair: &'p Pair<'p>) -> Option<Self> {
        match (&pair.a.view.core, &pair.b.view.core) {
            (Core::Cuboid { half_size: a }, Core::Cuboid { half_size: b }) => {
                Some(Self { pair, halves: [a, b] })
            }
            _ => None,
        }
    }

    /// The signed gap, unless it is wider than `limit` and the tolerance.
    pub fn signed_gap(&self, limit: f64) -> Option<Witness> {
        dispatch!(simd => self.signed_gap_with(simd, limit))
    }

    #[inline(always)]
    fn signed_gap_with<S: Simd>(&self, simd: S, limit: f64) -> Option<Witness> {
        let (pair, axes) = (self.pair, Axes::new(simd, self));
        let mut gaps = axes.along(pair.offset);
        for (gaps, extents) in gaps.iter_mut().zip(axes.extents()) {
            *gaps = gaps.abs() - extents;
        }
        for (gaps, sines) in gaps[2..].iter_mut().zip(axes.sines_squared()) {
            *gaps = if_crossed(sines, *gaps / sines.sqrt());
        }
        let gap = greatest(gaps);
        if gap > pair.contact_radius() + limit {
            return None;
        }
        let axis = first_within(gaps, gap - pair.thresholds.resolution);
        match touch(simd, self, axis, pair.offset, gap) {
            (normal, Some(nearest)) => Some(pair.witness(nearest, normal)),
            // The nearest features are not those of any axis, or their points were not found.
            (normal, None) => bolt_gjk::internal::signed_gap(pair, limit, Some(normal)),
        }
    }

    /// Moves A by `motion`. The boxes must be sharp.
    pub fn clip(&self, motion: &Motion) -> Clip {
        dispatch!(simd => self.clip_with(simd, motion))
    }

    #[inline(always)]
    fn clip_with<S: Simd>(&self, simd: S, motion: &Motion) -> Clip {
        let (pair, axes) = (self.pair, Axes::new(simd, self));
        let (apart, speeds, extents) =
            (axes.along(pair.offset), axes.along(motion.heading), axes.extents());
        // When the boxes come within the tolerance along every axis, and when they leave it along one.
        let (mut near, mut far) = (f64x4::splat(simd, f64::MIN), f64x4::splat(simd, f64::MAX));
        let mut entries: Rows<S> = apart;
        for row in 0..entries.len() {
            let ahead = apart[row] * f64x4::splat(simd, 1.0).copysign(-speeds[row]);
            let rate = f64x4::splat(simd, 1.0) / speeds[row].abs().max(LEAST_SPEED);
            // No axis is longer than 1.
            let reach = extents[row] + pair.thresholds.contact;
            (near, far) = (near.max((ahead - reach) * rate), far.min((ahead + reach) * rate));
            entries[row] = (ahead - extents[row]) * rate;
        }
        let near = near.reduce_max();
        if far.simd_lt(larger(near, 0.0)).any_true() | (near > motion.limit) {
            return Clip::Miss;
        }
        for (entries, sines) in entries[2..].iter_mut().zip(axes.sines_squared()) {
            *entries = if_crossed(sines, *entries);
        }
        let distance = greatest(entries);
        let axis = first_within(entries, distance - pair.thresholds.resolution);
        let (normal, met) = touch(simd, self, axis, pair.offset + motion.heading * distance, 0.0);
        let is_on_the_way = (near > 0.0) & (distance > 0.0) & (distance <= motion.length);
        match met {
            Some(met) if is_on_the_way & (normal.dot(motion.heading) < 0.0) => {
                let point = pair.b.frame.origin + met.on_b;
                Clip::Hit(Impact { distance, point, normal: Some(normal) })
            }
            _ => Clip::Undecided,
        }
    }
}

/// The values of the edges that cross, and the least there is for those that are parallel.
#[inline(always)]
fn if_crossed<S: Simd>(sines_squared: f64x4<S>, values: f64x4<S>) -> f64x4<S> {
    let none = f64x4::splat(values.simd, f64::NEG_INFINITY);
    sines_squared.simd_gt(LEAST_SINE * LEAST_SINE).select(values, none)
}
