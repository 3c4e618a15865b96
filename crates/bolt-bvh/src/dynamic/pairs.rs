//! The exact overlapping pairs, in one dynamic tree and between two.

use bolt_core::{Aabb, Pose};

use super::DynamicTree;

impl DynamicTree {
    /// Calls `visit` once for each pair of proxies whose bounds touch, with the lower id first.
    ///
    /// The tree keeps the pairs whose padded bounds overlap, and searches again only around
    /// proxies that have left their padding. The order follows from the calls made so far alone.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32)) {
        self.refresh_candidates();
        for pair in &self.candidates {
            let [a, b] = pair.map(|index| &self.proxies[index]);
            if touch(&a.bounds, &b.bounds) {
                visit(a.id.min(b.id), a.id.max(b.id));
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
            candidates.retain(|&[a, b]| !(proxies[a].is_stale | proxies[b].is_stale));
        }
        while let Some(index) = proxies.pop_stale() {
            tree.for_each(&proxies[index].padded, |id| {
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
