//! Orders boxes along a Morton curve that also sets large boxes apart from small ones.
//!
//! Follows Vinkler, Bittner and Havran, "Extended Morton Codes for High Performance Bounding
//! Volume Hierarchy Construction" (2017).

use std::ops::Range;

use bolt_core::Aabb;

use super::item::Bounded;
use super::sort::{Entry, sort_by_code};
use crate::threads;

/// The cells along each axis. A code has four bits for each halving: size, x, y and z.
const CELLS: usize = 256;

/// For interleaving: each byte with three zeros put before each of its bits.
static SPREAD: [u32; CELLS] = {
    let mut table = [0; CELLS];
    let mut byte = 1;
    while byte < CELLS {
        table[byte] = table[byte / 2] << 4 | (byte % 2) as u32;
        byte += 1;
    }
    table
};

/// An order of items, which is refined as it is cut.
#[derive(Clone, Debug, Default)]
pub(crate) struct MortonOrder {
    entries: Vec<Entry>,
    spare: Vec<Entry>,
}

impl MortonOrder {
    /// Starts over, with all items in one cell.
    pub fn reset(&mut self, count: usize) {
        self.entries.clear();
        self.entries.extend((0..count as u32).map(|item| Entry { code: 0, item }));
        self.spare.resize(count, Entry::default());
    }

    /// The index of the item at a place on the curve.
    #[inline]
    pub fn item(&self, place: u32) -> u32 {
        self.entries[place as usize].item
    }

    /// How many of the run's items, of at least two, come before the highest bit in which their
    /// codes differ.
    #[inline]
    pub fn cut(&mut self, run: Range<u32>, items: &[impl Bounded]) -> usize {
        let run = run.start as usize..run.end as usize;
        MortonRun { entries: &mut self.entries[run.clone()], spare: &mut self.spare[run] }
            .cut(items)
    }

    pub fn whole(&mut self) -> MortonRun<'_> {
        MortonRun { entries: &mut self.entries, spare: &mut self.spare }
    }

    /// An object median split: orders the run along its longest axis, and returns half its length.
    #[cold]
    pub fn split_at_median(&mut self, run: Range<u32>, items: &[impl Bounded]) -> usize {
        let entries = &mut self.entries[run.start as usize..run.end as usize];
        let center = |entry: &Entry| items[entry.item as usize].aabb().center();
        let axis = Aabb::from_points(entries.iter().map(center)).size().imax();
        entries.sort_unstable_by(|a, b| {
            center(a)[axis].total_cmp(&center(b)[axis]).then(a.item.cmp(&b.item))
        });
        entries.len() / 2
    }
}

/// A run of a curve that can be cut without the rest.
pub(crate) struct MortonRun<'c> {
    pub entries: &'c mut [Entry],
    spare: &'c mut [Entry],
}

impl MortonRun<'_> {
    /// As [`MortonOrder::cut`].
    #[inline]
    pub fn cut(&mut self, items: &[impl Bounded]) -> usize {
        let last = self.entries.len() - 1;
        if self.entries[0].code == self.entries[last].code {
            refine(self.entries, self.spare, items);
        }
        debug_assert!(self.entries[0].code < self.entries[last].code);
        let split_bit = 1 << (self.entries[0].code ^ self.entries[last].code).ilog2();
        self.entries.partition_point(|entry| entry.code & split_bit == 0)
    }

    #[inline]
    pub fn split_at(self, count: usize) -> (Self, Self) {
        let (entries, spare) = (self.entries.split_at_mut(count), self.spare.split_at_mut(count));
        (Self { entries: entries.0, spare: spare.0 }, Self { entries: entries.1, spare: spare.1 })
    }
}

/// Orders items that share a cell on a grid of their own, so that no cluster is too tight.
/// Afterwards the first and last codes differ.
#[inline(never)]
fn refine(entries: &mut [Entry], spare: &mut [Entry], items: &[impl Bounded]) {
    let bounds = |entry: &Entry| items[entry.item as usize].aabb();
    let center = |entry: &Entry| Aabb::new(bounds(entry).center(), bounds(entry).center());
    let grid = Grid::around(&threads::union(entries, &center));
    threads::for_each(entries, |entry| entry.code = grid.code(bounds(entry)));
    sort_by_code(entries, spare);
    if entries[0].code == entries[entries.len() - 1].code {
        // The boxes coincide, so any order is as good as another.
        (0..).zip(entries).for_each(|(place, entry)| entry.code = place);
    }
}

/// Cubic cells over the centers of some boxes.
struct Grid {
    centers: Aabb,
    cells_per_length: f32,
}

impl Grid {
    fn around(centers: &Aabb) -> Self {
        Self { centers: *centers, cells_per_length: CELLS as f32 / centers.size().max() }
    }

    #[inline]
    fn code(&self, bounds: &Aabb) -> u32 {
        let cell = (bounds.center() - self.centers.min()) * self.cells_per_length;
        let spread = |cell: f32| SPREAD[cell as u8 as usize];
        // A size bit is set at every halving of a cell that the box is larger than.
        let size = (bounds.size().max() * self.cells_per_length) as u32;
        let oversized = (1 << size.clamp(1, CELLS as u32).ilog2()) - 1;
        SPREAD[oversized] << 3 | spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z)
    }
}
