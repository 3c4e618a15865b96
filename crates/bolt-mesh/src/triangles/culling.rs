//! Triangle culling: which triangles of a leaf a convex shape may touch, the nearest first.

use bolt_core::internal::dispatch;
use bolt_core::internal::{Core, DVec, Frame, PosedRef, larger, smaller};
use bolt_core::{Aabb, Point, Vector};
use fearless_simd::{Level, prelude::*, u32x8};

use super::MeshScale;
use super::leaf::{Leaf, VACANT, WIDTH};
use super::separating_axes::{LaneIntervals, ROUNDING, RoundedBox, Test};

/// The low bits of a sorting key, which hold its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

pub(crate) struct TriangleCuller {
    rounded_box: RoundedBox,
    /// Of the bounds around that.
    half_size: Vector,
    class: Class,
    level: Level,
}

#[derive(Clone, Copy)]
enum Class {
    MovingCapsule,
    MovingBox,
    RestingPoint,
    RestingBox,
}

/// A bound for each lane, as a key that sorts, and a bit for each lane that is left.
pub(crate) struct Candidates {
    keys: [u32; WIDTH],
    lanes: u8,
}

impl Candidates {
    /// The lanes whose span is not empty, and starts within `limit`.
    #[inline(always)]
    pub fn new<S: Simd>(
        LaneIntervals { start, end }: LaneIntervals<S>,
        leaf: &Leaf,
        limit: f32,
    ) -> Self {
        let simd = start.simd;
        let is_out = start.simd_gt(end) | start.simd_gt(limit * (1.0 + f32::EPSILON));
        let is_vacant = u32x8::load_array_ref(simd, &leaf.ids).simd_eq(VACANT);
        let keys = start.to_bits() & !LANE_BITS | u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        Self { keys: keys.to_array(), lanes: !(is_out | is_vacant).to_bitmask() as u8 }
    }

    /// Takes the lane with the least bound, and that bound, if it is within `limit`.
    #[inline(always)]
    pub fn next_within(&mut self, limit: f32) -> Option<(usize, f32)> {
        let (mut first, mut rest) = (u32::MAX, self.lanes);
        while rest != 0 {
            first = first.min(self.keys[rest.trailing_zeros() as usize % WIDTH]);
            rest &= rest - 1;
        }
        let lane = (first & LANE_BITS) as usize;
        self.lanes &= !(1 << lane);
        (first <= limit.to_bits() | LANE_BITS).then_some((lane, f32::from_bits(first & !LANE_BITS)))
    }
}

impl TriangleCuller {
    /// For a shape and `query_margin` around it, when the surface stands at `frame`. The heading is in
    /// that frame, and is zero at rest.
    #[inline(always)]
    pub fn new(
        shape: PosedRef,
        frame: &Frame,
        query_margin: f32,
        heading: DVec,
        mesh_scale: &MeshScale,
    ) -> Self {
        let (mut center, mut radius) =
            (frame.inverse_transform_point(shape.frame.origin), shape.proxy.radius);
        let half_axis =
            |axis: usize, half: f32| frame.inverse_rotate(shape.frame.axes[axis]) * half as f64;
        let (class, half_axes) = match shape.proxy.core {
            Core::Point => (Class::MovingCapsule, [DVec::ZERO; 3]),
            Core::Segment { half_height } => {
                (Class::MovingCapsule, [half_axis(0, half_height), DVec::ZERO, DVec::ZERO])
            }
            Core::Cuboid { half_size: [a, b, c] } => {
                (Class::MovingBox, [half_axis(0, a), half_axis(1, b), half_axis(2, c)])
            }
            _ => {
                let bounds = shape.seen_from(frame).bounds();
                let (min, max) = (DVec::from(bounds.min()), DVec::from(bounds.max()));
                (center, radius) = ((min + max) * 0.5, 0.0);
                (Class::MovingBox, DVec::AXES.map(|axis| axis.scaled(max - center)))
            }
        };
        let extent = center.abs().sum() + (shape.proxy.bounding_radius() + query_margin) as f64;
        let [right, up] = heading.basis();
        let rounded_box = RoundedBox {
            center: center.to_f32(),
            half_axes: [half_axes[0].to_f32(), half_axes[1].to_f32(), half_axes[2].to_f32()],
            radius: radius + query_margin + ROUNDING * extent as f32,
            heading: heading.to_f32(),
            across: [right.to_f32(), up.to_f32()],
            scale: mesh_scale.scale.into(),
        };
        let class = match shape.proxy.core {
            _ if heading != DVec::ZERO => class,
            Core::Point => Class::RestingPoint,
            _ => Class::RestingBox,
        };
        let [x, y, z] = rounded_box.half_axes.map(|axis| Vector::from(axis).abs());
        Self {
            half_size: (x + y + z).add_scalar(rounded_box.radius),
            rounded_box,
            class,
            level: Level::new(),
        }
    }

    /// Bounds of the shape and its reach, before it moves.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let center = Point::from(self.rounded_box.center);
        Aabb::new(center - self.half_size, center + self.half_size)
    }

    /// Whether anything within unscaled bounds may be within `limit`.
    #[inline(always)]
    pub fn may_reach(&self, bounds: &Aabb, limit: f32) -> bool {
        let RoundedBox { center, heading, scale, .. } = &self.rounded_box;
        let middle = bounds.center().coords.component_mul(&Vector::from(*scale));
        let half = bounds.size().component_mul(&Vector::from(*scale)).abs() * 0.5;
        let (offset, rounding) =
            (middle - Vector::from(*center), ROUNDING * (middle.abs() + half).sum());
        let half = (half + self.half_size).add_scalar(rounding);
        if let Class::RestingPoint | Class::RestingBox = self.class {
            let gaps = (offset.abs() - half).map(|gap| larger(gap, 0.0));
            return gaps.norm_squared() <= limit * limit + f32::MIN_POSITIVE;
        }
        // The slab test. A NaN, which comes of an axis with no motion, rules nothing out.
        let (mut start, mut end) = (0.0, limit);
        for axis in 0..3 {
            let (ahead, rate) = (half[axis].copysign(heading[axis]), 1.0 / heading[axis]);
            start = larger((offset[axis] - ahead) * rate, start);
            end = smaller((offset[axis] + ahead) * rate, end);
        }
        start <= end
    }

    /// The triangles that may be within `limit`: of travel, or of gap for a shape at rest.
    #[inline(always)]
    pub fn cull(&self, leaf: &Leaf, limit: f32) -> Candidates {
        // A function for each class keeps the short tests free of the long ones' stack frames.
        macro_rules! rate {
            ($test:ident, $axes:literal) => {
                dispatch!(self.level, simd => {
                    let intervals = Test::<_, $axes>::new(simd, &self.rounded_box, leaf, limit).$test();
                    Candidates::new(intervals, leaf, limit)
                })
            };
        }
        match self.class {
            Class::MovingCapsule => rate!(capsule, 1),
            Class::MovingBox => rate!(cuboid, 3),
            Class::RestingPoint => rate!(separation, 0),
            Class::RestingBox => rate!(separation, 3),
        }
    }
}
