//! The narrow phase for any two shapes, which both of the public doors share.

mod best;
mod contacts;
mod pairs;
mod ray;
mod ray_composite;
mod ray_surface;
mod route;

pub(crate) use best::Best;
pub(crate) use contacts::{
    PartsCache, deepest_of_parts, each_contact, manifolds_of_parts, patches_of_parts,
};
pub use contacts::{Placement, group_contacts, group_manifolds, group_patches};
pub(crate) use pairs::{distance, overlap, shapecast};
pub(crate) use ray::raycast;
pub(crate) use route::{Fastest, General, Route};
