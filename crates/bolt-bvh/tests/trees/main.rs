//! Every tree against brute force.

mod brute;
mod pairs;
mod queries;
mod scenes;
mod static_tree;
