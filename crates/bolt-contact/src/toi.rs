//! Continuous collision detection (CCD): the time of impact of two convex shapes that move and turn.
//!
//! This is conservative advancement (Mirtich, "Impulse-based Dynamic Simulation of Rigid Body
//! Systems", 1996) with a second-order bound. Along a fixed axis the gap can dip below its own chord
//! only as fast as a turning point accelerates, so one look ahead proves a whole step safe.

use bolt_core::internal::results::{Children, Distance};
use bolt_core::internal::{DVec, Frame, Pair, PosedRef, Witness, larger, smaller};
use bolt_core::{ChildId, Point, Pose, Vector};

use crate::dispatch::{distance, signed_distance};

/// A shape that spins a hair above another needs a few thousand. Past this, it counts as touching.
const MAX_STEPS: usize = 20_000;

/// A motion from one pose to another, in a straight line and at a steady rate of turn.
///
/// The turn is about the shape's origin and takes the shorter way, so it is at most half a
/// revolution. Split a faster spin into several sweeps.
///
/// ```
/// use bolt::prelude::*;
///
/// let sweep = Sweep::new(&Pose::identity(), &Pose::translation(4.0, 0.0, 0.0));
/// assert_eq!(sweep.pose_at(0.25), Pose::translation(1.0, 0.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sweep {
    start: Pose,
    shift: DVec,
    axis: DVec,
    angle: f64,
}

/// The first contact of two shapes that both move and turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepHit {
    /// How much of both sweeps is done by then, from 0 to 1.
    pub fraction: f32,
    /// A point of B that A then touches.
    pub point: Point,
    /// The unit normal from B toward A, unless they started in contact.
    pub normal: Option<Vector>,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
}

impl Sweep {
    /// The motion from `start` to `end`.
    pub fn new(start: &Pose, end: &Pose) -> Self {
        let turn = end.rotation.quaternion().cast::<f64>()
            * start.rotation.quaternion().cast::<f64>().conjugate();
        let along = DVec::new(turn.i, turn.j, turn.k) * 1f64.copysign(turn.w);
        Self {
            start: *start,
            shift: DVec::from(end.translation.vector) - start.translation.vector.into(),
            axis: along.try_normalize().unwrap_or(DVec::X),
            angle: 2.0 * libm::atan2(along.length(), turn.w.abs()),
        }
    }

    /// No motion at all.
    pub fn stationary(pose: &Pose) -> Self {
        Self { start: *pose, shift: DVec::ZERO, axis: DVec::X, angle: 0.0 }
    }

    /// The pose once `fraction` of the motion is done.
    pub fn pose_at(&self, fraction: f32) -> Pose {
        carry(self, &Frame::new(&self.start), fraction as f64).to_pose()
    }

    /// Where a frame that rides on the moving shape is at `to`, given where it is at `from`.
    #[inline(always)]
    fn carry(&self, frame: &Frame, [from, to]: [f64; 2]) -> Frame {
        let shift = self.shift * (to - from);
        if self.angle * (to - from) == 0.0 {
            return Frame { origin: frame.origin + shift, ..*frame };
        }
        let (sine, cosine) = libm::sincos(self.angle * (to - from));
        let turn = |v: DVec| {
            v * cosine + self.axis.cross(v) * sine + self.axis * (self.axis.dot(v) * (1.0 - cosine))
        };
        let ([x, y, z], pivot) = (frame.axes, self.pivot(from));
        Frame {
            axes: [turn(x), turn(y), turn(z)],
            origin: pivot + turn(frame.origin - pivot) + shift,
        }
    }

    #[inline(always)]
    fn pivot(&self, fraction: f64) -> DVec {
        DVec::from(self.start.translation.vector) + self.shift * fraction
    }

    /// The center and the radius of a ball that holds a part however it turns, and moves as the
    /// pivot does. The part is placed at `fraction`.
    fn enclosing_ball(&self, part: PosedRef, fraction: f64) -> (DVec, f64) {
        let lever = self.lever(part, fraction);
        (part.frame.origin - lever, lever.length() + part.proxy.bounding_radius() as f64)
    }

    /// From the axis to a part that is placed at `fraction`, or zero if nothing turns.
    fn lever(&self, part: PosedRef, fraction: f64) -> DVec {
        let offset = part.frame.origin - self.pivot(fraction);
        if self.angle == 0.0 { DVec::ZERO } else { offset - self.axis * offset.dot(self.axis) }
    }

    /// The greatest acceleration of any point of a core that is placed at `fraction`.
    fn acceleration(&self, part: PosedRef, fraction: f64) -> f64 {
        let radius = self.lever(part, fraction).length() + part.proxy.core_bounding_radius as f64;
        self.angle * self.angle * radius
    }
}

/// Where a frame that rides on a sweep is at `fraction`, given where it starts.
pub fn carry(sweep: &Sweep, frame: &Frame, fraction: f64) -> Frame {
    sweep.carry(frame, [0.0, fraction])
}

/// Where a sweep starts, how far its origin moves, and by what angle it turns. `None` if it is not finite.
pub fn sweep_parts(sweep: &Sweep) -> Option<(&Pose, DVec, f64)> {
    let is_finite =
        Frame::new(&sweep.start).is_finite() && (sweep.shift.sum() + sweep.angle).is_finite();
    is_finite.then_some((&sweep.start, sweep.shift, sweep.angle))
}

/// The hit at a fraction and a contact that [`first_contact`] found.
pub fn sweep_hit((fraction, witness): (f64, Witness), [child_a, child_b]: Children) -> SweepHit {
    let normal = (fraction > 0.0).then(|| witness.normal.to_vector());
    SweepHit {
        fraction: fraction as f32,
        point: witness.point_b.to_point(),
        normal,
        child_a,
        child_b,
    }
}

/// The first contact between two fractions, for a pair that is placed at the first of them.
pub fn first_contact(
    start: &Pair,
    [sweep_a, sweep_b]: [&Sweep; 2],
    [from, limit]: [f64; 2],
) -> Option<(f64, Witness)> {
    let with_pair_at = |fraction: f64, ask: &mut dyn FnMut(&Pair)| {
        let frames = [
            sweep_a.carry(start.a.frame, [from, fraction]),
            sweep_b.carry(start.b.frame, [from, fraction]),
        ];
        let (a, b) = (start.a.proxy.in_frame(&frames[0]), start.b.proxy.in_frame(&frames[1]));
        ask(&Pair { a, b, offset: a.frame.origin - b.frame.origin, ..*start });
    };
    let contact = start.thresholds.contact;
    let [mut fraction, last] = while_near(start, [sweep_a, sweep_b], from)?;
    let accelerations = [sweep_a.acceleration(start.a, from), sweep_b.acceleration(start.b, from)];
    let (mut stride, mut hint) = (1.0, None);
    for step in 1.. {
        if fraction > limit {
            break;
        }
        // Find the closest direction now, and the separation along it.
        let (mut nearest, mut now, mut ahead) = (None, 0.0, 0.0);
        with_pair_at(fraction, &mut |pair| {
            nearest = signed_distance(pair, f64::INFINITY, hint);
            now = nearest.map_or(0.0, |witness| pair.separation_along(witness.normal));
        });
        let witness = nearest?;
        if now <= contact && fraction == from {
            // B's deepest point can lie beyond A.
            let Distance::Touching(point_b) = distance(start, 0.0) else {
                return Some((from, witness));
            };
            return Some((from, Witness { point_b, ..witness }));
        } else if now <= contact || step == MAX_STEPS {
            return Some((fraction, witness));
        }
        if fraction >= smaller(limit, last) {
            break;
        }
        // The steps ignore the limit, which depends on the order in which a tree lists parts.
        stride = smaller(stride, last - fraction);
        // Look one stride ahead along that direction, and bound the dip between.
        with_pair_at(fraction + stride, &mut |pair| ahead = pair.separation_along(witness.normal));
        let bend = accelerations[0] * sweep_a.axis.cross(witness.normal).length()
            + accelerations[1] * sweep_b.axis.cross(witness.normal).length();
        // Aiming inside the tolerance ends the approach, which would otherwise only slow down.
        let safe = safe_step(now - 0.5 * contact, (ahead - now) / stride, bend, stride);
        debug_assert!(safe.is_nan() || (0.0..=stride).contains(&safe));
        fraction = if safe >= last - fraction { last } else { fraction + safe };
        // The look ahead has then shown the rest to be clear.
        if fraction == last && ahead > contact {
            break;
        }
        (stride, hint) = (2.0 * safe, Some(witness.normal));
    }
    None
}

/// The fractions, from `from` on, between which the balls that enclose the parts are in contact.
fn while_near(start: &Pair, [sweep_a, sweep_b]: [&Sweep; 2], from: f64) -> Option<[f64; 2]> {
    let (a, b) = (sweep_a.enclosing_ball(start.a, from), sweep_b.enclosing_ball(start.b, from));
    let (offset, shift) = (a.0 - b.0, sweep_a.shift - sweep_b.shift);
    // Twice the contact distance also covers the rounding of the radii.
    let radius = a.1 + b.1 + 2.0 * start.thresholds.contact;
    let square = shift.length_squared() + f64::MIN_POSITIVE;
    let middle = -offset.dot(shift) / square;
    let half = ((radius * radius - (offset + shift * middle).length_squared()) / square).sqrt();
    let (first, last) = (larger(from + middle - half, from), smaller(1.0, from + middle + half));
    (first <= last).then_some([first, last])
}

/// How much of `stride` passes before `separation + slope t - bend t (stride - t) / 2` reaches zero.
fn safe_step(separation: f64, slope: f64, bend: f64, stride: f64) -> f64 {
    let descent = 0.5 * bend * stride - slope;
    let discriminant = descent * descent - 2.0 * bend * separation;
    if descent <= 0.0 || discriminant < 0.0 {
        return stride;
    }
    smaller(larger(2.0 * separation / (descent + discriminant.sqrt()), 0.0), stride)
}
