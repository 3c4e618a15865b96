//! Picks the triangles of a leaf that a convex shape may touch, the nearest first.

use bolt_core::internal::dispatch;
use bolt_core::internal::{Core, DVec, Frame, PlacedRef};
use bolt_core::{Aabb, Vector};
use fearless_simd::{Level, prelude::*, u32x8};

use super::Fit;
use super::axes::{Outline, Span, Test};
use super::leaf::{Leaf, VACANT, WIDTH};

/// Bounds the error of a projection and the gap that rounding can open, as a share of the
/// coordinates that went into them.
pub(super) const ROUNDING: f32 = 24.0 * f32::EPSILON;

/// The low bits of a sorting key, which hold its lane.
const LANE_BITS: u32 = WIDTH as u32 - 1;

pub(super) struct Sieve {
    outline: Outline,
    class: Class,
    level: Level,
}

#[derive(Clone, Copy)]
enum Class {
    MovingCapsule,
    MovingBox,
    AtRest,
}

/// A bound for each lane, as a key that sorts, and a bit for each lane that is left.
pub(super) struct Candidates {
    keys: [u32; WIDTH],
    lanes: u8,
}

impl Candidates {
    /// The lanes whose span is not empty, and starts within `limit`.
    #[inline(always)]
    pub fn new<S: Simd>(Span { start, end }: Span<S>, leaf: &Leaf, limit: f32) -> Self {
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

impl Sieve {
    /// For a shape and `reach` around it, when the surface stands at `frame`. The heading is in
    /// that frame, and is zero at rest.
    #[inline(always)]
    pub fn new(shape: PlacedRef, frame: &Frame, reach: f32, heading: DVec, fit: &Fit) -> Self {
        let (mut center, mut radius) = (frame.localize(shape.frame.origin), shape.view.radius);
        let half_axis =
            |axis: usize, half: f32| frame.unrotate(shape.frame.axes[axis]) * half as f64;
        let (class, half_axes) = match shape.view.core {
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
        let extent = center.abs().sum() + (shape.view.reach() + reach) as f64;
        let [right, up] = heading.basis();
        let outline = Outline {
            center: center.to_f32(),
            half_axes: [half_axes[0].to_f32(), half_axes[1].to_f32(), half_axes[2].to_f32()],
            radius: radius + reach + ROUNDING * extent as f32,
            heading: heading.to_f32(),
            across: [right.to_f32(), up.to_f32()],
            scale: fit.scale.into(),
        };
        let class = if heading == DVec::ZERO { Class::AtRest } else { class };
        Self { outline, class, level: Level::new() }
    }

    /// Bounds of the shape and its reach, before it moves.
    #[inline(always)]
    pub fn bounds(&self) -> Aabb {
        let Outline { center, half_axes: [x, y, z], radius, .. } = self.outline;
        let half = Vector::from(x).abs() + Vector::from(y).abs() + Vector::from(z).abs();
        let (center, half) = (Vector::from(center), half.add_scalar(radius));
        Aabb::new((center - half).into(), (center + half).into())
    }

    /// The triangles that may be within `limit`: of travel, or of gap for a shape at rest.
    #[inline(always)]
    pub fn sift(&self, leaf: &Leaf, limit: f32) -> Candidates {
        // A function for each class keeps the short tests free of the long ones' stack frames.
        macro_rules! rate {
            ($test:ident, $axes:literal) => {
                dispatch!(self.level, simd => {
                    let span = Test::<_, $axes>::new(simd, &self.outline, leaf, limit).$test();
                    Candidates::new(span, leaf, limit)
                })
            };
        }
        match self.class {
            Class::MovingCapsule => rate!(capsule, 1),
            Class::MovingBox => rate!(cuboid, 3),
            Class::AtRest => rate!(gap, 3),
        }
    }
}
