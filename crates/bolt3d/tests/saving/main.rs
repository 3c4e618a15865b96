//! Saving and loading through serde.

mod characters;
mod damage;
mod fields;
mod round_trip;
mod version_1;
mod worlds;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What comes back from a self-describing format, and from a compact one.
fn reloaded<T: DeserializeOwned>(value: &impl Serialize) -> [T; 2] {
    [
        serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_allocvec(value).unwrap()).unwrap(),
    ]
}
