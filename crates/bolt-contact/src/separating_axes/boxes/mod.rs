//! SAT for two boxes, on their fifteen axes at once and with no early exit.
//!
//! Follows Gottschalk, Lin and Manocha, "OBBTree" (1996). Boxes are the most common pair by far, and
//! their symmetry makes every projection a few entries of one rotation matrix.

mod axes;
mod witness;

use axes::{Axes, Rows, first_within, greatest};
use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Core, DVec, Pair, Witness, dispatch, larger};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use witness::witness;

use super::MIN_SINE;
use bolt_core::internal::Shortcut;

/// An axis along which nothing moves counts as closing at this rate.
const MIN_SPEED: f64 = 1e-200;

/// A pair whose cores are both boxes.
#[derive(Clone, Copy)]
pub(crate) struct Boxes<'p> {
    pair: &'p Pair<'p>,
    halves: [&'p [f32; 3]; 2],
}

/// The least move that parts two boxes.
pub(crate) enum WayOut {
    /// Along a face's normal, which leaves the points to clipping.
    Face {
        normal: DVec,
        separation: f64,
    },
    Witness(Witness),
}

impl<'p> Boxes<'p> {
    #[inline(always)]
    pub fn of(pair: &'p Pair<'p>) -> Option<Self> {
        match (&pair.a.proxy.core, &pair.b.proxy.core) {
            (Core::Cuboid { half_size: a }, Core::Cuboid { half_size: b }) => {
                Some(Self { pair, halves: [a, b] })
            }
            _ => None,
        }
    }

    /// The signed distance, unless it is wider than `limit` and the tolerance.
    pub fn signed_distance(&self, limit: f64) -> Option<Witness> {
        dispatch!(simd => {
            let (separations, separation) = self.separations(simd, limit)?;
            self.deepest(simd, separations, separation, limit)
        })
    }

    /// As [`Boxes::signed_distance`], but takes a face's normal if that is as good within the
    /// accuracy. Otherwise the least tremor of a box that overhangs another would make it an edge's.
    pub fn way_out(&self, limit: f64) -> Option<WayOut> {
        dispatch!(simd => {
            let (pair, (separations, separation)) = (self.pair, self.separations(simd, limit)?);
            let to_face = separations[0].max(separations[1]).reduce_max();
            if to_face < separation - pair.thresholds.accuracy {
                return self.deepest(simd, separations, separation, limit).map(WayOut::Witness);
            }
            let axis = first_within(separations, to_face - pair.thresholds.resolution);
            let face = [pair.b, pair.a][axis / 4 % 2].frame.axes[axis % 4 % 3];
            let normal = face * 1f64.copysign(face.dot(pair.offset));
            Some(WayOut::Face { normal, separation: to_face - pair.radius })
        })
    }

    /// The cores' separation on each axis, and the greatest, unless that is too wide.
    #[inline(always)]
    fn separations<S: Simd>(&self, simd: S, limit: f64) -> Option<(Rows<S>, f64)> {
        let (pair, axes) = (self.pair, Axes::new(simd, self));
        // The separation on each axis. Those of edge pairs are divided by the axis's length.
        let mut separations = axes.along(pair.offset);
        for (separations, extents) in separations.iter_mut().zip(axes.extents()) {
            *separations = separations.abs() - extents;
        }
        for (separations, sines) in separations[2..].iter_mut().zip(axes.sines_squared()) {
            *separations = if_crossed(sines, *separations / sines.sqrt());
        }
        // The greatest is the signed distance, or a lower bound on it if the boxes are apart.
        let separation = greatest(separations);
        if separation > pair.contact_radius() + limit {
            None
        } else {
            Some((separations, separation))
        }
    }

    /// The witness points on the axis of the greatest separation, preferring a face's.
    #[inline(always)]
    fn deepest<S: Simd>(
        &self,
        simd: S,
        separations: Rows<S>,
        separation: f64,
        limit: f64,
    ) -> Option<Witness> {
        let axis = first_within(separations, separation - self.pair.thresholds.resolution);
        self.along(simd, axis, Some(separation), limit)
    }

    /// As [`Boxes::signed_distance`], given the axis of the greatest separation and perhaps that.
    #[inline(always)]
    pub fn along<S: Simd>(
        &self,
        simd: S,
        axis: usize,
        separation: Option<f64>,
        limit: f64,
    ) -> Option<Witness> {
        let pair = self.pair;
        match witness(simd, self, axis, pair.offset, separation) {
            (normal, Some(nearest)) => Some(pair.witness(nearest, normal)),
            // The nearest features are not those of any axis, or their points were not found.
            (normal, None) => bolt_gjk::internal::signed_distance(pair, limit, Some(normal)),
        }
    }

    /// Moves A by `motion`. The boxes must be sharp.
    pub fn clip(&self, motion: &Motion) -> Shortcut<Impact> {
        dispatch!(simd => self.clip_with(simd, motion))
    }

    #[inline(always)]
    fn clip_with<S: Simd>(&self, simd: S, motion: &Motion) -> Shortcut<Impact> {
        let (pair, axes) = (self.pair, Axes::new(simd, self));
        let (apart, speeds, extents) =
            (axes.along(pair.offset), axes.along(motion.heading), axes.extents());
        // When the boxes come within the tolerance along every axis, and when they leave it along one.
        let (mut near, mut far) = (f64x4::splat(simd, f64::MIN), f64x4::splat(simd, f64::MAX));
        let mut entries: Rows<S> = apart;
        for row in 0..entries.len() {
            let ahead = apart[row] * f64x4::splat(simd, 1.0).copysign(-speeds[row]);
            let rate = f64x4::splat(simd, 1.0) / speeds[row].abs().max(MIN_SPEED);
            // No axis is longer than 1.
            let extent = extents[row] + pair.thresholds.contact;
            (near, far) = (near.max((ahead - extent) * rate), far.min((ahead + extent) * rate));
            entries[row] = (ahead - extents[row]) * rate;
        }
        let near = near.reduce_max();
        if far.simd_lt(larger(near, 0.0)).any_true() | (near > motion.limit) {
            return Shortcut::Miss;
        }
        for (entries, sines) in entries[2..].iter_mut().zip(axes.sines_squared()) {
            *entries = if_crossed(sines, *entries);
        }
        let distance = greatest(entries);
        let axis = first_within(entries, distance - pair.thresholds.resolution);
        let (normal, met) =
            witness(simd, self, axis, pair.offset + motion.heading * distance, Some(0.0));
        let is_on_the_way = (near > 0.0) & (distance > 0.0) & (distance <= motion.length);
        match met {
            Some(met) if is_on_the_way & (normal.dot(motion.heading) < 0.0) => {
                let point = pair.b.frame.origin + met.on_b;
                Shortcut::Hit(Impact { distance, point, normal: Some(normal) })
            }
            _ => Shortcut::Undecided,
        }
    }
}

/// The values of the edges that cross. Parallel ones get the lowest value, so that they never win.
#[inline(always)]
fn if_crossed<S: Simd>(sines_squared: f64x4<S>, values: f64x4<S>) -> f64x4<S> {
    let none = f64x4::splat(values.simd, f64::NEG_INFINITY);
    sines_squared.simd_gt(MIN_SINE * MIN_SINE).select(values, none)
}
