//! Shapes, trees and query results as colored [`Lines`], for any renderer.

mod color;
mod lines;
mod outline;
mod results;
mod shapes;

pub use color::Color;
pub use lines::{Line, Lines};
