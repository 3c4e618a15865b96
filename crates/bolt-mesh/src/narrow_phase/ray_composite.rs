//! A ray at the children of a composite, in that composite's frame.

use bolt_bvh::Probe;
use bolt_bvh::internal::traverse_front_to_back;
use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{DVec, FaceHit, Pair, Posed, SLOP, Shortcut, dispatch};
use bolt_core::{Aabb, ChildId};
use fearless_simd::Simd;

use super::Best;
use super::ray::Wanted;
use crate::internal_edges::Cast;
use crate::midphase::{ROUNDED_UP, useful_length};
use crate::shapes::{Child, Parts};

pub(crate) struct RayAtChildren<'a> {
    pub parts: &'a Parts<'a>,
    pub origin: DVec,
    /// It has a length.
    pub motion: &'a Motion,
    pub tolerance: f32,
    pub wanted: Wanted,
    pub general: Cast,
}

impl RayAtChildren<'_> {
    pub fn cast(&self, best: &mut Best<Impact>) {
        dispatch!(simd => self.cast_with(simd, best));
    }

    #[inline(always)]
    fn cast_with<S: Simd>(&self, simd: S, best: &mut Best<Impact>) {
        let &Self { parts, origin, motion, tolerance, .. } = self;
        let size = parts.bounding_radius() + origin.abs().sum();
        let query_margin = tolerance + (2.0 * SLOP * size) as f32;
        let probe =
            Probe::from(&Aabb::new(origin.to_point(), origin.to_point()).expanded(query_margin));
        let length = useful_length(motion, size + tolerance as f64);
        let (direction, per_length) = (motion.heading * length, ROUNDED_UP / length);
        let mut limit = length;
        traverse_front_to_back(
            simd,
            (parts.tree, &[(); 0]),
            &probe.swept(direction.to_vector()),
            #[inline(always)]
            |index| {
                let (child, id) =
                    (&parts.children[index as usize], [None, Some(ChildId::new(index))]);
                let (proxy, pose) = (child.shape().inflated_proxy(), child.pose());
                match proxy.clip_ray(simd, pose, [origin, direction], limit * per_length, tolerance)
                {
                    Shortcut::Miss => {}
                    Shortcut::Hit(FaceHit { fraction, normal }) => {
                        let (distance, normal) = (fraction * length, Some(normal.into()));
                        let impact =
                            Impact { distance, point: origin + direction * fraction, normal };
                        limit = best.offer(distance, impact, id);
                    }
                    Shortcut::Undecided => {
                        if let Some(impact) = self.in_general(child, limit) {
                            limit = best.offer(impact.distance, impact, id);
                        }
                    }
                }
                let is_done = self.wanted == Wanted::Any && best.best.is_some();
                if is_done { f32::NAN } else { (limit * per_length) as f32 }
            },
        );
    }

    #[inline(never)]
    fn in_general(&self, child: &Child, limit: f64) -> Option<Impact> {
        let (start, proxy) = (Posed::point(self.origin), child.shape().inflated_proxy());
        let pair = Pair::new(&start, proxy.in_frame(child.frame()), self.tolerance);
        (self.general)(&pair, &self.motion.up_to(limit))
    }
}
