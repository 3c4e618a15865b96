//! Why a scene refused a call.

/// Why a scene refused a call. A bad configuration is an error, since a planner would take one
/// that touches nothing for free space.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// A pair names a shape that is not there, or one shape twice.
    #[error("pair {pair} is {indices:?}, but must be two different indices below {shapes}")]
    #[non_exhaustive]
    InvalidPair {
        /// Its place in the list.
        pair: usize,
        /// What was given.
        indices: [usize; 2],
        /// How many shapes there are.
        shapes: usize,
    },
    /// A configuration has too many or too few poses.
    #[error("a configuration has {poses} poses, but the scene has {shapes} shapes")]
    #[non_exhaustive]
    WrongPoseCount {
        /// How many were given.
        poses: usize,
        /// How many shapes there are.
        shapes: usize,
    },
    /// A pose is not finite, or its quaternion is zero.
    #[error(
        "shape {shape} at {translation:?} with rotation {rotation:?} needs a finite position and a unit quaternion"
    )]
    #[non_exhaustive]
    InvalidPose {
        /// The index of its shape.
        shape: usize,
        /// The position that was given.
        translation: [f32; 3],
        /// The quaternion that was given, as x, y, z and w.
        rotation: [f32; 4],
    },
}
