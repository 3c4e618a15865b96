//! SAT, the separating axis test: whether two polytopes overlap, and the least move that parts them.
//!
//! Two convex polytopes are apart exactly if their projections are apart on a face normal of either,
//! or on the cross product of an edge of each. Of those axes, the one with the least overlap gives the
//! penetration. See Gregorius, "The Separating Axis Test between Convex Polyhedra" (GDC 2013).

pub(crate) mod boxes;
mod obb_axes;
pub(crate) mod obb_overlap;
pub(crate) mod polytopes;

/// Edges nearer to parallel than this give no axis: the face normals come as close to the answer
/// as `f32` can show, and their cross product would be noise.
pub(crate) const MIN_SINE: f64 = 1e-7;
