//! Triangle meshes, height fields and half-spaces, against brute force and closed forms.

mod bad_input;
mod brute_force;
mod half_spaces;
mod inside;
mod memory;
mod rays;
mod scenes;
mod seams;
