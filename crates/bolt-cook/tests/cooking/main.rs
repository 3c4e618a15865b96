//! Models, and the hulls and masses that are cooked from them.

mod decomposition;
mod mass;
mod model;
mod models;
mod page;
mod probe;
mod single_hull;
