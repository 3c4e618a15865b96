//! Models, and the hulls, masses and files that are cooked from them.

mod batch;
mod decomposition;
mod files;
mod mass;
mod model;
mod models;
mod page;
mod probe;
mod single_hull;
