//! Every tree against brute force.

mod allocation;
mod brute;
mod dynamic;
mod pairs;
mod queries;
mod scenes;
mod static_tree;
mod temporal;
