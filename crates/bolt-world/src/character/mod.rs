//! Convex bodies that move through a world.
//!
//! Everything rests on two ideas. The only contact that is ever believed is the first along a move
//! or the deepest at a place, and neither can be the hidden edge of a seam. And a blocked move goes
//! to the nearest place on the free side of all the planes met so far, so that corners have one
//! answer and not an order of bounces.

mod body;
mod collide;
mod controller;
mod crowd;
mod descent;
mod error;
mod frame;
mod landing;
mod planes;
mod platform;
mod recover;
mod response;
#[cfg(feature = "serde")]
mod saved;
mod scene;
mod settings;
mod stride;
mod touch;
mod travel;
mod tread;
mod walker;

pub use body::BodyKind;
pub use collide::{CapsuleCollision, Ground, GroundOptions};
pub use controller::Character;
pub use error::CharacterError;
pub use frame::CharacterState;
pub use response::Response;
pub use settings::CharacterSettings;
pub use touch::{Touch, TouchKind};
