//! Rays at spheres, capsules, triangles and boxes, straight from their poses.
//!
//! Such a ray costs less than a frame and a unit heading do. So it goes by fractions of its own
//! direction, and turns only what it must.

use bolt_core::internal::quad::{cross, last, next};
use bolt_core::internal::results::ray_hit;
use bolt_core::internal::{ConvexProxy, DVec, Frame, SLOP, Shortcut, larger};
use bolt_core::{Point, Pose, Ray, RayHit};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::line::{Entry, Line, Slabs, narrow, widen};
use crate::input::has_rotation;

/// From further than this many times a shape's size, the distance adds to the contact threshold.
const FURTHEST: f64 = 1e5;

/// A ray, and the shape that it is aimed at.
#[derive(Clone, Copy)]
pub(crate) struct RayQuery<'a> {
    pub ray: &'a Ray,
    pub pose: &'a Pose,
    pub shape: &'a ConvexProxy<'a>,
    pub tolerance: f32,
}

impl RayQuery<'_> {
    #[inline(always)]
    pub fn at_sphere(self) -> Shortcut<RayHit> {
        self.ask(
            #[inline(always)]
            |line| line.clip_sphere(self.shape.radius as f64),
        )
    }

    #[inline(always)]
    pub fn at_capsule(self, half_height: f32) -> Shortcut<RayHit> {
        let axis = Frame::new(self.pose).axes[0];
        self.ask(
            #[inline(always)]
            |line| line.clip_capsule(axis, half_height as f64, self.shape.radius as f64),
        )
    }

    /// For a triangle with no margin.
    #[inline(always)]
    pub fn at_triangle(self, &[a, b, c]: &[Point; 3]) -> Shortcut<RayHit> {
        let (frame, size) = (Frame::new(self.pose), 2.0 * self.shape.core_bounding_radius as f64);
        self.ask(
            #[inline(always)]
            |line| {
                let entry =
                    line.turned_into(&frame).clip_triangle([a.into(), b.into(), c.into()], size);
                entry.and_then(|entry| Shortcut::Hit(entry.turned_out_of(&frame)))
            },
        )
    }

    /// For a box with no margin.
    #[inline(always)]
    pub fn at_box<S: Simd>(self, simd: S, half_size: [f32; 3]) -> Shortcut<RayHit> {
        let turn = Turn::new(simd, self.pose);
        self.ask(
            #[inline(always)]
            |line| {
                let slabs = Slabs::new(
                    turn.inverse_rotate(widen(simd, line.origin)),
                    turn.inverse_rotate(widen(simd, line.direction)),
                );
                let half = widen(simd, half_size.into()) * turn.square;
                slabs.clip(half, line.contact * turn.square[0], [1.0; 2]).and_then(
                    #[inline(always)]
                    |(at, normal)| {
                        let normal = Turn { w: -turn.w, ..turn }.inverse_rotate(normal);
                        Shortcut::Hit(Entry { at, normal: narrow(normal * turn.square.recip()) })
                    },
                )
            },
        )
    }

    #[inline(always)]
    fn ask(self, clip: impl FnOnce(&Line) -> Shortcut<Entry>) -> Shortcut<RayHit> {
        let origin = DVec::from(self.ray.origin()) - self.pose.translation.vector.into();
        let size = self.shape.bounding_radius();
        if origin.abs().sum() >= FURTHEST * size as f64 {
            return Shortcut::Undecided;
        }
        // It is at least the true threshold, and waits for no offset. NaN counts as no tolerance.
        let contact = larger(self.tolerance, 1.25 * SLOP as f32 * size) as f64;
        let direction = self.ray.direction().into();
        match clip(&Line { origin, direction, end: 1.0, limit: 1.0, contact }) {
            Shortcut::Miss => Shortcut::Miss,
            // A pose that is not finite is a miss too, so only a hit needs the check.
            Shortcut::Hit(Entry { at, normal }) if has_rotation(self.pose) => {
                Shortcut::Hit(ray_hit(self.ray, at, Some(normal)))
            }
            _ => Shortcut::Undecided,
        }
    }
}

/// A quaternion of any length. It also scales what it turns by its square, which spares a division.
#[derive(Clone, Copy)]
struct Turn<S: Simd> {
    axis: f64x4<S>,
    w: f64x4<S>,
    square: f64x4<S>,
}

impl<S: Simd> Turn<S> {
    #[inline(always)]
    fn new(simd: S, pose: &Pose) -> Self {
        let [x, y, z, w] = pose.rotation.coords.data.0[0];
        let (axis, w) = (widen(simd, [x, y, z].into()), f64x4::splat(simd, w as f64));
        let squares = axis * axis;
        let sum = (squares + w * w) + (next(squares) + last(squares));
        Self { axis, w, square: f64x4::splat(simd, sum[0]) }
    }

    #[inline(always)]
    fn inverse_rotate(&self, v: f64x4<S>) -> f64x4<S> {
        let twice = cross(v, self.axis + self.axis);
        v * self.square + twice * self.w + cross(twice, self.axis)
    }
}
