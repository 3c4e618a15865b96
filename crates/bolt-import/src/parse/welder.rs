//! Vertex welding by exact position, for STL, which repeats a position for each of its triangles.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use super::soup::Soup;
use crate::file_error::Result;

/// What the table takes for each vertex, at the moment when it doubles: six slots.
const WELDING_BYTES: usize = 6 * size_of::<Slot>();

const FIRST_SLOTS: usize = 64;

/// A position's hash, which is never zero, and its vertex.
type Slot = [u32; 2];

const EMPTY: Slot = [0; 2];

/// A hash table of the known vertices, with linear probing, and at most half full.
///
/// It is not a `HashMap`, whose slots cannot be prefetched. A large table is far outside the
/// cache, and waiting for one slot at a time is then most of an import.
pub struct Welder<'a, 'b> {
    pub soup: &'a mut Soup<'b>,
    slots: Vec<Slot>,
    /// Random, so that no file can make its positions collide. No result depends on them.
    keys: [u64; 4],
    /// The hashes of the batch at hand.
    hashes: Vec<u32>,
}

impl<'a, 'b> Welder<'a, 'b> {
    pub fn new(soup: &'a mut Soup<'b>) -> Self {
        let keys = [0, 1, 2, 3].map(|index| RandomState::new().hash_one(index));
        Self { soup, slots: vec![EMPTY; FIRST_SLOTS], keys, hashes: Vec::new() }
    }

    pub fn vertex(&mut self, position: [f64; 3]) -> Result<u32> {
        self.find_or_add(position, self.hash(position))
    }

    /// Adds a batch of triangles, and prefetches their slots so that the cache misses overlap.
    pub fn add_triangles(&mut self, triangles: &[[[f64; 3]; 3]]) -> Result<()> {
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend(triangles.as_flattened().iter().map(|&position| self.hash(position)));
        // Reading every home slot first is a portable prefetch.
        black_box(hashes.iter().fold(0, |all, &hash| all ^ self.slots[self.home(hash)][0]));
        for (corners, hashes) in triangles.iter().zip(hashes.as_chunks::<3>().0) {
            let mut vertex = |corner: usize| self.find_or_add(corners[corner], hashes[corner]);
            let face = [vertex(0)?, vertex(1)?, vertex(2)?];
            self.soup.add_face(&face)?;
        }
        self.hashes = hashes;
        Ok(())
    }

    fn hash(&self, position: [f64; 3]) -> u32 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> u64::BITS) as u64
        };
        let ([x, y, z], [a, b, c, d]) = (position.map(f64::to_bits), self.keys);
        fold(fold(fold(x ^ a, y ^ b), z ^ c), d) as u32 | 1
    }

    /// Slots are in the order of their hashes, so that doubling reads and writes in order.
    fn home(&self, hash: u32) -> usize {
        ((u128::from(hash) * self.slots.len() as u128) >> u32::BITS) as usize
    }

    /// The first slot from the hash's home that is empty or accepted.
    fn probe(&self, hash: u32, accept: impl Fn(Slot) -> bool) -> usize {
        debug_assert!(self.slots.len().is_power_of_two());
        let mut at = self.home(hash);
        while self.slots[at] != EMPTY && !accept(self.slots[at]) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    fn find_or_add(&mut self, position: [f64; 3], hash: u32) -> Result<u32> {
        let bits = position.map(f64::to_bits);
        let at = self.probe(hash, |[known, vertex]| {
            known == hash && self.soup.position(vertex).map(f64::to_bits) == bits
        });
        if self.slots[at] != EMPTY {
            return Ok(self.slots[at][1]);
        }
        self.soup.hold(WELDING_BYTES)?;
        let vertex = self.soup.add_vertex(position)?;
        self.slots[at] = [hash, vertex];
        if self.soup.vertex_count() > self.slots.len() / 2 {
            self.double();
        }
        Ok(vertex)
    }

    fn double(&mut self) {
        let larger = vec![EMPTY; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot != EMPTY {
                let at = self.probe(slot[0], |_| false);
                self.slots[at] = slot;
            }
        }
    }
}
