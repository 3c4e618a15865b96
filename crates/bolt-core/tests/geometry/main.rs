//! Hull building, thinning, tessellation and mass properties.

mod clouds;
mod mass;
mod polytope;
mod sampling;
