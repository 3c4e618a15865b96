//! Vectors, frames and SIMD lanes. Nothing here knows of shapes.

mod dvec;
mod float;
mod frame;
pub mod lanes;
pub mod quad;
pub mod simd;

pub use dvec::DVec;
pub use float::{SLOP, larger, round_up, smaller, within};
pub use frame::Frame;

pub use crate::__dispatch as dispatch;
