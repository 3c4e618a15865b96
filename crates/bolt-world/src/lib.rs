//! Many colliders in one [`World`], and the questions that concern them all.

mod batch;
mod broad_phase;
mod character;
mod collider;
mod error;
mod filter;
mod pairs;
mod query;
mod store;
mod world;

pub use character::{
    CapsuleCollision, Character, CharacterError, CharacterSettings, Ground, GroundOptions, Touch,
    TouchKind,
};
pub use collider::Collider;
pub use error::WorldError;
pub use filter::Filter;
pub use pairs::Pairs;
pub use query::Hit;
pub use store::Handle;
pub use world::World;
