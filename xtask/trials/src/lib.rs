//! Seeded inputs for Bolt's tests and benchmarks, and independent checks of its answers.

pub mod awkward;
pub mod certify;
#[cfg(feature = "digest")]
pub mod digest;
pub mod fields;
pub mod gallery;
#[cfg(any(test, doctest))]
mod manual;
pub mod overlaps;
pub mod random;
#[cfg(feature = "real")]
pub mod real;
pub mod saved;
pub mod solid;
