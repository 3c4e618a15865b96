//! The edges at each slot, as doubly linked lists, so that any edge comes or goes in constant time.

use std::iter::successors;

const END: u32 = u32::MAX;

/// An edge as one of its two slots lists it. Edge `n` has the halves `2n` and `2n + 1`.
#[derive(Clone, Copy, Debug, Default)]
struct Half {
    slot: u32,
    previous: u32,
    next: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Adjacency {
    /// Each slot's first half.
    heads: Vec<u32>,
    halves: Vec<Half>,
    vacant: Vec<usize>,
}

impl Adjacency {
    /// Returns the new edge's index: a vacant one, or else the next.
    pub fn link(&mut self, slots: [u32; 2]) -> usize {
        let edge = self.vacant.pop().unwrap_or_else(|| {
            self.halves.extend([Half::default(); 2]);
            self.halves.len() / 2 - 1
        });
        for (half, slot) in (2 * edge as u32..).zip(slots) {
            if self.heads.len() <= slot as usize {
                self.heads.resize(slot as usize + 1, END);
            }
            let next = std::mem::replace(&mut self.heads[slot as usize], half);
            self.halves[half as usize] = Half { slot, previous: END, next };
            if let Some(next) = self.halves.get_mut(next as usize) {
                next.previous = half;
            }
        }
        edge
    }

    pub fn unlink(&mut self, edge: usize) {
        for half in [2 * edge, 2 * edge + 1] {
            let Half { slot, previous, next } = self.halves[half];
            match self.halves.get_mut(previous as usize) {
                Some(previous) => previous.next = next,
                None => self.heads[slot as usize] = next,
            }
            if let Some(next) = self.halves.get_mut(next as usize) {
                next.previous = previous;
            }
        }
        self.vacant.push(edge);
    }

    #[inline]
    pub fn slots(&self, edge: usize) -> [u32; 2] {
        [2 * edge, 2 * edge + 1].map(|half| self.halves[half].slot)
    }

    #[inline]
    pub fn edges_at(&self, slot: u32) -> impl Iterator<Item = usize> {
        let unless_end = |half: u32| (half != END).then_some(half as usize);
        let head = self.heads.get(slot as usize).copied().and_then(unless_end);
        successors(head, move |&half| unless_end(self.halves[half].next)).map(|half| half / 2)
    }
}
