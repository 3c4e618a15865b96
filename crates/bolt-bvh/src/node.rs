//! The node of a wide BVH: eight boxes as a structure of arrays, to be tested at once.
//!
//! See Wald, Benthin and Boulos, "Getting Rid of Packets: Efficient SIMD Single-Ray Traversal using
//! Multi-branching BVHs" (2008).

use bolt_core::{Aabb, Point};
use fearless_simd::Level;

/// How many children a node can have.
pub(crate) const WIDTH: usize = 8;

/// No path from a root holds more nodes, so a query's stack has a fixed size.
pub(crate) const MAX_DEPTH: usize = 32;

/// One lane of one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot(pub u32);

impl Slot {
    /// The root's parent, which is no node.
    pub const ROOT: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: u32, lane: usize) -> Self {
        Self(node * WIDTH as u32 + lane as u32)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        self.0 / WIDTH as u32
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        self.0 as usize % WIDTH
    }
}

/// What a lane holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    pub bounds: Aabb,
    /// A leaf's id, or a node's index.
    pub link: u32,
    pub is_leaf: bool,
}

/// Up to eight children. The bounds of unused lanes are empty. It is aligned to cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    /// The least and the greatest corners, by axis and then by lane.
    pub corners: [[[f32; WIDTH]; 3]; 2],
    pub links: [u32; WIDTH],
    /// A bit for each lane that holds a child.
    pub used: u8,
    /// A bit for each lane that holds a leaf.
    pub leaves: u8,
    /// No path from here to a leaf holds more nodes, this one included.
    pub height: u8,
    /// Whether anything below has come or gone since the node was built.
    pub is_changed: bool,
    pub parent: Slot,
}

impl Node {
    pub const EMPTY: Self = Self {
        corners: [[[f32::INFINITY; WIDTH]; 3], [[f32::NEG_INFINITY; WIDTH]; 3]],
        links: [0; WIDTH],
        used: 0,
        leaves: 0,
        height: 1,
        is_changed: false,
        parent: Slot::ROOT,
    };

    #[inline(always)]
    pub fn child(&self, lane: usize) -> Child {
        let corner =
            |rows: &[[f32; WIDTH]; 3]| Point::new(rows[0][lane], rows[1][lane], rows[2][lane]);
        Child {
            bounds: Aabb::new(corner(&self.corners[0]), corner(&self.corners[1])),
            link: self.links[lane],
            is_leaf: self.leaves >> lane & 1 != 0,
        }
    }

    /// Fills an unused lane.
    #[inline(always)]
    pub fn put(&mut self, lane: usize, child: &Child) {
        debug_assert_eq!(self.used >> lane & 1, 0, "the lane is taken");
        self.set_bounds(lane, &child.bounds);
        self.links[lane] = child.link;
        self.used |= 1 << lane;
        self.leaves |= u8::from(child.is_leaf) << lane;
    }

    /// Empties a lane.
    pub fn vacate(&mut self, lane: usize) {
        self.set_bounds(lane, &Aabb::EMPTY);
        self.used &= !(1 << lane);
        self.leaves &= !(1 << lane);
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, lane: usize, bounds: &Aabb) {
        for axis in 0..3 {
            self.corners[0][axis][lane] = bounds.min()[axis];
            self.corners[1][axis][lane] = bounds.max()[axis];
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, level: Level) {
        prefetch(level, std::ptr::from_ref(self).cast(), size_of::<Self>());
    }

    /// The bounds of all the children.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let min = |axis: usize| reduce(&self.corners[0][axis], |a, b| if a < b { a } else { b });
        let max = |axis: usize| reduce(&self.corners[1][axis], |a, b| if a > b { a } else { b });
        Aabb::new(Point::new(min(0), min(1), min(2)), Point::new(max(0), max(1), max(2)))
    }
}

/// Folds by halves, which the compiler can do in lanes.
#[inline(always)]
fn reduce(row: &[f32; WIDTH], pick: impl Fn(f32, f32) -> f32) -> f32 {
    let half: [f32; 4] = std::array::from_fn(|lane| pick(row[lane], row[lane + 4]));
    pick(pick(half[0], half[2]), pick(half[1], half[3]))
}

/// The lanes whose bits are set, in rising order.
#[inline(always)]
pub fn lanes(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % WIDTH)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// Starts to load memory into the cache, on processors that stable Rust can ask to.
#[inline(always)]
pub(crate) fn prefetch(_level: Level, _first: *const u8, _len: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = _level.as_sse2() {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        fearless_simd::kernel!(
            #[inline(always)]
            fn lines(_sse2: Sse2, first: *const u8, len: usize) {
                for offset in (0..len).step_by(align_of::<Node>()) {
                    _mm_prefetch::<_MM_HINT_T0>(first.wrapping_add(offset).cast());
                }
            }
        );
        lines(sse2, _first, _len);
    }
}
