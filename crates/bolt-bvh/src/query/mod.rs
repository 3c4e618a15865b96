//! Queries. A *measure* rates eight boxes at once, a *descent* applies it to one tree or to two,
//! and a *walk* decides the order.

mod best;
mod cast;
mod dual;
mod measure;
mod pair;
mod payload;
mod probe;
mod single;
mod walk;

pub use best::{Closest, Nearest};
pub use cast::cast_in_order;
pub use pair::TreePair;
pub use payload::closest_among;
pub use probe::Probe;
