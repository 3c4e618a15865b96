//! NumPy's arrays as Bolt's values, and back.

pub mod export;
mod input;
mod item;
mod mesh;
mod numbers;
mod pose;
mod source;

pub use input::{Input, list, one};
pub use item::{Float, Item};
pub use mesh::{each, finite_points, read_hulls, read_mesh};
pub use numbers::{Numbers, Tuple, indices};
