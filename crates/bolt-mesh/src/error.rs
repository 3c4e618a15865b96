//! Why a shape of many parts could not be built.

use bolt_bvh::TreeError;
use bolt_core::ShapeError;

/// Why a composite or a mesh could not be built or changed. A refused change leaves it as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A size, a scale or a vertex is invalid.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The tree refused a part's bounds.
    #[error(transparent)]
    Tree(#[from] TreeError),
    /// One child is invalid, or cannot take the scale.
    #[error("child {index}: {cause}")]
    #[non_exhaustive]
    InvalidChild {
        /// Its place in the caller's list.
        index: usize,
        /// What is wrong with it.
        cause: ShapeError,
    },
    /// A child's pose is not finite.
    #[error(
        "child {index} has position {position:?} and rotation {rotation:?}, but must have a finite pose"
    )]
    #[non_exhaustive]
    InvalidPose {
        /// Its place in the caller's list.
        index: usize,
        /// The translation that was given.
        position: [f32; 3],
        /// The quaternion that was given, with its real part last.
        rotation: [f32; 4],
    },
    /// An uneven scale does not line up with a child's axes.
    #[error("a scale of {scale:?} would shear child {index}, which is turned against its axes")]
    #[non_exhaustive]
    ShearedChild {
        /// Its place in the caller's list.
        index: usize,
        /// What was given.
        scale: [f32; 3],
    },
}
