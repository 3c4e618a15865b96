//! A ray against a sphere, a capsule, a triangle or a box, after Ericson, "Real-Time Collision Detection"
//! (2005), 5.3.
//!
//! A ray that misses a slightly larger shape is a miss. One that meets only the larger is a graze,
//! and is left to the general cast. So is one that starts in contact, or that is not finite.

use bolt_core::internal::quad::{last, next};
use bolt_core::internal::{DVec, Frame, Shortcut, larger, smaller, within};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

/// Stands in for a speed of zero, so that no quotient is NaN. It is lost in any speed of `f32`.
const MIN_SPEED: f64 = 1e-250;

/// Keeps a ray that lies in a face within that slab. It is lost in any length of `f32`.
const MIN_GAP: f64 = 1e-200;

/// A chord that is a smaller share than this of the way to it has its normal spoiled by rounding.
const MIN_CHORD: f64 = 1e-8;

/// The points `origin + direction * t`, for `t` from 0 to `end`, from the origin of a shape.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub origin: DVec,
    /// Of any length.
    pub direction: DVec,
    pub end: f64,
    /// Nothing beyond this is of interest.
    pub limit: f64,
    /// The distance within which it touches.
    pub contact: f64,
}

/// Where a line that starts clear of a shape enters it.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub at: f64,
    /// The outward unit normal.
    pub normal: DVec,
}

impl Entry {
    #[inline(always)]
    pub fn turned_out_of(self, frame: &Frame) -> Self {
        Self { normal: frame.rotate(self.normal), ..self }
    }
}

impl Line {
    #[inline(always)]
    pub fn turned_into(&self, frame: &Frame) -> Self {
        let (origin, direction) =
            (frame.inverse_rotate(self.origin), frame.inverse_rotate(self.direction));
        Self { origin, direction, ..*self }
    }

    #[inline(always)]
    pub fn clip_sphere(&self, radius: f64) -> Shortcut<Entry> {
        let (square, outer) = (self.direction.length_squared(), self.outer_square(radius));
        // Whether a ray hits is a coin toss, so that test waits for no division.
        if self.origin.cross(self.direction).length_squared() > outer * square {
            return Shortcut::Miss;
        }
        match self.enter_ball(self.origin, radius, self.origin.length_squared() > outer) {
            Some(entry) => Shortcut::Hit(entry),
            None => self.pass_segment(DVec::ZERO, 0.0, outer),
        }
    }

    /// For a capsule along a unit axis.
    #[inline(always)]
    pub fn clip_capsule(&self, axis: DVec, half_height: f64, radius: f64) -> Shortcut<Entry> {
        // As seen along the line, the axis runs along `across` and the line is at `moment`.
        let (moment, across) = (self.direction.cross(self.origin), self.direction.cross(axis));
        let (slant, along) = (across.length_squared(), moment.dot(across));
        let (beyond, outer) =
            (larger(along.abs() - half_height * slant, 0.0), self.outer_square(radius));
        let room = outer * self.direction.length_squared();
        if (moment.length_squared() - room) * slant > along * along - beyond * beyond {
            return Shortcut::Miss;
        }
        // It enters by the ball that is level with where it enters the endless cylinder.
        let (height, climb) = (self.origin.dot(axis), self.direction.dot(axis));
        // Nearly along the axis, the height would magnify the rounding of `across`.
        let beside = self.origin - axis * height;
        let (slant, aside) = (slant + MIN_SPEED, beside.dot(across));
        let middle = -self.origin.cross(axis).dot(across);
        let enters = (middle - (radius * radius * slant - aside * aside).sqrt()) * (1.0 / slant);
        let center = axis * within(height + climb * enters, half_height);
        let is_clear = (self.origin - axis * within(height, half_height)).length_squared() > outer;
        match self.enter_ball(self.origin - center, radius, is_clear) {
            Some(entry) => Shortcut::Hit(entry),
            None => self.pass_segment(axis, half_height, outer),
        }
    }

    /// Whether the ray starts beyond a segment or ends short of it, by more than the root of `outer`.
    #[inline(always)]
    fn pass_segment(&self, axis: DVec, half_height: f64, outer: f64) -> Shortcut<Entry> {
        let across = self.direction.cross(axis);
        let nearest = self.direction.cross(self.origin).dot(across) / across.length_squared();
        let passes = (axis * within(nearest, half_height) - self.origin).dot(self.direction);
        let passes = smaller(larger(passes / self.direction.length_squared(), 0.0), self.limit);
        let point = self.point_at(passes);
        let is_clear =
            (point - axis * within(point.dot(axis), half_height)).length_squared() > outer;
        if is_clear { Shortcut::Miss } else { Shortcut::Undecided }
    }

    #[inline(always)]
    fn outer_square(&self, radius: f64) -> f64 {
        (radius + self.contact) * (radius + self.contact)
    }

    /// `origin` is from the ball's center.
    #[inline(always)]
    fn enter_ball(&self, origin: DVec, radius: f64, is_clear: bool) -> Option<Entry> {
        // Going by the nearest point, and not the discriminant, stays exact from far away.
        let per_square = 1.0 / self.direction.length_squared();
        let middle = -origin.dot(self.direction) * per_square;
        let nearest = origin + self.direction * middle;
        let half = ((radius * radius - nearest.length_squared()) * per_square).sqrt();
        let at = middle - half;
        (is_clear & (half > MIN_CHORD * middle) & (at > 0.0) & (at <= self.end))
            .then(|| Entry { at, normal: (nearest - self.direction * half) * (1.0 / radius) })
    }

    /// By the signed volumes of Möller and Trumbore, "Fast, Minimum Storage Ray/Triangle
    /// Intersection" (1997). `size` is at least the length of each edge.
    #[inline(always)]
    pub fn clip_triangle(&self, [a, b, c]: [DVec; 3], size: f64) -> Shortcut<Entry> {
        let (u, v, start) = (b - a, c - a, self.origin - a);
        let (across, moment) = (u.cross(v), start.cross(self.direction));
        let (rate, height) = (across.dot(self.direction), across.dot(start));
        let (second, third) = (-v.dot(moment), u.dot(moment));
        let first = rate - second - third;
        let (least, most) =
            (smaller(smaller(first, second), third), larger(larger(first, second), third));
        let doubt = self.contact * size * self.direction.abs().sum();
        // It passes an edge on the outside, or keeps to one side of the plane.
        let (end, clear) = (height + rate * self.limit, self.contact * across.abs().sum());
        if (smaller(-least, most) > doubt)
            | (larger(smaller(height, end), -larger(height, end)) > clear)
        {
            return Shortcut::Miss;
        }
        let at = -height / rate;
        if (smaller(-least, most) <= 0.0) & (height.abs() > clear) & (at > 0.0) & (at <= self.end) {
            Shortcut::Hit(Entry { at, normal: across * (1.0 / across.length()).copysign(height) })
        } else {
            Shortcut::Undecided
        }
    }

    #[inline(always)]
    pub fn point_at(&self, at: f64) -> DVec {
        self.origin + self.direction * at
    }
}

/// A line in a box's frame, with X, Y, Z and X again in four lanes.
pub(super) struct Slabs<S: Simd> {
    /// Mirrored, so that the line runs up each axis.
    start: f64x4<S>,
    per_speed: f64x4<S>,
    signs: f64x4<S>,
}

impl<S: Simd> Slabs<S> {
    #[inline(always)]
    pub fn new(origin: f64x4<S>, direction: f64x4<S>) -> Self {
        let signs = f64x4::splat(origin.simd, 1.0).copysign(direction);
        Self { start: origin * signs, per_speed: (direction.abs() + MIN_SPEED).recip(), signs }
    }

    /// When it enters each slab of a box, unless it misses the box from 0 to `limit`.
    #[inline(always)]
    pub fn entries(&self, half: f64x4<S>, limit: f64) -> Option<f64x4<S>> {
        let (enter, exit) = ((-half - self.start) * self.per_speed, self.exits(half));
        let is_late = enter.simd_gt(next(exit)) | enter.simd_gt(last(exit)) | enter.simd_gt(limit);
        (!(is_late | exit.simd_lt(0.0)).any_true()).then_some(enter)
    }

    /// Where it enters the box, and the outward normal in lanes.
    #[inline(always)]
    pub fn clip(
        &self,
        half: f64x4<S>,
        contact: f64,
        [limit, end]: [f64; 2],
    ) -> Shortcut<(f64, f64x4<S>)> {
        const INWARD: [[f64; 4]; 4] =
            [[-1.0, 0.0, 0.0, -1.0], [0.0, -1.0, 0.0, 0.0], [0.0, 0.0, -1.0, 0.0], [0.0; 4]];
        let Some(outer) = self.entries(half + contact, limit) else { return Shortcut::Miss };
        let enter = (-half - self.start) * self.per_speed;
        let at = enter.max(next(enter)).max(last(enter));
        let is_within = at.simd_le(self.exits(half)) & at.simd_le(end);
        if !(is_within.all_true() & outer.simd_gt(0.0).any_true()) {
            return Shortcut::Undecided;
        }
        let axis = enter.simd_eq(at).to_bitmask().trailing_zeros() as usize % 4;
        Shortcut::Hit((at[0], f64x4::load_array_ref(at.simd, &INWARD[axis]) * self.signs))
    }

    #[inline(always)]
    fn exits(&self, half: f64x4<S>) -> f64x4<S> {
        (half - self.start + MIN_GAP) * self.per_speed
    }
}

/// X, Y and Z, then X again.
#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, DVec { x, y, z }: DVec) -> f64x4<S> {
    f64x4::load_array(simd, [x, y, z, x])
}

/// The first three lanes.
#[inline(always)]
pub(super) fn narrow<S: Simd>(lanes: f64x4<S>) -> DVec {
    DVec::new(lanes[0], lanes[1], lanes[2])
}
