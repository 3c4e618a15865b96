//! The slack that keeps every test conservative.

/// Bounds the relative error of the few roundings in a test, a rotation matrix's own included.
pub(crate) const ROUNDING: f32 = 16.0 * f32::EPSILON;
