//! Separating axis tests on eight triangles at once: a lower bound on a convex shape's distance from
//! each, or on its travel before it touches.
//!
//! Every bound comes from projecting both shapes on an axis. Any axis gives a true bound, so one
//! that is computed badly costs time and never a hit.

use bolt_core::internal::lanes::Eight;
use fearless_simd::{f32x8, mask32x8, prelude::*};

use super::lanes::{lower, raise, within_one};
use super::leaf::Leaf;

/// Bounds the error of a projection and the gap that rounding can open, as a share of the
/// coordinates that went into them.
pub(crate) const ROUNDING: f32 = 24.0 * f32::EPSILON;

/// How often a capsule advances to the plane between it and each triangle. Each step about
/// squares the error.
const ADVANCES: usize = 2;

/// What holds a convex shape, in a surface's frame: a box of up to three axes, inflated by a sphere.
pub(crate) struct RoundedBox {
    pub center: [f32; 3],
    /// For a triangle, its corners from the center instead.
    pub half_axes: [[f32; 3]; 3],
    /// It also covers the rounding of the shape.
    pub radius: f32,
    pub heading: [f32; 3],
    /// Two unit vectors at right angles to the heading and to each other.
    pub across: [[f32; 3]; 2],
    /// The surface's.
    pub scale: [f32; 3],
}

/// The travel, or the gap, that each triangle may be at. It is inside out for a miss.
#[derive(Clone, Copy)]
pub(crate) struct LaneIntervals<S: Simd> {
    pub start: f32x8<S>,
    pub end: f32x8<S>,
}

/// A leaf as seen from the center of a shape that has `AXES` axes, or that is a triangle.
pub(crate) struct Test<'a, S: Simd, const AXES: usize, const IS_TRIANGLE: bool = false> {
    simd: S,
    rounded_box: &'a RoundedBox,
    corners: [Eight<S>; 3],
    heading: Eight<S>,
    /// With each triangle's own rounding.
    radius: f32x8<S>,
    intervals: LaneIntervals<S>,
}

/// The moves along an axis after which the projections overlap, times the axis's length.
struct Slab<S: Simd> {
    low: f32x8<S>,
    high: f32x8<S>,
    length: f32x8<S>,
}

impl<'a, S: Simd, const AXES: usize, const IS_TRIANGLE: bool> Test<'a, S, AXES, IS_TRIANGLE> {
    #[inline(always)]
    pub fn new(simd: S, rounded_box: &'a RoundedBox, leaf: &Leaf, limit: f32) -> Self {
        let (center, [a, b, c]) = (Eight::splat(simd, rounded_box.center), &leaf.corners);
        let corners = [
            Eight::load(simd, a).scaled(rounded_box.scale) - center,
            Eight::load(simd, b).scaled(rounded_box.scale) - center,
            Eight::load(simd, c).scaled(rounded_box.scale) - center,
        ];
        let size = corners[0].abs_sum().max(corners[1].abs_sum()).max(corners[2].abs_sum());
        let radius = size * ROUNDING + rounded_box.radius;
        let intervals =
            LaneIntervals { start: f32x8::splat(simd, 0.0), end: f32x8::splat(simd, limit) };
        Self {
            simd,
            rounded_box,
            corners,
            heading: Eight::splat(simd, rounded_box.heading),
            radius,
            intervals,
        }
    }

    #[inline(always)]
    pub fn capsule(mut self) -> LaneIntervals<S> {
        self.pass_side();
        self.pass_edges();
        if !self.is_open() {
            return self.intervals;
        }
        self.cross(self.normal());
        self.cross(self.heading);
        for _ in 0..ADVANCES {
            if self.is_open() {
                self.cross(self.toward_edges());
            }
        }
        self.intervals
    }

    #[inline(always)]
    pub fn cuboid(mut self) -> LaneIntervals<S> {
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
        self.intervals
    }

    #[inline(always)]
    pub fn separation(mut self) -> LaneIntervals<S> {
        self.part(self.normal());
        if self.is_open() {
            self.part(self.toward_edges());
            for axis in 0..AXES {
                self.part(self.half_axis(axis));
            }
        }
        self.intervals
    }

    /// The axes are both normals, and the cross products of the edges.
    #[inline(always)]
    pub fn triangle<const IS_MOVING: bool>(mut self) -> LaneIntervals<S> {
        let [a, b, c] = [self.half_axis(0), self.half_axis(1), self.half_axis(2)];
        self.separate::<IS_MOVING>(self.normal());
        self.separate::<IS_MOVING>((b - a).cross(c - a));
        if self.is_open() {
            self.separate::<IS_MOVING>(self.toward_edges());
        }
        for edge in [b - a, c - b, a - c] {
            if self.is_open() {
                self.separate::<IS_MOVING>(self.edge(0).cross(edge));
                self.separate::<IS_MOVING>(self.edge(1).cross(edge));
                self.separate::<IS_MOVING>(self.edge(2).cross(edge));
            }
        }
        self.intervals
    }

    #[inline(always)]
    fn separate<const IS_MOVING: bool>(&mut self, axis: Eight<S>) {
        if IS_MOVING { self.cross(axis) } else { self.part(axis) }
    }

    #[inline(always)]
    fn is_open(&self) -> bool {
        self.intervals.start.simd_le(self.intervals.end).any_true()
    }

    #[inline(always)]
    fn edge(&self, from: usize) -> Eight<S> {
        self.corners[(from + 1) % 3] - self.corners[from]
    }

    #[inline(always)]
    fn normal(&self) -> Eight<S> {
        self.edge(0).cross(self.edge(1))
    }

    #[inline(always)]
    fn half_axis(&self, axis: usize) -> Eight<S> {
        Eight::splat(self.simd, self.rounded_box.half_axes[axis])
    }

    #[inline(always)]
    fn slab(&self, axis: Eight<S>) -> Slab<S> {
        let [a, b, c] = self.corners;
        let (a, b, c) = (a.dot(axis), b.dot(axis), c.dot(axis));
        // The least square keeps an underflow from shortening the axis.
        let length = (axis.dot(axis) + f32::MIN_POSITIVE).sqrt();
        let mut extent = length * self.radius;
        for index in 0..AXES {
            extent += self.half_axis(index).dot(axis).abs();
        }
        let (mut low, mut high) = (lower(lower(a, b), c), raise(raise(a, b), c));
        if IS_TRIANGLE {
            let (a, b) = (self.half_axis(0).dot(axis), self.half_axis(1).dot(axis));
            let c = self.half_axis(2).dot(axis);
            (low, high) = (low - raise(raise(a, b), c), high - lower(lower(a, b), c));
        }
        Slab { low: low - extent, high: high + extent, length }
    }

    /// Keeps the travel during which the projections on `axis` overlap.
    #[inline(always)]
    fn cross(&mut self, axis: Eight<S>) {
        let Slab { low, high, .. } = self.slab(axis);
        let rate = f32x8::splat(self.simd, 1.0) / self.heading.dot(axis);
        let backward = rate.simd_lt(0.0);
        self.intervals.start = raise(self.intervals.start, backward.select(high, low) * rate);
        self.intervals.end = lower(self.intervals.end, backward.select(low, high) * rate);
    }

    /// Keeps the gaps that are no narrower than that between the projections on `axis`.
    #[inline(always)]
    fn part(&mut self, axis: Eight<S>) {
        let Slab { low, high, length } = self.slab(axis);
        self.intervals.start = raise(self.intervals.start, raise(low, -high) / length);
    }

    /// Drops the triangles whose outlines the whole path goes by.
    #[inline(always)]
    fn pass_edges(&mut self) {
        let [a, b, c] = self.corners;
        let corners = [self.head_on(a), self.head_on(b), self.head_on(c)];
        for from in 0..3 {
            let ([x, y], [next_x, next_y]) = (corners[from], corners[(from + 1) % 3]);
            let [last_x, last_y] = corners[(from + 2) % 3];
            let (run, rise) = (next_x - x, next_y - y);
            let (edge, apex) = (x * rise - y * run, last_x * rise - last_y * run);
            let length = (run * run + rise * rise + f32::MIN_POSITIVE).sqrt();
            let mut extent = length * self.radius;
            for index in 0..AXES {
                let [x, y] = self.head_on(self.half_axis(index));
                extent += (x * rise - y * run).abs();
            }
            self.drop(raise(lower(edge, apex), -raise(edge, apex)).simd_gt(extent));
        }
    }

    /// Drops the triangles that lie beside the plane in which the shape's first axis moves.
    #[inline(always)]
    fn pass_side(&mut self) {
        let [x, y] = self.head_on(self.half_axis(0));
        let [a, b, c] = self.corners;
        let ([ax, ay], [bx, by], [cx, cy]) = (self.head_on(a), self.head_on(b), self.head_on(c));
        let (a, b, c) = (ax * y - ay * x, bx * y - by * x, cx * y - cy * x);
        let extent = (x * x + y * y + f32::MIN_POSITIVE).sqrt() * self.radius;
        self.drop(raise(lower(lower(a, b), c), -raise(raise(a, b), c)).simd_gt(extent));
    }

    #[inline(always)]
    fn drop(&mut self, misses: mask32x8<S>) {
        self.intervals.end = misses.select(f32x8::splat(self.simd, -1.0), self.intervals.end);
    }

    /// As seen along the motion.
    #[inline(always)]
    fn head_on(&self, vector: Eight<S>) -> [f32x8<S>; 2] {
        let [right, up] = self.rounded_box.across;
        [vector.dot(Eight::splat(self.simd, right)), vector.dot(Eight::splat(self.simd, up))]
    }

    /// From the shape's first axis, once it has traveled as far as is known to be clear, to the
    /// nearest edge. Follows Ericson, "Real-Time Collision Detection" (2005), 5.1.9.
    #[inline(always)]
    fn toward_edges(&self) -> Eight<S> {
        let position = self.heading * self.intervals.start;
        let mut nearest = self.toward_edge(0, position);
        for offset in [self.toward_edge(1, position), self.toward_edge(2, position)] {
            nearest = offset.or_else(offset.dot(offset).simd_lt(nearest.dot(nearest)), nearest);
        }
        nearest
    }

    /// No division depends on the position, so none is repeated or waited for.
    #[inline(always)]
    fn toward_edge(&self, from: usize, position: Eight<S>) -> Eight<S> {
        let (spine, one) = (self.half_axis(0), f32x8::splat(self.simd, 1.0));
        let half_edge = self.edge(from) * f32x8::splat(self.simd, 0.5);
        let middle = self.corners[from] + half_edge - position;
        let (edge_squared, on_edge) = (half_edge.dot(half_edge), middle.dot(half_edge));
        if AXES == 0 {
            return middle - half_edge * within_one(on_edge / edge_squared);
        }
        let (spine_squared, both) = (spine.dot(spine), half_edge.dot(spine));
        let per_skew = one / (spine_squared * edge_squared - both * both);
        let on_spine = middle.dot(spine);
        let s = within_one((on_spine * edge_squared - on_edge * both) * per_skew);
        let t = within_one((s * both - on_edge) * (one / edge_squared));
        let s = within_one((t * both + on_spine) * (one / spine_squared));
        middle + half_edge * t - spine * s
    }
}
