//! Models, and the hulls, masses and files that are cooked from them.

mod assets;
mod batch;
mod decomposition;
mod files;
mod mass;
mod model;
mod models;
mod page;
mod probe;
mod real;
mod repair;
mod robots;
mod single_hull;
mod tolerance;
