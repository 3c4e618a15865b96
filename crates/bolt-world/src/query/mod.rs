//! Queries over a whole world. Each gives, bit for bit, what `bolt::query` gives for the
//! colliders that it names: the asker's shape is A, and the collider is B. Only contacts with
//! several static colliders differ, as those count as one B.

mod cast;
mod nearest;
mod sweep;
mod touch;

use std::ops::Deref;

use bolt_bvh::Probe;
use bolt_core::Pose;
use bolt_mesh::ShapeRef;
use bolt_mesh::internal::contact_bounds;

use crate::{Collider, Filter, Handle, World};

/// A query's answer about one collider. It dereferences to the answer: `hit.distance` is
/// `hit.detail.distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit<T> {
    /// The collider that was found.
    pub collider: Handle,
    /// What the same query gives for that collider alone.
    pub detail: T,
}

impl<T> Deref for Hit<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        &self.detail
    }
}

impl World {
    /// Calls `visit` for each collider whose bounds the probe touches, for a query of your own.
    /// Some that it narrowly misses may come too, and every half-space does. The order follows from
    /// the calls made so far alone. [`Filter`] has an example.
    #[inline]
    pub fn for_each_near<'w>(
        &'w self,
        probe: impl Into<Probe>,
        filter: Filter,
        mut visit: impl FnMut(Handle, &'w Collider),
    ) {
        let mut offer = |slot| {
            if let Some((handle, collider)) = self.candidate(slot, &filter) {
                visit(handle, collider);
            }
        };
        self.broad_phase.unbounded().for_each(&mut offer);
        self.broad_phase.tree.for_each(probe, offer);
    }

    #[inline]
    pub(crate) fn candidate(&self, slot: u32, filter: &Filter) -> Option<(Handle, &Collider)> {
        let entry = &self.store[slot];
        filter.accepts(entry.handle, &entry.collider).then_some((entry.handle, &entry.collider))
    }
}

/// A question about each collider that a probe touches.
struct ColliderQuery<'a, F> {
    world: &'a World,
    probe: Probe,
    filter: Filter<'a>,
    test: F,
}

impl<T, F: Fn(&Collider) -> Option<T>> ColliderQuery<'_, F> {
    #[inline]
    fn hit(&self, slot: u32) -> Option<Hit<T>> {
        let (handle, collider) = self.world.candidate(slot, &self.filter)?;
        Some(Hit { collider: handle, detail: (self.test)(collider)? })
    }

    /// Whichever hit turns up first.
    fn any(&self) -> Option<Hit<T>> {
        let broad_phase = &self.world.broad_phase;
        let mut found = broad_phase.unbounded().find_map(|slot| self.hit(slot));
        if found.is_none() {
            broad_phase.tree.any(self.probe, |slot| {
                found = self.hit(slot);
                found.is_some()
            });
        }
        found
    }

    fn for_each(&self, mut visit: impl FnMut(Hit<T>)) {
        self.world.for_each_near(self.probe, self.filter, |handle, collider| {
            if let Some(detail) = (self.test)(collider) {
                visit(Hit { collider: handle, detail });
            }
        });
    }
}

/// The hit with the least key so far.
pub(crate) struct Best<T> {
    pub hit: Option<Hit<T>>,
    key: f32,
}

impl<T> Best<T> {
    pub fn up_to(key: f32) -> Self {
        Self { hit: None, key }
    }

    /// Keeps the better hit, and returns its key.
    #[inline]
    pub fn offer(&mut self, hit: Option<Hit<T>>, key: impl Fn(&T) -> f32) -> f32 {
        if let Some(hit) = hit {
            let key = key(&hit);
            let wins_tie = self.hit.as_ref().is_none_or(|best| hit.collider < best.collider);
            if key < self.key || key == self.key && wins_tie {
                *self = Self { hit: Some(hit), key };
            }
        }
        self.key
    }
}

/// The box in which a shape finds every collider within `query_margin` of it.
#[inline]
pub(crate) fn probe_around(pose: &Pose, shape: ShapeRef, query_margin: f32) -> Probe {
    Probe::from(&contact_bounds(pose, shape, query_margin))
}
