//! Why a tree refused a call.

use bolt_core::Aabb;

/// Why a tree refused a call. The tree is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TreeError {
    /// Two proxies were given one id.
    #[error("id {id} is already in the tree")]
    #[non_exhaustive]
    RepeatedId {
        /// The id.
        id: u32,
    },
    /// Bounds are not finite, or are inside out.
    #[error("the bounds of id {id} are {min:?} to {max:?}, but must be finite and in order")]
    #[non_exhaustive]
    InvalidBounds {
        /// The proxy that they were meant for.
        id: u32,
        /// The lower corner that was given.
        min: [f32; 3],
        /// The upper corner that was given.
        max: [f32; 3],
    },
}

/// Whether the bounds are finite and hold a point.
#[inline]
pub(crate) fn is_valid(bounds: &Aabb) -> bool {
    let (min, max) = (bounds.min(), bounds.max());
    (0..3).fold(true, |valid, axis| {
        valid & (f32::MIN <= min[axis]) & (min[axis] <= max[axis]) & (max[axis] <= f32::MAX)
    })
}

#[inline]
pub(crate) fn check_bounds(id: u32, bounds: &Aabb) -> Result<(), TreeError> {
    if is_valid(bounds) {
        Ok(())
    } else {
        Err(TreeError::InvalidBounds { id, min: bounds.min().into(), max: bounds.max().into() })
    }
}
