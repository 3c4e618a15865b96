//! Depenetration: one short move that frees a shape from many convex obstacles at once.

mod plane_solver;
mod search;

pub use plane_solver::{PlaneConstraint, solve_planes};
pub use search::{CLEARANCE, DepenetrationSearch, Neighbors, directions};
