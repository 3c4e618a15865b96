//! The narrow phase for any two shapes, which both of the public doors share.

mod best;
mod contacts;
mod half_space;
mod impact;
mod merge;
mod pairs;
mod parts_cache;
mod ray;
mod ray_composite;
mod ray_surface;
mod request;
mod route;
mod selective;
mod solids;
mod through;

pub(crate) use best::Best;
pub(crate) use contacts::{deepest_of_parts, each_contact, manifolds_of_parts, patches_of_parts};
pub use contacts::{group_contacts, group_manifolds, group_patches};
pub(crate) use impact::time_of_impact;
pub(crate) use pairs::{distance, overlap, shapecast};
pub(crate) use parts_cache::PartsCache;
pub(crate) use ray::{Wanted, raycast};
pub(crate) use route::{Fastest, General, Route};
pub use selective::Departure;
pub use through::is_same_crossing;
pub(crate) use through::ray_exit;
