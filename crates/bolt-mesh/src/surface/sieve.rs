//! Bounds from below, for eight triangles at once, how far a convex shape is from touching them.
//!
//! Every bound comes from projecting both shapes on an axis. Any axis gives a true bound, so one
//! that is computed badly costs time and never a hit.

use bolt_core::internal::{Core, DVec, Placed};
use bolt_core::{Aabb, Vector};
use fearless_simd::{Level, dispatch, f32x8, prelude::*, u32x8};

use super::lanes::{Vectors, lower, raise, within_one};
use super::leaf::{Leaf, VACANT, WIDTH};

/// Bounds the error of a projection, as a share of the coordinates that went into it.
const ROUNDING: f64 = 16.0 * f32::EPSILON as f64;

/// The low bits of a sorting key, which hold its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

/// How often a capsule advances to the plane between it and each triangle. Each step about
/// squares the error.
const ADVANCES: usize = 2;

/// A convex shape in a surface's frame, as a box of up to three axes swept by a sphere.
pub(super) struct Sieve {
    center: [f32; 3],
    half_axes: [[f32; 3]; 3],
    radius: f32,
    /// Zero for a shape at rest.
    heading: [f32; 3],
    scale: [f32; 3],
    class: Class,
}

#[derive(Clone, Copy)]
enum Class {
    Ray,
    MovingCapsule,
    MovingBox,
    AtRest,
}

/// The lanes that are left, each with its bound.
pub(super) struct Candidates([u32; WIDTH]);

impl Candidates {
    /// Takes the lane with the least bound, if that is within `limit`.
    #[inline(always)]
    pub fn next_within(&mut self, limit: f32) -> Option<usize> {
        let first = self.0.into_iter().fold(u32::MAX, u32::min);
        let lane = (first & LANE_BITS) as usize;
        (first <= limit.to_bits() | LANE_BITS).then(|| {
            self.0[lane] = u32::MAX;
            lane
        })
    }
}

impl Sieve {
    /// `bounds` hold the shape and `reach` around it. `size` bounds the surface's coordinates.
    #[inline(always)]
    pub fn new(
        shape: &Placed,
        (bounds, reach): (&Aabb, f32),
        heading: DVec,
        (scale, size): (Vector, f64),
    ) -> Self {
        let (mut center, mut radius) = (shape.frame.origin, (shape.view.radius + reach) as f64);
        let [x, y, z] = shape.frame.axes;
        let (class, half_axes) = match shape.view.core {
            Core::Point if shape.view.radius == 0.0 => (Class::Ray, [DVec::ZERO; 3]),
            Core::Point => (Class::MovingCapsule, [DVec::ZERO; 3]),
            Core::Segment { half_height } => {
                (Class::MovingCapsule, [x * half_height as f64, DVec::ZERO, DVec::ZERO])
            }
            Core::Cuboid { half_size: [a, b, c] } => {
                (Class::MovingBox, [x * a as f64, y * b as f64, z * c as f64])
            }
            _ => {
                let (min, max) = (DVec::from(bounds.min()), DVec::from(bounds.max()));
                (center, radius) = ((min + max) * 0.5, 0.0);
                (Class::MovingBox, DVec::AXES.map(|axis| axis.scaled(max - center)))
            }
        };
        let extent = size + center.abs().sum() + (shape.view.reach() + reach) as f64;
        Self {
            center: center.to_f32(),
            half_axes: [half_axes[0].to_f32(), half_axes[1].to_f32(), half_axes[2].to_f32()],
            radius: (radius + ROUNDING * extent) as f32,
            heading: heading.to_f32(),
            scale: scale.into(),
            class: if heading == DVec::ZERO { Class::AtRest } else { class },
        }
    }

    /// The triangles that may be within `limit`: of travel, or of gap for a shape at rest.
    #[inline(always)]
    pub fn sift(&self, leaf: &Leaf, limit: f32) -> Option<Candidates> {
        let mut keys = [u32::MAX; WIDTH];
        self.rate(leaf, limit, &mut keys).then_some(Candidates(keys))
    }

    fn rate(&self, leaf: &Leaf, limit: f32, keys: &mut [u32; WIDTH]) -> bool {
        dispatch!(Level::new(), simd => {
            let span = match self.class {
                Class::Ray => Test::<_, 0>::new(simd, self, leaf, limit).ray(),
                Class::MovingCapsule => Test::<_, 1>::new(simd, self, leaf, limit).capsule(),
                Class::MovingBox => Test::<_, 3>::new(simd, self, leaf, limit).cuboid(),
                Class::AtRest => Test::<_, 3>::new(simd, self, leaf, limit).gap(),
            };
            let vacant = u32x8::load_array_ref(simd, &leaf.ids).simd_eq(VACANT);
            let hits = span.start.simd_le(span.end) & !vacant;
            let lanes = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
            let rated = span.start.to_bits() & !LANE_BITS | lanes;
            *keys = hits.select(rated, u32x8::splat(simd, u32::MAX)).to_array();
            hits.any_true()
        })
    }
}

/// The travel, or the gap, that each triangle may be at. It is inside out for a miss.
#[derive(Clone, Copy)]
struct Span<S: Simd> {
    start: f32x8<S>,
    end: f32x8<S>,
}

/// A leaf as seen from the center of a shape that has `AXES` axes.
struct Test<'a, S: Simd, const AXES: usize> {
    simd: S,
    sieve: &'a Sieve,
    corners: [Vectors<S>; 3],
    heading: Vectors<S>,
    span: Span<S>,
}

/// The moves along an axis after which the projections overlap, times the axis's length.
struct Slab<S: Simd> {
    low: f32x8<S>,
    high: f32x8<S>,
    length: f32x8<S>,
}

impl<'a, S: Simd, const AXES: usize> Test<'a, S, AXES> {
    #[inline(always)]
    fn new(simd: S, sieve: &'a Sieve, leaf: &Leaf, limit: f32) -> Self {
        let (center, [a, b, c]) = (Vectors::splat(simd, sieve.center), &leaf.corners);
        let corners = [
            Vectors::load_scaled(simd, a, sieve.scale) - center,
            Vectors::load_scaled(simd, b, sieve.scale) - center,
            Vectors::load_scaled(simd, c, sieve.scale) - center,
        ];
        let span = Span { start: f32x8::splat(simd, 0.0), end: f32x8::splat(simd, limit) };
        Self { simd, sieve, corners, heading: Vectors::splat(simd, sieve.heading), span }
    }

    #[inline(always)]
    fn ray(mut self) -> Span<S> {
        self.pass_edges();
        if self.is_open() {
            self.cross(self.normal());
        }
        self.span
    }

    #[inline(always)]
    fn capsule(mut self) -> Span<S> {
        self.cross(self.normal());
        if self.is_open() {
            self.pass_edges();
        }
        for _ in 0..ADVANCES {
            if self.is_open() {
                self.cross(self.toward_edges());
            }
        }
        self.span
    }

    #[inline(always)]
    fn cuboid(mut self) -> Span<S> {
        self.cross(self.normal());
        self.pass_edges();
        for axis in 0..AXES {
            if self.is_open() {
                self.cross(self.half_axis(axis));
                self.cross(self.edge(0).cross(self.half_axis(axis)));
                self.cross(self.edge(1).cross(self.half_axis(axis)));
                self.cross(self.edge(2).cross(self.half_axis(axis)));
            }
        }
        self.span
    }

    #[inline(always)]
    fn gap(mut self) -> Span<S> {
        self.part(self.normal());
        if self.is_open() {
            self.part(self.toward_edges());
            for axis in 0..AXES {
                self.part(self.half_axis(axis));
            }
        }
        self.span
    }

    #[inline(always)]
    fn is_open(&self) -> bool {
        self.span.start.simd_le(self.span.end).any_true()
    }

    #[inline(always)]
    fn edge(&self, from: usize) -> Vectors<S> {
        self.corners[(from + 1) % 3] - self.corners[from]
    }

    #[inline(always)]
    fn normal(&self) -> Vectors<S> {
        self.edge(0).cross(self.edge(1))
    }

    #[inline(always)]
    fn half_axis(&self, axis: usize) -> Vectors<S> {
        Vectors::splat(self.simd, self.sieve.half_axes[axis])
    }

    #[inline(always)]
    fn slab(&self, axis: Vectors<S>) -> Slab<S> {
        let [a, b, c] = self.corners;
        let (a, b, c) = (a.dot(axis), b.dot(axis), c.dot(axis));
        // The least square keeps an underflow from shortening the axis.
        let length = (axis.dot(axis) + f32::MIN_POSITIVE).sqrt();
        let mut extent = length * self.sieve.radius;
        for index in 0..AXES {
            extent += self.half_axis(index).dot(axis).abs();
        }
        Slab { low: lower(lower(a, b), c) - extent, high: raise(raise(a, b), c) + extent, length }
    }

    /// Keeps the travel during which the projections on `axis` overlap.
    #[inline(always)]
    fn cross(&mut self, axis: Vectors<S>) {
        let Slab { low, high, .. } = self.slab(axis);
        let rate = f32x8::splat(self.simd, 1.0) / self.heading.dot(axis);
        let backward = rate.simd_lt(0.0);
        self.span.start = raise(self.span.start, backward.select(high, low) * rate);
        self.span.end = lower(self.span.end, backward.select(low, high) * rate);
    }

    /// Keeps the gaps that are no narrower than that between the projections on `axis`.
    #[inline(always)]
    fn part(&mut self, axis: Vectors<S>) {
        let Slab { low, high, length } = self.slab(axis);
        self.span.start = raise(self.span.start, raise(low, -high) / length);
    }

    /// Drops the triangles whose outlines the whole path goes by.
    #[inline(always)]
    fn pass_edges(&mut self) {
        for from in 0..3 {
            let axis = self.edge(from).cross(self.heading);
            let Slab { low, high, .. } = self.slab(axis);
            // Rounding tilts the axis of an edge that runs along the motion.
            let drift = self.heading.dot(axis).abs() * self.span.end;
            let misses = low.simd_gt(drift) | high.simd_lt(-drift);
            self.span.end = misses.select(f32x8::splat(self.simd, -1.0), self.span.end);
        }
    }

    /// From the shape's first axis, once it has traveled as far as is known to be clear, to the
    /// nearest edge. Follows Ericson, "Real-Time Collision Detection" (2005), 5.1.9.
    #[inline(always)]
    fn toward_edges(&self) -> Vectors<S> {
        let (spine, position) = (self.half_axis(0), self.heading * self.span.start);
        let spine_squared = spine.dot(spine);
        let per_spine = f32x8::splat(self.simd, 1.0) / spine_squared;
        let (mut nearest, mut least) = (spine, f32x8::splat(self.simd, f32::INFINITY));
        for from in 0..3 {
            let half_edge = self.edge(from) * f32x8::splat(self.simd, 0.5);
            let middle = self.corners[from] + half_edge - position;
            let (edge_squared, both) = (half_edge.dot(half_edge), half_edge.dot(spine));
            let (on_spine, on_edge) = (middle.dot(spine), middle.dot(half_edge));
            let skew = spine_squared * edge_squared - both * both;
            let s = within_one((on_spine * edge_squared - on_edge * both) / skew);
            let t = within_one((s * both - on_edge) / edge_squared);
            let s = within_one((t * both + on_spine) * per_spine);
            let offset = middle + half_edge * t - spine * s;
            let squared = offset.dot(offset);
            nearest = offset.or_else(squared.simd_lt(least), nearest);
            least = lower(least, squared);
        }
        nearest
    }
}
