//! The cheapest cull for a shape at rest: the distance from its core's bounds to each triangle's.

use bolt_core::internal::{ConvexProxy, Frame, PosedRef, SLOP, larger};
use bolt_core::{Aabb, Vector};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::{Leaf, MeshScale, VACANT};

/// Covers the rounding of the squares, and the gap that rounding can open at a triangle as a share
/// of its size.
const ROUNDING: f32 = 2.0 * SLOP as f32;

/// A box that is inflated by a sphere, among a surface's unscaled triangles.
pub(crate) struct RoundedBounds {
    core: Aabb,
    /// The magnitudes of the surface's scale.
    scale: Vector,
    /// After scaling.
    radius: f32,
}

impl RoundedBounds {
    /// Around all that is within `distance` of touching a shape, when the surface stands at `frame`.
    #[inline(always)]
    pub fn new(shape: PosedRef, frame: &Frame, distance: f32, mesh_scale: &MeshScale) -> Self {
        let core = ConvexProxy { radius: 0.0, ..*shape.proxy };
        let radius = shape.proxy.radius + distance + mesh_scale.margin + mesh_scale.slack;
        Self {
            core: mesh_scale.unscaled(&core.in_frame(shape.frame).bounds_in(frame, 0.0)),
            scale: mesh_scale.scale.abs(),
            radius: radius + ROUNDING * (radius + shape.proxy.core_bounding_radius),
        }
    }

    /// The unscaled box around it.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let (min, max) = (self.core.min(), self.core.max());
        let radii = self.scale.map(|factor| self.radius / factor)
            + min.coords.abs().sup(&max.coords.abs()) * f32::EPSILON;
        Aabb::new(min - radii, max + radii)
    }

    /// The square of the scaled distance along one axis, to what spans `low..high` there.
    #[inline(always)]
    pub fn excess(&self, axis: usize, low: f32, high: f32) -> f32 {
        let gap = larger(larger(low - self.core.max()[axis], self.core.min()[axis] - high), 0.0)
            * self.scale[axis];
        gap * gap
    }

    /// The greatest sum of [`RoundedBounds::excess`] for a triangle of up to this unscaled size.
    #[inline(always)]
    pub fn max_excess(&self, size: Vector) -> f32 {
        let radius = self.radius + ROUNDING * size.dot(&self.scale);
        radius * radius
    }

    /// A bit for each triangle of a leaf that may be within it.
    #[inline(always)]
    pub fn lanes_of<S: Simd>(&self, simd: S, leaf: &Leaf) -> u64 {
        let (mut size, mut excess) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 0.0));
        for axis in 0..3 {
            let [low, high] = leaf.extents(simd, axis);
            let gap = (low - self.core.max()[axis]).max(-high + self.core.min()[axis]).max(0.0)
                * self.scale[axis];
            (size, excess) = (size + (high - low) * self.scale[axis], excess + gap * gap);
        }
        let radius = size * ROUNDING + self.radius;
        let is_vacant = u32x8::load_array_ref(simd, &leaf.ids).simd_eq(VACANT);
        (excess.simd_le(radius * radius) & !is_vacant).to_bitmask()
    }
}
