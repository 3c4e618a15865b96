//! The first contact of two shapes that move and turn.

use bolt_contact::internal::{first_contact, sweep_hit, sweep_parts};
use bolt_contact::{Sweep, SweepHit};
use bolt_core::internal::results::Motion;
use bolt_core::internal::smaller;

use super::Options;
use crate::midphase::{Order, PosedShape, Traversal, pair_of};
use crate::narrow_phase::Best;
use crate::shapes::ShapeRef;

/// The first contact of two shapes that each move and turn between two poses. However thin and fast
/// they are, they never pass through each other.
///
/// ```
/// use bolt::prelude::*;
///
/// let (blade, ball) = (Cuboid::new(Vector::new(4.0, 0.01, 0.1))?, Sphere::new(0.1)?);
/// let swing = Sweep::new(&Pose::identity(), &Pose::rotation(Vector::z() * 3.0));
/// let still = Sweep::stationary(&Pose::translation(0.0, 1.5, 0.0));
/// let hit = query::time_of_impact(&swing, &blade, &still, &ball, &Options::default()).unwrap();
/// assert!((hit.fraction * 3.0 - 1.5).abs() < 0.01);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
#[doc(alias("continuous collision detection", "CCD", "TOI"))]
pub fn time_of_impact<'a, 'b>(
    sweep_a: &Sweep,
    a: impl Into<ShapeRef<'a>>,
    sweep_b: &Sweep,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> Option<SweepHit> {
    first_hit([sweep_a, sweep_b], a.into(), b.into(), options.tolerance())
}

fn first_hit(sweeps: [&Sweep; 2], a: ShapeRef, b: ShapeRef, tolerance: f32) -> Option<SweepHit> {
    let ((pose_a, shift_a, angle_a), (pose_b, shift_b, angle_b)) =
        (sweep_parts(sweeps[0])?, sweep_parts(sweeps[1])?);
    let (a, b) = (PosedShape::new(pose_a, a), PosedShape::new(pose_b, b));
    let motion = Motion::new(shift_a - shift_b)?;

    // Parts are found as if nothing turned, from as far away as turning can carry a point of contact.
    let apart = (a.frame.origin - b.frame.origin).length() + motion.length;
    // Against a half-space that distance sways the answer's bits, so it must not depend on a tree's past.
    let bounding_radius_of = if a.is_bounded() && b.is_bounded() {
        PosedShape::bounding_radius
    } else {
        PosedShape::tight_bounding_radius
    };
    let swing = |body, other, angle: f64| {
        let own =
            if PosedShape::is_bounded(body) { bounding_radius_of(body) } else { f64::INFINITY };
        let met = if PosedShape::is_bounded(other) || !PosedShape::is_bounded(body) {
            apart + bounding_radius_of(other)
        } else {
            f64::INFINITY
        };
        smaller(own, met) * smaller(angle, 2.0)
    };
    let query_margin = tolerance + (swing(&a, &b, angle_a) + swing(&b, &a, angle_b)) as f32;

    let (mut best, mut latest) = (Best::new(), 1.0);
    let traversal =
        Traversal { order: Order::Along(motion), tolerance: query_margin, limit: motion.length };
    traversal.run(&a, &b, &mut |a, b, limit| {
        if let Some(found) = first_contact(&pair_of(a, b, tolerance), sweeps, latest) {
            latest = best.offer(found.0, found, [a.id, b.id]);
            *limit = latest * motion.length;
        }
        false
    });
    best.best.map(|(found, children)| sweep_hit(found, children))
}
