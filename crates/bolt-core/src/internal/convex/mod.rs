//! Convex shapes as the narrow phase sees them: support functions, and their Minkowski difference.
//!
//! A [`Support`] gives its [`ConvexProxy`], and the proxy of a user's shape calls that `Support`
//! back. So these files are one idea, and depend on each other.

mod key;
mod minkowski;
mod pair;
mod posed;
mod proxy;
mod ray;
pub mod results;
mod support;
mod thresholds;
mod unit_shape;

pub use key::ProxyKey;
pub use minkowski::{MinkowskiDifference, SupportPoint};
pub use pair::{Pair, PairStorage, Witness, with_pair};
pub use posed::{Posed, PosedRef};
pub use proxy::{ConvexProxy, Core};
pub use ray::with_ray_pair;
pub use support::Support;
pub use thresholds::*;
