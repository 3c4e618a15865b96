//! Queries. A `BoxTest` tests eight boxes at once, a `Traversal` applies it to the nodes of one
//! tree or of two, and `traverse` decides their order.

mod best;
mod box_tests;
mod cast;
mod pair;
mod payload;
mod probe;
mod single;
mod tandem;
mod traverse;

pub use best::{Closest, Nearest};
pub use cast::{traverse_front_to_back, traverse_until};
pub use pair::{TreePair, scaled_pair};
pub use probe::Probe;
pub use single::{closest_with_prefetch, lowest_first, nearest_scaled};
