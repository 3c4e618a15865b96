//! One vertex for each position, in a format that repeats it for each of its triangles.

use std::hash::{BuildHasher, RandomState};
use std::hint::black_box;

use super::soup::Soup;
use crate::file_error::Result;

/// What the table takes for each vertex, at the moment when it doubles: six slots.
const WELDING_BYTES: usize = 6 * size_of::<Slot>();

const FIRST_SLOTS: usize = 64;

/// A position's tag, which is never zero, and its vertex.
type Slot = [u32; 2];

const EMPTY: Slot = [0; 2];

/// A table of the known vertices, at most half full and probed in a line.
///
/// It is not a `HashMap`, whose slots cannot be fetched ahead. A large table is far outside the
/// cache, and waiting for one slot at a time is then most of an import.
pub struct Welder<'a, 'b> {
    pub soup: &'a mut Soup<'b>,
    slots: Vec<Slot>,
    /// Random, so that no file can make its positions collide. No result depends on them.
    keys: [u64; 3],
    /// The tags of the batch at hand.
    tags: Vec<u32>,
}

impl<'a, 'b> Welder<'a, 'b> {
    pub fn new(soup: &'a mut Soup<'b>) -> Self {
        let keys = [0, 1, 2].map(|index| RandomState::new().hash_one(index));
        Self { soup, slots: vec![EMPTY; FIRST_SLOTS], keys, tags: Vec::new() }
    }

    pub fn vertex(&mut self, position: [f32; 3]) -> Result<u32> {
        self.find_or_add(position, self.tag(position))
    }

    /// Adds a batch of triangles, whose slots the processor fetches side by side.
    pub fn add_triangles(&mut self, triangles: &[[[f32; 3]; 3]]) -> Result<()> {
        let mut tags = std::mem::take(&mut self.tags);
        tags.clear();
        tags.extend(triangles.as_flattened().iter().map(|&position| self.tag(position)));
        black_box(tags.iter().fold(0, |all, &tag| all ^ self.slots[self.home(tag)][0]));
        for (corners, tags) in triangles.iter().zip(tags.as_chunks::<3>().0) {
            let mut vertex = |corner: usize| self.find_or_add(corners[corner], tags[corner]);
            let face = [vertex(0)?, vertex(1)?, vertex(2)?];
            self.soup.add_face(&face)?;
        }
        self.tags = tags;
        Ok(())
    }

    fn tag(&self, position: [f32; 3]) -> u32 {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> u64::BITS) as u64
        };
        let ([x, y, z], [a, b, c]) = (position.map(|it| u64::from(it.to_bits())), self.keys);
        fold(fold((x << u32::BITS | y) ^ a, z ^ b), c) as u32 | 1
    }

    /// Slots are in the order of their tags, so that doubling reads and writes in order.
    fn home(&self, tag: u32) -> usize {
        ((u128::from(tag) * self.slots.len() as u128) >> u32::BITS) as usize
    }

    /// The first slot from the tag's home that is empty or accepted.
    fn probe(&self, tag: u32, accept: impl Fn(Slot) -> bool) -> usize {
        let mut at = self.home(tag);
        while self.slots[at] != EMPTY && !accept(self.slots[at]) {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    fn find_or_add(&mut self, position: [f32; 3], tag: u32) -> Result<u32> {
        let bits = position.map(f32::to_bits);
        let at = self.probe(tag, |[known, vertex]| {
            known == tag && self.soup.position(vertex).map(f32::to_bits) == bits
        });
        if self.slots[at] != EMPTY {
            return Ok(self.slots[at][1]);
        }
        self.soup.hold(WELDING_BYTES)?;
        let vertex = self.soup.add_vertex(position.map(f64::from))?;
        self.slots[at] = [tag, vertex];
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
