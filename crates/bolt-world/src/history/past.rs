//! Rays and casts at a past time.

use bolt_bvh::Probe;
use bolt_core::{ChildId, Pose, Ray, RayHit, ShapeHit, Vector};
use bolt_mesh::ShapeRef;
use bolt_mesh::query::{self, Options};

use crate::query::{Best, probe_around};
use crate::{Collider, Filter, Handle, Hit, World};

/// A world at a past time, from [`World::rewind`].
///
/// Between two records a collider moves and turns steadily, as do the children of a
/// [`DynamicComposite`](bolt_mesh::DynamicComposite). Before its first record or after its last, it
/// is as it was then. Filters see colliders as they are now.
#[derive(Clone, Copy, Debug)]
pub struct Past<'a> {
    pub(super) world: &'a World,
    pub(super) time: f64,
}

impl Past<'_> {
    /// Where a collider was, unless it has been removed.
    pub fn pose(&self, handle: Handle) -> Option<Pose> {
        let now = self.world.get(handle)?.pose;
        Some(self.world.history.track(handle.slot).map_or(now, |track| track.at(self.time).pose()))
    }

    /// As [`World::raycast`].
    pub fn raycast(&self, ray: &Ray, filter: Filter, options: &Options) -> Option<Hit<RayHit>> {
        self.first(
            (Probe::from(ray).expanded(options.tolerance()), filter),
            |unrecorded| self.world.raycast(ray, unrecorded, options),
            |pose, shape, limb| {
                let mut hit = query::raycast(ray, pose, shape, options)?;
                hit.child = limb.or(hit.child);
                Some(hit)
            },
            |hit| hit.fraction,
        )
    }

    /// As [`World::shapecast`].
    pub fn shapecast<'s>(
        &self,
        pose: &Pose,
        motion: Vector,
        shape: impl Into<ShapeRef<'s>>,
        filter: Filter,
        options: &Options,
    ) -> Option<Hit<ShapeHit>> {
        let shape = shape.into();
        self.first(
            (probe_around(pose, shape, options.tolerance()).swept(motion), filter),
            |unrecorded| self.world.shapecast(pose, motion, shape, unrecorded, options),
            |pose_b, b, limb| {
                let mut hit = query::shapecast(pose, motion, shape, pose_b, b, options)?;
                hit.child_b = limb.or(hit.child_b);
                Some(hit)
            },
            |hit| hit.fraction,
        )
    }

    /// The first of what `ask_present` finds, and what `test` finds on the recorded colliders or
    /// their limbs.
    fn first<T>(
        &self,
        (probe, filter): (Probe, Filter),
        ask_present: impl FnOnce(Filter) -> Option<Hit<T>>,
        test: impl Fn(&Pose, ShapeRef, Option<ChildId>) -> Option<T>,
        fraction: impl Fn(&T) -> f32,
    ) -> Option<Hit<T>> {
        let (history, mut best) = (&self.world.history, Best::up_to(1.0));
        let is_unrecorded = |handle: Handle, collider: &Collider| {
            filter.accepts(handle, collider) && history.track(handle.slot).is_none()
        };
        let cap = best.offer(ask_present(filter.with_predicate(&is_unrecorded)), &fraction);
        history.tree.closest(probe, cap, |slot, _| {
            let (collider, _) = self.world.candidate(slot, &filter)?;
            let moment = history.track(slot)?.at(self.time);
            let detail = match moment.limbs() {
                Some(limbs) => (0..)
                    .zip(limbs)
                    .filter_map(|(index, (pose, limb))| {
                        test(&pose, limb.into(), Some(ChildId::new(index)))
                    })
                    .min_by(|a, b| fraction(a).total_cmp(&fraction(b))),
                None => test(&moment.pose(), moment.shape().into(), None),
            };
            Some(best.offer(detail.map(|detail| Hit { collider, detail }), &fraction))
        });
        best.hit
    }
}
