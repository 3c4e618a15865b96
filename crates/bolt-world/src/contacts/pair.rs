//! Two colliders in contact.

use bolt_mesh::query::{self, Cache, Options, Patch};

use super::warm_start::{Impulses, WarmStart};
use crate::graph::PairState;
use crate::store::Entry;
use crate::{Collider, Handle};

/// Two colliders in contact, with their patches and the solver's impulses.
#[derive(Clone, Debug)]
pub struct ContactPair {
    colliders: [Handle; 2],
    user_data: [u64; 2],
    pub(super) patches: Vec<Patch>,
    warm_start: WarmStart,
    /// Whether a seam may yet change the patches in this update.
    pub(super) is_provisional: bool,
    cache: Cache,
}

impl ContactPair {
    /// A and B. Normals point toward the first.
    #[inline]
    pub fn colliders(&self) -> [Handle; 2] {
        self.colliders
    }

    /// The [user data](Collider::with_user_data) of A and B, as of the last update.
    #[inline]
    pub fn user_data(&self) -> [u64; 2] {
        self.user_data
    }

    /// Where the two touch. There is none if either is a [sensor](Collider::with_sensor), and
    /// otherwise at least one.
    #[inline]
    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// Each patch, with the impulses of each of its points.
    #[inline]
    pub fn impulses(&self) -> impl ExactSizeIterator<Item = (&Patch, &[Impulses])> {
        self.patches.iter().zip(self.warm_start.impulses())
    }

    /// As [`impulses`](Self::impulses), to write them.
    #[inline]
    pub fn impulses_mut(&mut self) -> impl ExactSizeIterator<Item = (&Patch, &mut [Impulses])> {
        self.patches.iter().zip(self.warm_start.impulses_mut())
    }

    /// With these patches, and impulses that are zero.
    #[cfg(feature = "serde")]
    pub(crate) fn restored(
        colliders: [Handle; 2],
        user_data: [u64; 2],
        patches: Vec<Patch>,
    ) -> Self {
        let mut pair = Self { user_data, patches, ..Self::new(colliders) };
        pair.settle();
        pair
    }

    /// Runs the narrow phase, and says whether the two are in contact.
    #[inline]
    pub(super) fn collide(&mut self, entries: [&Entry; 2], options: &Options) -> bool {
        let [a, b] = entries.map(|entry| &entry.collider);
        self.user_data = [a.user_data, b.user_data];
        let Self { cache, patches, .. } = self;
        if a.is_sensor || b.is_sensor {
            self.part();
            return query::overlap(&a.pose, &a.shape, &b.pose, &b.shape, options);
        }
        if patches.capacity() == 0 {
            // Most pairs never have a second patch, and a list would start with room for four.
            patches.reserve_exact(1);
        }
        query::patches_cached(&a.pose, &a.shape, &b.pose, &b.shape, options, cache, patches);
        self.settle()
    }

    /// As [`collide`](Self::collide), for colliders that are known to have no patch.
    #[inline]
    pub(super) fn part(&mut self) -> bool {
        self.patches.clear();
        self.settle()
    }

    /// Hands the impulses on to the new patches if those are final, and says whether there are any.
    #[inline]
    pub(super) fn settle(&mut self) -> bool {
        if !self.is_provisional {
            self.warm_start.follow(&self.patches);
        }
        !self.patches.is_empty()
    }
}

impl PairState for ContactPair {
    fn new(colliders: [Handle; 2]) -> Self {
        Self {
            colliders,
            user_data: [0; 2],
            patches: Vec::new(),
            warm_start: WarmStart::default(),
            is_provisional: false,
            cache: Cache::default(),
        }
    }

    fn is_in_group(collider: &Collider) -> bool {
        collider.is_static
    }

    fn forget(&mut self) {
        self.cache = Cache::default();
    }
}
