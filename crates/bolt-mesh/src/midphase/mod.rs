//! The midphase: which convex parts of two shapes are near enough to need an exact test.

mod buried;
mod descent;
mod lowest;
mod nearby;
mod pair;
mod part;
mod pieces;
mod posed;
mod scene;
mod surface;
mod surface_pair;
mod traversal;

pub(crate) use buried::{Buried, any_buried};
pub(crate) use descent::{Order, ROUNDED_UP, useful_length};
pub(crate) use nearby::each_near_moved;
pub use nearby::{each_neighbor, each_part};
pub(crate) use pair::{QueryPair, pair_of};
pub(crate) use part::Part;
pub use pieces::{Piece, each_piece, tree_of};
pub(crate) use posed::PosedShape;
pub use posed::contact_bounds;
pub use scene::Placement;
pub(crate) use scene::{Obstacles, PairId, Scene, with_part};
pub(crate) use traversal::Traversal;
