//! The world, against testing every collider in turn.

mod cast_options;
mod contacts;
mod edits;
mod history;
mod impulses;
mod pairs;
mod places;
mod planning;
mod queries;
mod scenes;
mod seams;
mod sensors;
