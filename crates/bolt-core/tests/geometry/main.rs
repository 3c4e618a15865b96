//! Hull building, thinning, tessellation and mass properties.

mod clouds;
mod polytope;
