//! Why a triangle cannot be part of a mesh.

/// A triangle that a mesh leaves out.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("triangle {triangle} {flaw}")]
#[non_exhaustive]
pub struct SkippedTriangle {
    /// Its place in the caller's list.
    pub triangle: usize,
    /// What is wrong with it.
    pub flaw: TriangleFlaw,
}

/// What is wrong with a triangle.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum TriangleFlaw {
    /// Its corners lie on one line.
    #[error("has no area: its corners are {corners:?}")]
    #[non_exhaustive]
    NoArea {
        /// Their positions.
        corners: [[f32; 3]; 3],
    },
    /// It names a vertex that does not exist.
    #[error("uses vertex {index}, but there are {vertex_count} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The vertex that it names.
        index: u32,
        /// How many vertices there are.
        vertex_count: usize,
    },
    /// A corner has a coordinate that is too large or not a number.
    #[error("uses vertex {index}, which is {value:?} but must be finite and within ±1e12")]
    #[non_exhaustive]
    InvalidVertex {
        /// The vertex's place in the caller's list.
        index: u32,
        /// What was given.
        value: [f32; 3],
    },
}
