//! The colliders that overlap each other, and what changed about that.

use std::mem;

use bolt_mesh::query;

use crate::{Handle, World};

/// The overlapping colliders as of the last [`World::update_pairs`].
///
/// Every list is sorted, and each pair has its earlier collider first.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    current: Vec<[Handle; 2]>,
    began: Vec<[Handle; 2]>,
    ended: Vec<[Handle; 2]>,
    pub(crate) updates: u64,
    scratch: Scratch,
}

/// Memory that one update leaves to the next.
#[derive(Clone, Debug, Default)]
struct Scratch {
    /// The pairs whose bounds touch, and of which a collider has changed.
    candidates: Vec<[Handle; 2]>,
    verdicts: Vec<bool>,
    previous: Vec<[Handle; 2]>,
}

impl Pairs {
    /// The pairs that overlap.
    pub fn current(&self) -> &[[Handle; 2]] {
        &self.current
    }

    /// Those of them that did not at the update before.
    pub fn began(&self) -> &[[Handle; 2]] {
        &self.began
    }

    /// The pairs that overlapped at the update before and no longer do. Their colliders may have
    /// been removed.
    pub fn ended(&self) -> &[[Handle; 2]] {
        &self.ended
    }
}

impl World {
    /// Finds the colliders whose shapes touch or overlap, and whose [masks](crate::Collider::with_mask)
    /// allow it. Only pairs with a collider that has changed are tested again.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, World};
    ///
    /// let (mut world, ball) = (World::new(), Sphere::new(1.0)?);
    /// let trap = world.insert(Collider::new(&Pose::identity(), ball))?;
    /// let mouse = world.insert(Collider::new(&Pose::translation(1.5, 0.0, 0.0), ball))?;
    /// assert_eq!(world.update_pairs().began(), [[trap, mouse]]);
    ///
    /// world.remove(mouse);
    /// assert_eq!(world.update_pairs().ended(), [[trap, mouse]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update_pairs(&mut self) -> &Pairs {
        let mut scratch = mem::take(&mut self.pairs.scratch);
        let Scratch { candidates, verdicts, previous } = &mut scratch;
        self.list_candidates(candidates);
        self.batch(candidates, verdicts, |world, pair| {
            let [a, b] = pair.map(|handle| &world.store[handle.slot].collider);
            query::overlap(&a.pose, &a.shape, &b.pose, &b.shape, &world.pair_options)
        });

        let Pairs { current, began, ended, updates, .. } = &mut self.pairs;
        let is_unchanged = |&handle: &Handle| {
            self.store.get(handle).is_some_and(|entry| entry.changed_at < *updates)
        };
        mem::swap(current, previous);
        current.clear();
        current.extend(previous.iter().filter(|pair| pair.iter().all(is_unchanged)));
        current
            .extend(candidates.iter().zip(verdicts).filter_map(|(pair, hit)| hit.then_some(pair)));
        current.sort_unstable();
        subtract(current, previous, began);
        subtract(previous, current, ended);
        *updates += 1;
        self.pairs.scratch = scratch;
        &self.pairs
    }

    /// What the last [`World::update_pairs`] found.
    pub fn pairs(&self) -> &Pairs {
        &self.pairs
    }

    fn list_candidates(&mut self, candidates: &mut Vec<[Handle; 2]>) {
        candidates.clear();
        self.broad_phase.for_each_pair(|a, b| {
            let (a, b) = (&self.store[a], &self.store[b]);
            let has_changed = a.changed_at.max(b.changed_at) == self.pairs.updates;
            if has_changed && a.collider.pairs_with(&b.collider) {
                candidates.push([a.handle.min(b.handle), a.handle.max(b.handle)]);
            }
        });
    }
}

/// Replaces `rest` with what `all` has and `some` lacks. Both are sorted.
fn subtract<T: Copy + Ord>(all: &[T], some: &[T], rest: &mut Vec<T>) {
    let mut some = some.iter().peekable();
    rest.clear();
    rest.extend(all.iter().filter(|&item| {
        while some.next_if(|&other| other < item).is_some() {}
        some.peek() != Some(&item)
    }));
}
