//! Why a world refused a call.

use bolt_core::internal::Frame;
use bolt_core::{PartPath, Pose};
use bolt_mesh::MeshError;

use crate::Handle;

/// Why a world refused a call. The world is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A handle's collider has been removed.
    #[error("collider {handle} is not in the world")]
    #[non_exhaustive]
    StaleHandle {
        /// The handle.
        handle: Handle,
    },
    /// A pose is not finite, or its quaternion is zero.
    #[error(
        "a collider at {translation:?} with rotation {rotation:?} needs a finite position and a unit quaternion"
    )]
    #[non_exhaustive]
    InvalidPose {
        /// The position that was given.
        translation: [f32; 3],
        /// The quaternion that was given, as x, y, z and w.
        rotation: [f32; 4],
    },
    /// A time is not finite.
    #[error("the time is {time:?}, but must be finite")]
    #[non_exhaustive]
    InvalidTime {
        /// What was given.
        time: f64,
    },
    /// The length of a history is negative or not finite.
    #[error("the history's window is {window:?}, but must be finite and not negative")]
    #[non_exhaustive]
    InvalidWindow {
        /// What was given.
        window: f64,
    },
    /// A Roblox part makes no shape.
    #[error("part {path:?} makes no shape: {cause}")]
    #[non_exhaustive]
    InvalidPart {
        /// The part's path.
        path: PartPath,
        /// What is wrong with it.
        cause: MeshError,
    },
}

#[inline]
pub(crate) fn check_pose(pose: &Pose) -> Result<(), WorldError> {
    // Nearly every pose passes this cheaper test, which no bad one does.
    let is_plain = (0.5..2.0).contains(&pose.rotation.norm_squared())
        && pose.translation.vector.sum().is_finite();
    if is_plain { Ok(()) } else { check_unusual_pose(pose) }
}

#[cold]
fn check_unusual_pose(pose: &Pose) -> Result<(), WorldError> {
    if Frame::new(pose).is_finite() {
        return Ok(());
    }
    Err(WorldError::InvalidPose {
        translation: pose.translation.vector.into(),
        rotation: pose.rotation.coords.into(),
    })
}
