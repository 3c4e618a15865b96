//! A ray at the triangles of a surface, in that surface's frame.
//!
//! Eight triangles at a time are ruled out in `f32`, as seen along the ray through a shear. That
//! follows Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013). The few that are
//! left are met in `f64`.

use bolt_bvh::Probe;
use bolt_bvh::internal::cast_in_order;
use bolt_core::internal::results::{Impact, Motion, child_id, triangle_point};
use bolt_core::internal::{DVec, Frame, Pair, Placed, SLOP, Thresholds, dispatch, smaller};
use bolt_core::{Aabb, TrianglePoint};
use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::axes::Span;
use super::lanes::{lower, raise};
use super::sieve::{Candidates, ROUNDING};
use super::{Facet, Leaf, Surface, cast_at_seams, locate};
use crate::ray::{Impacts, useful_length};
use crate::traverse::ROUNDED_UP;

pub(crate) struct RayAtSurface<'a> {
    pub surface: &'a Surface<'a>,
    pub origin: DVec,
    /// It has a length.
    pub motion: &'a Motion,
    pub tolerance: f32,
}

/// The ray among the unscaled triangles, with the axis that it most nearly follows as the last.
struct Shear {
    axes: [usize; 3],
    origin: [f32; 3],
    slopes: [f32; 2],
    /// The ray's travel for a step along the last axis.
    travel: f32,
    /// A triangle further from the ray than this, and than its own rounding, does not touch it.
    radius: f32,
}

impl RayAtSurface<'_> {
    #[inline]
    pub fn cast(&self, least: &mut Impacts) {
        dispatch!(simd => self.cast_with(simd, least));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, least: &mut Impacts) {
        let Surface { store, fit } = *self.surface;
        let unit =
            useful_length(self.motion, fit.reach + self.origin.abs().sum() + self.tolerance as f64);
        let (origin, heading) =
            (self.origin.scaled(fit.shrink), self.motion.heading.scaled(fit.shrink));
        let radius =
            (self.tolerance + fit.slack) as f64 * fit.most_shrink + SLOP * origin.abs().sum();
        let shear = Shear::new(origin, heading, radius as f32);
        let probe =
            Probe::from(&Aabb::new(origin.to_point(), origin.to_point()).expanded(shear.radius));
        let (mut limit, per_unit) = (unit, ROUNDED_UP / unit);
        cast_in_order(
            simd,
            (store.tree(), store.leaves()),
            &probe.swept((heading * unit).to_vector()),
            #[inline(always)]
            |leaf| {
                let room = &mut None;
                let leaf = store.leaf(leaf, room);
                let mut candidates = Candidates::new(shear.span(simd, leaf), leaf, limit as f32);
                while let Some((lane, _)) = candidates.next_within(limit as f32) {
                    limit = smaller(self.offer(leaf, lane, limit, least), limit);
                }
                (limit * per_unit) as f32
            },
        );
    }

    /// Meets one triangle, and returns the least distance so far.
    #[inline(never)]
    fn offer(&self, leaf: &Leaf, lane: usize, limit: f64, least: &mut Impacts) -> f64 {
        let (fit, heading) = (self.surface.fit, self.motion.heading);
        let corner = |index: usize| DVec::from(leaf.corner(index, lane)).scaled(fit.scale.into());
        let (u, v, start) = (corner(1) - corner(0), corner(2) - corner(0), self.origin - corner(0));
        let (across, moment) = (u.cross(v), start.cross(heading));
        let (rate, height) = (across.dot(heading), across.dot(start));
        let (distance, share) = (-height / rate, 1.0 / rate);
        let (b, c) = (-v.dot(moment) * share, u.dot(moment) * share);
        let size = u.abs().sum() + v.abs().sum();
        let contact = Thresholds::new(size, start.abs().sum(), self.tolerance).contact;
        let is_clear = height * height > contact * contact * across.length_squared();
        let is_inside = (b >= 0.0) & (c >= 0.0) & (b + c <= 1.0);
        let children = [None, Some(child_id(leaf.ids[lane]))];
        if is_clear & is_inside & (distance > 0.0) & (distance <= self.motion.length) {
            let normal = Some(across * (1.0 / across.length()).copysign(height));
            let place =
                triangle_point(height * fit.handedness() > 0.0, DVec::new(1.0 - (b + c), b, c));
            let impact = Impact { distance, point: self.origin + heading * distance, normal };
            return least.offer(distance, (impact, Some(place)), children);
        }
        match self.graze(Facet::new(leaf.triangle(lane), fit.scale), limit) {
            Some(found) => least.offer(found.0.distance, found, children),
            None => limit,
        }
    }

    /// A ray that starts or ends by the triangle, or goes past an edge, takes the general cast.
    #[cold]
    #[inline(never)]
    fn graze(&self, facet: Facet, limit: f64) -> Option<(Impact, Option<TrianglePoint>)> {
        let (start, triangle) =
            (Placed::point(self.origin), facet.placed(&Frame::at(DVec::ZERO), 0.0));
        let pair = Pair::new(&start, &triangle, self.tolerance);
        let impact =
            cast_at_seams(&pair, &self.motion.up_to(limit), 0.0, bolt_gjk::internal::cast)?;
        Some((impact, locate(&pair, &impact, self.surface.fit)))
    }
}

impl Shear {
    #[inline(always)]
    fn new(origin: DVec, heading: DVec, radius: f32) -> Self {
        let DVec { x, y, z } = heading.abs();
        let main = if (z > x) & (z > y) { 2 } else { usize::from(y > x) };
        let axes @ [first, second, _] = [[1, 2, 0][main], [2, 0, 1][main], main];
        let (origin, heading) = (origin.to_array(), heading.to_array());
        let travel = 1.0 / heading[main];
        Self {
            axes,
            origin: [origin[first] as f32, origin[second] as f32, origin[main] as f32],
            slopes: [(heading[first] * travel) as f32, (heading[second] * travel) as f32],
            travel: travel as f32,
            radius,
        }
    }

    /// A corner of each triangle: two coordinates across the ray, and one along the last axis.
    #[inline(always)]
    fn corner<S: Simd>(&self, simd: S, rows: &[[f32; 8]; 3]) -> [f32x8<S>; 3] {
        let x = f32x8::load_array_ref(simd, &rows[self.axes[0]]) - self.origin[0];
        let y = f32x8::load_array_ref(simd, &rows[self.axes[1]]) - self.origin[1];
        let z = f32x8::load_array_ref(simd, &rows[self.axes[2]]) - self.origin[2];
        [x - z * self.slopes[0], y - z * self.slopes[1], z]
    }

    /// The travel at which the ray may touch each triangle.
    #[inline(always)]
    fn span<S: Simd>(&self, simd: S, leaf: &Leaf) -> Span<S> {
        let [ax, ay, az] = self.corner(simd, &leaf.corners[0]);
        let [bx, by, bz] = self.corner(simd, &leaf.corners[1]);
        let [cx, cy, cz] = self.corner(simd, &leaf.corners[2]);
        let (u, v, w) = (bx * cy - by * cx, cx * ay - cy * ax, ax * by - ay * bx);
        let width = (ax.abs() + ay.abs()).max(bx.abs() + by.abs()).max(cx.abs() + cy.abs());
        let (low, high) = (az.min(bz).min(cz), az.max(bz).max(cz));
        let radius = (width + high.max(-low)) * ROUNDING + self.radius;
        // The shear widens the radius by under a half, and no edge is longer than twice the width.
        let doubt = radius * width * 3.0 + f32::MIN_POSITIVE;
        let is_beside = u.min(v).min(w).simd_lt(-doubt) & u.max(v).max(w).simd_gt(doubt);

        let share = f32x8::splat(simd, 1.0) / (u + v + w);
        let middle = az + (v * (bz - az) + w * (cz - az)) * share;
        let spread = (high - low) * (doubt * 3.0) * share.abs();
        let low = (raise(low, middle - spread) - radius) * self.travel;
        let high = (lower(high, middle + spread) + radius) * self.travel;
        let (start, end) = (low.min(high), low.max(high));
        Span {
            start: raise(f32x8::splat(simd, 0.0), start),
            end: is_beside.select(f32x8::splat(simd, -1.0), end),
        }
    }
}
