//! Splits boxes by the surface area heuristic (SAH): the chance that a query enters a box is in
//! proportion to its area.
//!
//! Only the planes between a few bins are tried, as in Wald, "On fast Construction of SAH-based
//! Bounding Volume Hierarchies" (2007).

use bolt_core::internal::dispatch;
use bolt_core::{Aabb, Point};
use fearless_simd::{Level, f32x4, f32x8, i32x8, prelude::*, u32x8};

use crate::ranking::lowest_lane;

/// With eight, all planes of an axis are rated at once.
const BINS: usize = 8;

/// From this many cuts on, runs are halved by count, so that no input takes quadratic time.
const MAX_CUTS: u8 = 48;

/// Added to an item's index, it makes the bits those of a number near 1. That lane goes through the
/// arithmetic too, and a subnormal difference there would cost Intel's processors a hundred cycles.
const INDEX_BIAS: u32 = 1f32.to_bits();

/// A box as its least corner and the negative of its greatest, so that a union is one minimum.
/// The lane between them holds the item's index.
type Corners = [f32; 8];

const EMPTY: Corners = [f32::INFINITY; 8];

/// An order of items, which is refined as it is cut.
pub(crate) struct SahOrder(Vec<Corners>);

impl SahOrder {
    pub fn new<'a>(boxes: impl IntoIterator<Item = &'a Aabb>) -> Self {
        let corners = |(index, bounds): (usize, &Aabb)| {
            let (min, max, index) = (bounds.min(), bounds.max(), index as u32 + INDEX_BIAS);
            [min.x, min.y, min.z, f32::from_bits(index), -max.x, -max.y, -max.z, 0.0]
        };
        Self(boxes.into_iter().enumerate().map(corners).collect())
    }

    pub fn whole(&mut self) -> SahRun<'_> {
        dispatch!(simd => SahRun::new(simd, &mut self.0, 0))
    }
}

/// A run of the order that can be cut without the rest.
pub(crate) struct SahRun<'o> {
    boxes: &'o mut [Corners],
    bounds: Corners,
    /// The bounds of twice the centers.
    centers: Corners,
    cuts: u8,
    level: Level,
}

/// The items that go first are those below a bin on an axis.
#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    bin: u32,
}

/// Equal bins across a run's centers, on each axis.
struct Bins<S: Simd> {
    start: f32x4<S>,
    per_length: f32x4<S>,
}

impl<S: Simd> Bins<S> {
    #[inline(always)]
    fn new(simd: S, centers: &Corners) -> Self {
        let (start, end) = f32x8::load_array_ref(simd, centers).split();
        // A little short of the count, so that the last center falls within the last bin.
        Self { start, per_length: f32x4::splat(simd, BINS as f32 - 0.01) / (-end - start + 1e-30) }
    }

    /// The bin of a box on each axis.
    #[inline(always)]
    fn of(&self, corners: f32x8<S>) -> [u32; 4] {
        // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits.
        const SHIFT: f32 = (3 << 22) as f32;
        let place = (center(corners) - self.start) * self.per_length;
        ((place - 0.499 + SHIFT).to_bits() & (BINS as u32 - 1)).to_array()
    }
}

/// Twice the center.
#[inline(always)]
fn center<S: Simd>(corners: f32x8<S>) -> f32x4<S> {
    let (low, high) = corners.split();
    low - high
}

impl<'o> SahRun<'o> {
    #[inline(always)]
    fn new<S: Simd>(simd: S, boxes: &'o mut [Corners], cuts: u8) -> Self {
        let (mut bounds, mut centers) =
            (f32x8::load_array(simd, EMPTY), f32x8::load_array(simd, EMPTY));
        for corners in &*boxes {
            let corners = f32x8::load_array_ref(simd, corners);
            bounds = bounds.min(corners);
            centers = centers.min(center(corners).combine(-center(corners)));
        }
        Self {
            boxes,
            bounds: bounds.to_array(),
            centers: centers.to_array(),
            cuts,
            level: simd.level(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    #[inline]
    pub fn item(&self, place: usize) -> u32 {
        self.boxes[place][3].to_bits() - INDEX_BIAS
    }

    /// Half the surface area.
    #[inline]
    pub fn area(&self) -> f32 {
        let [x, y, z] = [0, 1, 2].map(|axis| self.bounds[axis] + self.bounds[axis + 4]);
        x * y + z * (x + y)
    }

    pub fn bounds(&self) -> Aabb {
        let [a, b, c, _, x, y, z, _] = self.bounds;
        Aabb::new(Point::new(a, b, c), Point::new(-x, -y, -z))
    }

    /// Cuts a run into two of at least `min_len`. Items cost as much as the blocks of `block` that
    /// hold them.
    pub fn split(self, min_len: usize, block: usize) -> [Self; 2] {
        debug_assert!(0 < min_len && 2 * min_len <= self.len() && block.is_power_of_two());
        if self.cuts >= MAX_CUTS {
            return self.halve();
        }
        dispatch!(self.level, simd => {
            let bins = Bins::new(simd, &self.centers);
            let Some(cut) = self.best_cut(&bins, min_len, block) else { return self.halve() };
            // Moves the chosen items to the front, with no branch on which they are.
            let mut count = 0;
            for place in 0..self.boxes.len() {
                let corners = f32x8::load_array_ref(simd, &self.boxes[place]);
                self.boxes[place] = self.boxes[count];
                self.boxes[count] = corners.to_array();
                count += usize::from(bins.of(corners)[cut.axis % 4] < cut.bin);
            }
            self.split_at(simd, count)
        })
    }

    /// An object median split, along the axis on which the centers spread most.
    #[inline(never)]
    pub fn halve(self) -> [Self; 2] {
        let spread = |axis: usize| 0.0 - self.centers[axis] - self.centers[axis + 4];
        let axis = (0..3).max_by(|&a, &b| spread(a).total_cmp(&spread(b))).unwrap_or(0);
        let key = |corners: &Corners| corners[axis] - corners[axis + 4];
        self.boxes.sort_unstable_by(|a, b| key(a).total_cmp(&key(b)).then(a[3].total_cmp(&b[3])));
        let count = self.len() / 2;
        dispatch!(self.level, simd => self.split_at(simd, count))
    }

    #[inline(always)]
    fn best_cut<S: Simd>(&self, bins: &Bins<S>, min_len: usize, block: usize) -> Option<Cut> {
        let (simd, total) = (bins.start.simd, self.len() as u32);
        let empty = f32x8::load_array(simd, EMPTY);
        let (mut bounds, mut counts) = ([[empty; BINS]; 3], [[0u32; BINS]; 3]);
        for corners in &*self.boxes {
            let corners = f32x8::load_array_ref(simd, corners);
            for (axis, &bin) in bins.of(corners)[..3].iter().enumerate() {
                let bin = bin as usize % BINS;
                bounds[axis][bin] = bounds[axis][bin].min(corners);
                counts[axis][bin] += 1;
            }
        }
        let (mut best, mut least) = (None, f32::INFINITY);
        for (axis, (bounds, counts)) in bounds.iter().zip(&counts).enumerate() {
            // What lies below each plane and what lies above it. Plane 0 has nothing below.
            let (mut below, mut above, mut lens) = ([empty; BINS], *bounds, [0; BINS]);
            for bin in 1..BINS {
                (below[bin], lens[bin]) =
                    (below[bin - 1].min(bounds[bin - 1]), lens[bin - 1] + counts[bin - 1]);
                above[BINS - 1 - bin] = above[BINS - 1 - bin].min(above[BINS - bin]);
            }
            let first = u32x8::load_array(simd, lens);
            let second = u32x8::splat(simd, total) - first;
            let costs = areas(below) * blocks(first, block) + areas(above) * blocks(second, block);
            let is_allowed = first.min(second).simd_ge(min_len as u32) & costs.simd_lt(least);
            if is_allowed.any_true() {
                let bin = lowest_lane(costs, is_allowed);
                (best, least) = (Some(Cut { axis, bin: bin as u32 }), costs[bin]);
            }
        }
        best
    }

    #[inline(always)]
    fn split_at<S: Simd>(self, simd: S, count: usize) -> [Self; 2] {
        let ((first, second), cuts) = (self.boxes.split_at_mut(count), self.cuts.saturating_add(1));
        [Self::new(simd, first, cuts), Self::new(simd, second, cuts)]
    }
}

/// How many items would fill the blocks that hold these.
#[inline(always)]
fn blocks<S: Simd>(lens: u32x8<S>, block: usize) -> f32x8<S> {
    let filled: i32x8<S> = ((lens + (block as u32 - 1)) & !(block as u32 - 1)).bitcast();
    filled.to_float()
}

/// Half the surface area of each box.
#[inline(always)]
fn areas<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; BINS]) -> f32x8<S> {
    // Two rounds of unzipping turn eight sizes into their X, Y and Z.
    let ((p, q), (r, s)) =
        (sizes(a, b).deinterleave(sizes(c, d)), sizes(e, f).deinterleave(sizes(g, h)));
    let ((x, z), (y, _)) = (p.deinterleave(r), q.deinterleave(s));
    x * y + z * (x + y)
}

/// The negatives of two boxes' sizes, side by side.
#[inline(always)]
fn sizes<S: Simd>(first: f32x8<S>, second: f32x8<S>) -> f32x8<S> {
    let ((a, b), (c, d)) = (first.split(), second.split());
    a.combine(c) + b.combine(d)
}
