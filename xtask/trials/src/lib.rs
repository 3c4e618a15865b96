//! Seeded inputs for Bolt's tests and benchmarks, and independent checks of its answers.

pub mod awkward;
pub mod certify;
pub mod random;
pub mod solid;
