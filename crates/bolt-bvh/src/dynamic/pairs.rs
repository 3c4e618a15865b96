//! Broad-phase pairs: the exact overlapping pairs, in one dynamic tree and between two.
//!
//! Two boxes can touch only if their fat AABBs overlap, and those change seldom. So the pairs of
//! fat AABBs are kept, and only the proxies in the move buffer query the tree again.

use bolt_core::{Aabb, Pose};

use super::DynamicTree;

impl DynamicTree {
    /// Calls `visit` once for each pair of proxies whose bounds touch, with the lower id first.
    ///
    /// The tree keeps the pairs whose padded bounds overlap, and searches again only around
    /// proxies that have left their padding. The order follows from the calls made so far alone.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32)) {
        self.refresh_candidates();
        let proxies = |pair: &[u32; 2]| pair.map(|index| &self.proxies[index]);
        // Whether a pair touches is unpredictable, so a batch is tested before any branch on it.
        for batch in self.candidates.chunks(u64::BITS as usize) {
            let mut touching = (batch.iter().map(proxies).rev())
                .fold(0, |bits, [a, b]| bits << 1 | u64::from(touch(&a.bounds, &b.bounds)));
            while touching != 0 {
                let [a, b] = proxies(&batch[touching.trailing_zeros() as usize]);
                visit(a.id.min(b.id), a.id.max(b.id));
                touching &= touching - 1;
            }
        }
    }

    /// Calls `visit` once for each proxy of this tree and proxy of `other` whose bounds touch.
    pub fn for_each_pair_with(&self, other: &Self, mut visit: impl FnMut(u32, u32)) {
        let bounds = |tree: &Self, id| tree.proxies[tree.proxies.index_of(id)].bounds;
        self.against(other, &Pose::identity()).for_each(|a, b| {
            if touch(&bounds(self, a), &bounds(other, b)) {
                visit(a, b);
            }
        });
    }

    fn refresh_candidates(&mut self) {
        let Self { tree, proxies, candidates, .. } = self;
        if proxies.has_stale() {
            // `retain`, without its unpredictable branch.
            let mut kept = 0;
            for index in 0..candidates.len() {
                let [a, b] = candidates[index];
                candidates[kept] = [a, b];
                kept += usize::from(!(proxies[a].is_stale | proxies[b].is_stale));
            }
            candidates.truncate(kept);
        }
        while let Some(index) = proxies.pop_stale() {
            tree.for_each(&proxies[index].fat_aabb, |id| {
                // A partner that is still stale will find this pair in its own turn.
                let partner = proxies.index_of(id);
                if partner != index && !proxies[partner].is_stale {
                    candidates.push([index, partner]);
                }
            });
        }
    }
}

/// [`Aabb::intersects`] for bounds that are known not to be empty.
#[inline]
fn touch(a: &Aabb, b: &Aabb) -> bool {
    (0..3).fold(true, |all, axis| {
        all & (a.min()[axis] <= b.max()[axis]) & (b.min()[axis] <= a.max()[axis])
    })
}
