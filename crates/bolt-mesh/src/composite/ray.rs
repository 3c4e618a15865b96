//! A ray at the children of a composite, in that composite's frame.

use bolt_bvh::Probe;
use bolt_bvh::internal::cast_in_order;
use bolt_core::Aabb;
use bolt_core::internal::results::{Impact, Motion, child_id};
use bolt_core::internal::{Cast, DVec, Pair, Pierce, Placed, SLOP, dispatch};
use fearless_simd::Simd;

use super::Child;
use crate::parts::Parts;
use crate::ray::{Impacts, useful_length};
use crate::traverse::ROUNDED_UP;

pub(crate) struct RayAtChildren<'a> {
    pub parts: &'a Parts<'a>,
    pub origin: DVec,
    /// It has a length.
    pub motion: &'a Motion,
    pub tolerance: f32,
    pub general: Cast,
}

impl RayAtChildren<'_> {
    pub fn cast(&self, least: &mut Impacts) {
        dispatch!(simd => self.cast_with(simd, least));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, least: &mut Impacts) {
        let &Self { parts, origin, motion, tolerance, .. } = self;
        let size = parts.reach() + origin.abs().sum();
        let reach = tolerance + (2.0 * SLOP * size) as f32;
        let probe = Probe::from(&Aabb::new(origin.to_point(), origin.to_point()).expanded(reach));
        let length = useful_length(motion, size + tolerance as f64);
        let (direction, per_length) = (motion.heading * length, ROUNDED_UP / length);
        let mut limit = length;
        cast_in_order(
            simd,
            (parts.tree, &[(); 0]),
            &probe.swept(direction.to_vector()),
            #[inline(always)]
            |index| {
                let (child, id) = (&parts.children[index as usize], [None, Some(child_id(index))]);
                let (view, pose) = (child.shape().swept_view(), child.pose());
                match view.pierce(simd, pose, [origin, direction], limit * per_length, tolerance) {
                    Pierce::Miss => {}
                    Pierce::Hit { fraction, normal } => {
                        let (distance, normal) = (fraction * length, Some(normal.into()));
                        let impact =
                            Impact { distance, point: origin + direction * fraction, normal };
                        limit = least.offer(distance, (impact, None), id);
                    }
                    Pierce::Undecided => {
                        if let Some(impact) = self.in_general(child, limit) {
                            limit = least.offer(impact.distance, (impact, None), id);
                        }
                    }
                }
                (limit * per_length) as f32
            },
        );
    }

    #[inline(never)]
    fn in_general(&self, child: &Child, limit: f64) -> Option<Impact> {
        let (start, view) = (Placed::point(self.origin), child.shape().swept_view());
        let pair = Pair::new(&start, view.in_frame(child.frame()), self.tolerance);
        (self.general)(&pair, &self.motion.up_to(limit))
    }
}
