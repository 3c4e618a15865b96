//! A ray against eight triangles at once, in `f32`.
//!
//! A shear turns the ray into a coordinate axis, so that three 2D edge functions say whether it
//! passes through a triangle. That follows Woop, Benthin and Wald, "Watertight Ray/Triangle
//! Intersection" (2013). Here the test only culls: each edge is widened by its rounding error.

use bolt_core::internal::{DVec, larger};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::lanes::{lower, raise};
use super::leaf::{Leaf, VACANT};
use super::separating_axes::ROUNDING;

/// The ray among the unscaled triangles, with the axis that it most nearly follows as the last.
pub(crate) struct Shear {
    axes: [usize; 3],
    origin: [f32; 3],
    slopes: [f32; 2],
    /// The ray's travel for a step along the last axis.
    travel: f32,
    /// A triangle further from the ray than this, and than its own rounding, does not touch it.
    radius: f32,
}

impl Shear {
    #[inline(always)]
    pub fn new(origin: DVec, heading: DVec, radii: DVec) -> Self {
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
            radius: larger(larger(radii.x, radii.y), radii.z) as f32,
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

    /// A bit for each triangle that the ray may touch before it has gone `limit`.
    #[inline(always)]
    pub fn cull<S: Simd>(&self, simd: S, leaf: &Leaf, limit: f32) -> u8 {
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
        let is_vacant = u32x8::load_array_ref(simd, &leaf.ids).simd_eq(VACANT);
        let near = !(is_beside | is_vacant).to_bitmask() as u8;
        if near == 0 {
            return 0;
        }

        let share = f32x8::splat(simd, 1.0) / (u + v + w);
        let middle = az + (v * (bz - az) + w * (cz - az)) * share;
        let spread = (high - low) * (doubt * 3.0) * share.abs();
        let low = (raise(low, middle - spread) - radius) * self.travel;
        let high = (lower(high, middle + spread) + radius) * self.travel;
        let is_out =
            low.simd_gt(limit) & high.simd_gt(limit) | low.simd_lt(0.0) & high.simd_lt(0.0);
        near & !is_out.to_bitmask() as u8
    }
}
