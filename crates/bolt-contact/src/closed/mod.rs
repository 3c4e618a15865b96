//! Closed forms: the nearest points of spheres, capsules and boxes, and rays against round shapes.

mod nearest;
mod ray;

use bolt_core::internal::results::Impact;
pub(crate) use nearest::nearest;
pub(crate) use ray::clip;

/// What a closed form can tell about a cast.
#[derive(Clone, Copy, Debug)]
pub enum Clip {
    /// It passes further away than the tolerance.
    Miss,
    /// It touches here first.
    Hit(Impact),
    /// It is too close to call, or the pair has no closed form.
    Undecided,
}

impl Clip {
    /// The impact, which `general` finds if the closed form could not tell.
    #[inline(always)]
    pub fn or_else(self, general: impl FnOnce() -> Option<Impact>) -> Option<Impact> {
        match self {
            Self::Miss => None,
            Self::Hit(impact) => Some(impact),
            Self::Undecided => general(),
        }
    }
}
