//! A resting contact: a manifold whose points follow the shapes with no search and no clipping.
//!
//! The contact's frame, whose Z axis is the normal, is fixed in one shape: the base. The other is
//! the rider. Each point is where two features cross when seen along the normal, so it moves by a
//! constant matrix times the displacement of the rider's material there: the identity for a corner of
//! the rider, zero for a corner of the base, and a projection where two edges cross.
//!
//! The points are the manifold for as long as three things hold.
//!
//! 1. No corner has crossed the other feature's outline, and no point has come within the prediction
//!    or left it. The leeway is the motion that this takes.
//! 2. No part of the rider is lower than the deepest point, so the depth is a way out.
//! 3. No other way out is shorter. The deepest point would persist through a further slide of
//!    `w`, so the Minkowski difference holds a disc of that radius about it, and with it the cone
//!    from that disc to an inner point. If that lies `h` below and `l` aside, the cone holds the
//!    ball of radius `d` under the disc's center whenever `w h ≥ d (h + 2 (l + w))`.

use bolt_core::Point;
use bolt_core::internal::lanes::Vectors;
use bolt_core::internal::{Core, DVec, Frame, dispatch};
use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f64x4};

use super::quaternion::{product, quotient, widened};
use crate::input::ConvexQuery;
use crate::manifold::{FeatureId, Manifold, ManifoldPoint};

/// A value for each point. Spare lanes repeat the first.
pub(super) type Row = [f32; 4];

/// How far the caller lets a pair move and turn before its points are found anew.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reuse {
    /// The distance by which one shape may move against the other.
    pub distance: f32,
    /// The angle by which it may turn, in radians.
    pub angle: f32,
}

/// A manifold as it was found, in the contact's frame.
#[derive(Clone, Debug)]
pub(super) struct RestingContact {
    pub is_a_rider: bool,
    pub len: u8,
    /// The contact's axes in the base's frame, and as they were in the rider's.
    pub in_base: [f32; 4],
    pub in_rider: [f64; 4],
    /// From the base's origin to the rider's.
    pub offset: DVec,
    /// From the rider's origin to the points of its core, and their separations from the base's.
    pub arms: [Row; 3],
    pub separations: Row,
    pub ids: [FeatureId; 4],
    pub max_separation: f32,
    pub accuracy: f32,
    /// Of both cores. A kept point trails a rolling shape, and a solver's push there would drive it on.
    pub rolling_radius: f32,
    pub tracking: Tracking,
}

/// How the points move, and for how long that is proved. By default, for no motion at all.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracking {
    pub leeway: f32,
    /// The motion that no corner can cross an outline in: at least the leeway.
    pub room: f32,
    pub max_turn: f32,
    /// Each point's matrix less the identity, row by row: how it slips over the rider.
    pub slips: [Row; 4],
    /// The longest slip for a displacement of 1, squared: where edges cross at a shallow angle, the
    /// error of a slip is magnified just as the displacement was.
    pub max_slip: f32,
    /// How the rider's feature and the base's rise along X and Y.
    pub slopes: [[f32; 2]; 2],
    /// The separation of the cores along the normal, and the rider's extent toward the base.
    pub lowest: f32,
    pub extent: f64,
    /// The cone's `h`, and its `2 (l + w)`.
    pub cone: [f32; 2],
}

/// The rider's motion since the points were found, in the contact's frame.
struct Drift {
    shift: [f32; 3],
    /// The axis of its turn, times the tangent of half the angle.
    gibbs: [f32; 3],
}

impl RestingContact {
    /// Takes the ids that the caller was given, which may have been snapped to corners.
    pub fn take_ids(&mut self, manifold: &Manifold) {
        debug_assert_eq!(manifold.points().len(), usize::from(self.len));
        for (id, point) in self.ids.iter_mut().zip(manifold.points()) {
            *id = point.id;
        }
    }

    /// Overwrites `manifold` and returns true, unless the pair has moved too far.
    #[inline(always)]
    pub fn resume(&self, query: &ConvexQuery, reuse: Reuse, manifold: &mut Manifold) -> bool {
        dispatch!(simd => self.resume_with(simd, query, reuse, manifold))
    }

    #[inline(always)]
    fn resume_with<S: Simd>(
        &self,
        simd: S,
        query: &ConvexQuery,
        reuse: Reuse,
        manifold: &mut Manifold,
    ) -> bool {
        let (rider, side) = if self.is_a_rider { (0, 1.0) } else { (1, -1.0) };
        let (frame, offset, in_rider) = contact_frame(simd, query, rider, &self.in_base);
        let turn = quotient(in_rider, f64x4::load_array_ref(simd, &self.in_rider));
        let gibbs = turn / turn[3];
        let drift = Drift {
            shift: (offset - self.offset).to_f32(),
            gibbs: [gibbs[0] as f32, gibbs[1] as f32, gibbs[2] as f32],
        };
        // A pose that is not finite makes these NaN or infinite, which passes no test below.
        let (shift, turn) = (square(drift.shift).sqrt(), 2.0 * square(drift.gibbs).sqrt());
        let swing = turn * query.shapes[rider].core_bounding_radius;
        let (motion, tracking) = (shift + swing, &self.tracking);
        let is_reusable = (shift < reuse.distance)
            & (turn <= reuse.angle)
            & (turn * self.rolling_radius <= self.accuracy);
        let is_kept = (motion <= self.accuracy) | is_reusable;
        // A slip is taken along the rider as it stood, which errs by its length times the turn.
        let is_tracked = (motion < tracking.leeway)
            & (turn <= tracking.max_turn)
            & (turn * motion * tracking.max_slip <= self.accuracy);
        if !(is_kept | is_tracked) {
            return false;
        }

        let [x, y, z] = &self.arms;
        let arms = Vectors { x: row(simd, x), y: row(simd, y), z: row(simd, z) };
        let swung = drift.swing_of(arms);
        let moved = swung + splat(simd, drift.shift);
        let (mut arms, mut rise) = (arms + swung, moved.z);
        if !is_kept {
            let [[rider_x, rider_y], [base_x, base_y]] = tracking.slopes;
            let [xx, xy, yx, yy] = &tracking.slips;
            let x = row(simd, xx) * moved.x + row(simd, xy) * moved.y;
            let y = row(simd, yx) * moved.x + row(simd, yy) * moved.y;
            let slip = Vectors { x, y, z: x * rider_x + y * rider_y };
            arms = arms + slip;
            rise += slip.z - ((moved.x + x) * base_x + (moved.y + y) * base_y);
        }
        let separations = row(simd, &self.separations) + rise * side;
        if !separations.simd_le(self.max_separation).all_true() {
            return false;
        }
        if !is_kept {
            let (least, allowance) = (separations.reduce_min(), 2.0 * self.accuracy);
            let (height, spread) = (tracking.cone[0] - motion, tracking.cone[1]);
            let is_shortest = (-least <= allowance)
                | ((height > 0.0)
                    & ((tracking.room - motion) * height >= -least * (height + spread)));
            // Only the turn can have changed the rider's extent, and by no more than the swing.
            let growth = tracking.lowest + drift.shift[2] * side - least + allowance;
            let core = &query.shapes[rider].core;
            if !(is_shortest
                && (swing <= growth
                    || extent(core, in_rider.to_array(), side) - tracking.extent <= growth as f64))
            {
                return false;
            }
        }
        self.write(query, &frame, arms, separations, manifold);
        true
    }

    #[inline(always)]
    fn write<S: Simd>(
        &self,
        query: &ConvexQuery,
        frame: &Frame,
        arms: Vectors<f32x4<S>>,
        separations: f32x4<S>,
        manifold: &mut Manifold,
    ) {
        let (simd, [a, b]) = (separations.simd, query.shapes);
        let [x, y, z] = frame.axes;
        let (origin, over_b) = match self.is_a_rider {
            true => (query.poses[0], arms.z - separations),
            false => (query.poses[1], arms.z),
        };
        let origin = splat(simd, origin.translation.vector.data.0[0]);
        let level = splat(simd, x.to_f32()) * arms.x + splat(simd, y.to_f32()) * arms.y;
        let normal = splat(simd, z.to_f32());
        let on_a = level + normal * (over_b + separations - a.radius) + origin;
        let on_b = level + normal * (over_b + b.radius) + origin;
        let depths = f32x4::splat(simd, a.radius + b.radius) - separations;
        manifold.restart(z);
        for lane in 0..4 {
            manifold.points.push(ManifoldPoint {
                point_a: Point::new(on_a.x[lane], on_a.y[lane], on_a.z[lane]),
                point_b: Point::new(on_b.x[lane], on_b.y[lane], on_b.z[lane]),
                depth: depths[lane],
                id: self.ids[lane],
            });
        }
        manifold.points.truncate(self.len.into());
    }
}

impl Drift {
    /// How far the turn takes these points, by Rodrigues' formula.
    #[inline(always)]
    fn swing_of<S: Simd>(&self, arms: Vectors<f32x4<S>>) -> Vectors<f32x4<S>> {
        let (simd, weight) = (arms.x.simd, 2.0 / (1.0 + square(self.gibbs)));
        let gibbs = splat(simd, self.gibbs);
        let across = gibbs.cross(arms);
        (across + gibbs.cross(across)) * f32x4::splat(simd, weight)
    }
}

/// The contact's axes in the world, the rider's offset along them, and the axes in the rider's frame.
#[inline(always)]
pub(super) fn contact_frame<S: Simd>(
    simd: S,
    query: &ConvexQuery,
    rider: usize,
    in_base: &[f32; 4],
) -> (Frame, DVec, f64x4<S>) {
    let (rider, base) = (query.poses[rider], query.poses[1 - rider]);
    let in_world = product(widened(simd, &base.rotation.coords.data.0[0]), widened(simd, in_base));
    let frame = Frame::turned_by(in_world.to_array());
    let offset = DVec::from(rider.translation.vector) - base.translation.vector.into();
    let in_rider = quotient(widened(simd, &rider.rotation.coords.data.0[0]), in_world);
    (frame, frame.inverse_rotate(offset), in_rider)
}

/// How far the rider's core reaches from its origin toward the base. `side` is 1 if it is A.
#[inline(always)]
pub(super) fn extent(core: &Core, in_rider: [f64; 4], side: f32) -> f64 {
    #[inline(never)]
    fn by_support(core: &Core, down: DVec) -> f64 {
        dispatch!(simd => core.support(simd, down)).dot(down)
    }
    let normal = Frame::turned_by(in_rider).axes[2];
    match *core {
        Core::Cuboid { half_size } => normal.abs().dot(half_size.into()),
        _ => by_support(core, normal * -side as f64),
    }
}

#[inline(always)]
fn square([x, y, z]: [f32; 3]) -> f32 {
    x * x + y * y + z * z
}

#[inline(always)]
fn row<S: Simd>(simd: S, row: &Row) -> f32x4<S> {
    f32x4::load_array_ref(simd, row)
}

#[inline(always)]
fn splat<S: Simd>(simd: S, [x, y, z]: [f32; 3]) -> Vectors<f32x4<S>> {
    Vectors { x: f32x4::splat(simd, x), y: f32x4::splat(simd, y), z: f32x4::splat(simd, z) }
}
