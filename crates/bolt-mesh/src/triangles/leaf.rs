//! Eight triangles, laid out to be tested at once.

use bolt_core::internal::SLOP;
use bolt_core::{Aabb, Point};
use fearless_simd::{f32x8, prelude::*, u32x8};

/// How many triangles a leaf can hold.
pub(crate) const WIDTH: usize = 8;

/// The id of a lane that holds no triangle. Its corners lie within the leaf's bounds all the same.
pub(crate) const VACANT: u32 = u32::MAX;

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Leaf {
    /// By corner, then by axis, then by lane. They are not scaled.
    pub corners: [[[f32; WIDTH]; 3]; 3],
    /// In the caller's numbering.
    pub ids: [u32; WIDTH],
}

impl Leaf {
    #[inline(always)]
    pub fn new(ids: [u32; WIDTH], triangle_in: impl Fn(usize) -> [Point; 3]) -> Self {
        let mut corners = [[[0.0; WIDTH]; 3]; 3];
        for lane in 0..WIDTH {
            for ([x, y, z], point) in corners.iter_mut().zip(triangle_in(lane)) {
                (x[lane], y[lane], z[lane]) = (point.x, point.y, point.z);
            }
        }
        Self { corners, ids }
    }

    #[inline(always)]
    pub fn corner(&self, index: usize, lane: usize) -> Point {
        let [x, y, z] = &self.corners[index];
        Point::new(x[lane], y[lane], z[lane])
    }

    #[inline(always)]
    pub fn triangle(&self, lane: usize) -> [Point; 3] {
        [self.corner(0, lane), self.corner(1, lane), self.corner(2, lane)]
    }

    /// Each triangle's least and greatest coordinate on an axis.
    #[inline(always)]
    pub fn extents<S: Simd>(&self, simd: S, axis: usize) -> [f32x8<S>; 2] {
        let [a, b, c] = &self.corners;
        let (a, b) = (f32x8::load_array_ref(simd, &a[axis]), f32x8::load_array_ref(simd, &b[axis]));
        let c = f32x8::load_array_ref(simd, &c[axis]);
        [a.min(b).min(c), a.max(b).max(c)]
    }

    /// A bit for each triangle whose bounds meet these.
    #[inline(always)]
    pub fn lanes_in<S: Simd>(&self, simd: S, bounds: &Aabb) -> u8 {
        let mut is_in = !u32x8::load_array_ref(simd, &self.ids).simd_eq(VACANT);
        for axis in 0..3 {
            let [low, high] = self.extents(simd, axis);
            is_in &= low.simd_le(bounds.max()[axis]) & high.simd_ge(bounds.min()[axis]);
        }
        is_in.to_bitmask() as u8
    }

    /// The corners of the lanes that are in use.
    pub fn triangles(&self) -> impl Iterator<Item = [Point; 3]> {
        let used = (0..WIDTH).filter(|&lane| self.ids[lane] != VACANT);
        used.map(|lane| self.triangle(lane))
    }

    pub fn bounds(&self) -> Aabb {
        Aabb::from_points((0..WIDTH).flat_map(|lane| self.triangle(lane)))
    }
}

/// A leaf's bounds as its tree holds them: with the gap that rounding can open at its triangles.
#[inline]
pub(crate) fn padded(bounds: &Aabb) -> Aabb {
    let (size, corner) = (bounds.size(), bounds.min().coords.abs());
    // The last term pays for the rounding of the sum.
    bounds.expanded(2.0 * SLOP as f32 * size.sum() + f32::EPSILON * corner.sum())
}
