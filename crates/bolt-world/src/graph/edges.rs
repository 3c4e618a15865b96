//! The edges of a pair graph, in blocks that have a bit of each flag for each edge.

use std::iter::from_fn;
use std::mem;
use std::ops::{Index, IndexMut};

use crate::{Handle, threads};

const BLOCK: usize = u64::BITS as usize;

/// Two colliders that are neighbors in the broad phase.
#[derive(Clone, Debug)]
pub(crate) struct Edge<T> {
    pub colliders: [Handle; 2],
    pub state: T,
}

#[derive(Clone, Debug)]
struct Block<T> {
    edges: Vec<Edge<T>>,
    /// The edges whose second collider is in the first one's [group](super::PairState::is_in_group).
    grouped: u64,
    /// Those that await a test.
    stale: u64,
    touching: u64,
    /// Those that touched at the last report.
    reported: u64,
}

#[derive(Clone, Debug)]
pub(crate) struct Edges<T> {
    blocks: Vec<Block<T>>,
}

impl<T> Edges<T> {
    pub(super) const fn new() -> Self {
        Self { blocks: Vec::new() }
    }

    /// Fills a vacant place, or the next.
    pub(super) fn put(&mut self, index: usize, edge: Edge<T>) {
        if index == self.blocks.len() * BLOCK {
            self.blocks.push(Block {
                edges: Vec::new(),
                grouped: 0,
                stale: 0,
                touching: 0,
                reported: 0,
            });
        }
        let edges = &mut self.blocks[index / BLOCK].edges;
        match edges.get_mut(index % BLOCK) {
            Some(vacant) => *vacant = edge,
            None => edges.push(edge),
        }
    }

    /// Lowers an edge's flags, and says whether it touched.
    pub(super) fn vacate(&mut self, index: usize) -> bool {
        let was_touching = self.is_touching(index);
        let Block { stale, touching, reported, .. } = &mut self.blocks[index / BLOCK];
        [stale, touching, reported].into_iter().for_each(|flags| set(flags, index, false));
        was_touching
    }

    #[inline]
    pub(super) fn is_grouped(&self, index: usize) -> bool {
        is_set(self.blocks[index / BLOCK].grouped, index)
    }

    pub(super) fn set_grouped(&mut self, index: usize, is_grouped: bool) {
        set(&mut self.blocks[index / BLOCK].grouped, index, is_grouped);
    }

    #[inline]
    pub(super) fn mark_stale(&mut self, index: usize) {
        set(&mut self.blocks[index / BLOCK].stale, index, true);
    }

    #[inline]
    pub fn is_touching(&self, index: usize) -> bool {
        is_set(self.blocks[index / BLOCK].touching, index)
    }

    pub fn set_touching(&mut self, index: usize, is_touching: bool) {
        set(&mut self.blocks[index / BLOCK].touching, index, is_touching);
    }

    pub fn touching(&self) -> impl Iterator<Item = &Edge<T>> {
        self.blocks.iter().flat_map(|block| ones(block.touching).map(|bit| &block.edges[bit]))
    }

    pub fn touching_mut(&mut self) -> impl Iterator<Item = &mut Edge<T>> {
        self.blocks.iter_mut().flat_map(|Block { edges, touching, .. }| {
            let is_touching = |(bit, edge)| is_set(*touching, bit).then_some(edge);
            edges.iter_mut().enumerate().filter_map(is_touching)
        })
    }

    /// Asks `test` whether each stale edge touches.
    pub(super) fn retest(&mut self, test: impl Fn([Handle; 2], &mut T) -> bool + Sync)
    where
        T: Send,
    {
        let count = |block: &Block<T>| block.stale.count_ones() as usize;
        threads::for_each(&mut self.blocks, count, |block| {
            for bit in ones(mem::take(&mut block.stale)) {
                let Edge { colliders, state, .. } = &mut block.edges[bit];
                set(&mut block.touching, bit, test(*colliders, state));
            }
        });
    }

    /// Tells `visit` of each edge that has begun or ceased to touch since the last report.
    pub(super) fn report(&mut self, mut visit: impl FnMut([Handle; 2], bool)) {
        for block in self.blocks.iter_mut().filter(|block| block.reported != block.touching) {
            for bit in ones(block.reported ^ block.touching) {
                visit(block.edges[bit].colliders, is_set(block.touching, bit));
            }
            block.reported = block.touching;
        }
    }
}

impl<T> Index<usize> for Edges<T> {
    type Output = Edge<T>;

    #[inline]
    fn index(&self, index: usize) -> &Edge<T> {
        &self.blocks[index / BLOCK].edges[index % BLOCK]
    }
}

impl<T> IndexMut<usize> for Edges<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Edge<T> {
        &mut self.blocks[index / BLOCK].edges[index % BLOCK]
    }
}

#[inline]
fn is_set(flags: u64, index: usize) -> bool {
    flags >> (index % BLOCK) & 1 != 0
}

#[inline]
fn set(flags: &mut u64, index: usize, value: bool) {
    let bit = index % BLOCK;
    *flags = *flags & !(1 << bit) | u64::from(value) << bit;
}

/// The places of the set bits, from the lowest.
#[inline]
fn ones(mut flags: u64) -> impl Iterator<Item = usize> {
    from_fn(move || {
        let bit = (flags != 0).then(|| flags.trailing_zeros() as usize)?;
        flags &= flags - 1;
        Some(bit)
    })
}
