//! The world, against testing every collider in turn.

mod edits;
mod pairs;
mod queries;
mod scenes;
