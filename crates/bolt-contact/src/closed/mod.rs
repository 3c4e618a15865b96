//! Closed forms: the nearest points of spheres, capsules and boxes, and rays against round shapes.

mod nearest;
mod ray;

use bolt_core::internal::results::Impact;
pub(crate) use nearest::nearest;
pub(crate) use ray::clip;

/// What a closed form can tell about a cast.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Clip {
    /// It passes further away than the tolerance.
    Miss,
    /// It starts clear, and touches.
    Hit(Impact),
    /// It starts in contact or grazes, or the pair has no closed form.
    Undecided,
}
