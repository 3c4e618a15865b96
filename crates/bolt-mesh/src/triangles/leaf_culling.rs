//! Triangle culling between the leaves of two surfaces, A and B, in B's frame.

use bolt_core::Point;
use bolt_core::internal::lanes::Eight;
use bolt_core::internal::{DVec, Frame, dispatch};
use fearless_simd::{Level, f32x8, prelude::*, u32x8};

use super::culling::Candidates;
use super::separating_axes::{ROUNDING, RoundedBox, Test};
use super::{Leaf, MeshScale, VACANT};

pub(crate) struct LeafCuller {
    /// The images of A's unscaled axes, and of its origin.
    placement: [[f32; 3]; 4],
    /// All but the place of a triangle of A.
    blank: RoundedBox,
    level: Level,
}

impl LeafCuller {
    /// The heading is A's, and is zero at rest.
    pub fn new(a_in_b: &Frame, [a, b]: [&MeshScale; 2], query_margin: f32, heading: DVec) -> Self {
        let axis = |index: usize| (a_in_b.axes[index] * a.scale[index] as f64).to_f32();
        let extent = 2.0 * a.bounding_radius + a_in_b.origin.abs().sum() + query_margin as f64;
        let blank = RoundedBox {
            center: [0.0; 3],
            half_axes: [[0.0; 3]; 3],
            radius: query_margin + ROUNDING * extent as f32,
            heading: heading.to_f32(),
            across: [[0.0; 3]; 2],
            scale: b.scale.into(),
        };
        let placement = [axis(0), axis(1), axis(2), a_in_b.origin.to_f32()];
        Self { placement, blank, level: Level::new() }
    }

    /// A leaf of A, scaled and in B's frame.
    #[inline(always)]
    pub fn moved(&self, leaf: &Leaf) -> Leaf {
        let [u, v, w, origin] = self.placement;
        let mut moved = leaf.clone();
        dispatch!(self.level, simd => {
            for (to, from) in moved.corners.iter_mut().zip(&leaf.corners) {
                let Eight { x, y, z } = Eight::load(simd, from);
                for (axis, row) in to.iter_mut().enumerate() {
                    *row = (x * u[axis] + y * v[axis] + z * w[axis] + origin[axis]).to_array();
                }
            }
        });
        moved
    }

    /// A bit for each triangle of a moved leaf whose bounds come within `limit` of those of B's leaf:
    /// of travel, or of gap at rest.
    #[inline(always)]
    pub fn lanes_near(&self, moved: &Leaf, leaf: &Leaf, limit: f32) -> u64 {
        let RoundedBox { radius, heading, scale, .. } = self.blank;
        let (travel, gap) = if self.is_moving() { (limit, 0.0) } else { (0.0, limit) };
        dispatch!(self.level, simd => {
            let mut square = f32x8::splat(simd, 0.0);
            for axis in 0..3 {
                let [low, high] = moved.extents(simd, axis);
                let [from, to] = leaf.extents(simd, axis);
                let (from, to) = (from * scale[axis], to * scale[axis]);
                let (from, to) = (from.min(to).reduce_min(), from.max(to).reduce_max());
                let step = heading[axis] * travel;
                let apart = (low + (step.min(0.0) - to)).max(-high + (from - step.max(0.0))).max(0.0);
                square += apart * apart;
            }
            let reach = gap + radius + ROUNDING * limit;
            let is_vacant = u32x8::load_array_ref(simd, &moved.ids).simd_eq(VACANT);
            (!(square.simd_gt(reach * reach + f32::MIN_POSITIVE) | is_vacant)).to_bitmask()
        })
    }

    /// The triangles of B's leaf that may be within `limit` of one that was moved.
    #[inline(always)]
    pub fn cull(&self, [a, b, c]: [Point; 3], leaf: &Leaf, limit: f32) -> Candidates {
        let center = (a.coords + b.coords + c.coords) * (1.0 / 3.0);
        let half_axes = [(a - center).into(), (b - center).into(), (c - center).into()];
        let triangle = &RoundedBox { center: center.into(), half_axes, ..self.blank };
        macro_rules! rate {
            ($is_moving:literal) => {
                dispatch!(self.level, simd => {
                    let test = Test::<_, 0, true>::new(simd, triangle, leaf, limit);
                    Candidates::new(test.triangle::<$is_moving>(), leaf, limit)
                })
            };
        }
        if self.is_moving() { rate!(true) } else { rate!(false) }
    }

    #[inline(always)]
    fn is_moving(&self) -> bool {
        self.blank.heading != [0.0; 3]
    }
}
