//! The first contact of two shapes that move and turn.

use bolt_contact::{Sweep, SweepHit};

use super::Options;
use crate::narrow_phase;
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
    narrow_phase::time_of_impact([sweep_a, sweep_b], [a.into(), b.into()], options.tolerance())
}
