//! Many colliders in one [`World`], and the questions that concern them all.

mod batch;
mod broad_phase;
mod character;
mod collider;
mod contacts;
mod error;
mod filter;
mod graph;
mod group;
mod handle;
mod history;
mod moves;
mod pairs;
mod place;
mod proxy;
mod query;
#[cfg(feature = "serde")]
mod saved;
mod scene;
mod store;
mod threads;
mod update;
mod world;

pub use character::{
    BodyKind, CapsuleCollision, Character, CharacterError, CharacterSettings, CharacterState,
    Ground, GroundOptions, Response, Touch, TouchKind,
};
pub use collider::Collider;
pub use contacts::{ContactPair, ContactPairs, Impulses};
pub use error::WorldError;
pub use filter::Filter;
pub use handle::Handle;
pub use history::Past;
pub use pairs::Pairs;
pub use query::Hit;
pub use scene::{PairDistance, PathHit, Scene, SceneError};
pub use world::World;
