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
    /// No proxy has the id.
    #[error("id {id} is not in the tree")]
    #[non_exhaustive]
    UnknownId {
        /// The id.
        id: u32,
    },
    /// A pose is not finite, or its rotation is no unit quaternion.
    #[error(
        "id {id} is at {translation:?} with rotation {rotation:?}, but needs a finite position and a unit quaternion"
    )]
    #[non_exhaustive]
    InvalidPose {
        /// The proxy that it was meant for.
        id: u32,
        /// The position that was given.
        translation: [f32; 3],
        /// The quaternion that was given, as x, y, z and w.
        rotation: [f32; 4],
    },
    /// A time is not finite.
    #[error("the time of id {id} is {time:?}, but must be finite")]
    #[non_exhaustive]
    InvalidTime {
        /// The proxy that it was meant for.
        id: u32,
        /// What was given.
        time: f64,
    },
    /// A sample is older than the one before it.
    #[error("the time of id {id} runs backwards, from {latest:?} to {time:?}")]
    #[non_exhaustive]
    TimeRunsBackwards {
        /// The proxy that it was meant for.
        id: u32,
        /// What was given.
        time: f64,
        /// The time of the proxy's latest sample.
        latest: f64,
    },
    /// A temporal tree's window is negative or not finite.
    #[error("the window is {window:?}, but must be finite and not negative")]
    #[non_exhaustive]
    InvalidWindow {
        /// What was given.
        window: f64,
    },
}

/// Whether the bounds are finite and hold a point.
#[inline]
fn is_valid(bounds: &Aabb) -> bool {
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
