//! Saving through serde: a version, and then what a shape is built from.

mod aabb;
mod form;
mod shapes;

pub use form::*;
pub use serde;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::error::check_length;
use crate::{ShapeError, Vector};

const VERSION: u32 = 1;

/// serde keeps only an error's text, so its type does not matter.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A type that is saved as `F`, and loaded from it through its constructors.
pub trait SavedAs<F>: Sized {
    /// The saved form.
    fn save(&self) -> Result<F>;
    /// Builds the type again, with the checks of its constructors.
    fn load(form: F) -> Result<Self>;
}

/// Implements serde's traits for types that are [`SavedAs`] a [`Form`].
#[doc(hidden)]
#[macro_export]
macro_rules! serde_by_form {
    ($($saved:ty),*) => {
        const _: () = {
            use ::std::result::Result;
            use $crate::internal::saved::{self, serde};

            $(impl serde::Serialize for $saved {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    saved::serialize(self, to)
                }
            }

            impl<'de> serde::Deserialize<'de> for $saved {
                fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    saved::deserialize(from)
                }
            })*
        };
    };
}

/// A pair, since formats keep a pair's order but may sort a struct's fields: the version has to
/// be read first.
pub fn serialize<S: Serializer>(
    value: &impl SavedAs<Form>,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    (VERSION, value.save().map_err(ser::Error::custom)?).serialize(serializer)
}

/// Reads what [`serialize`] wrote.
pub fn deserialize<'de, T: SavedAs<Form>, D: Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<T, D::Error> {
    let (KnownVersion, form) = Deserialize::deserialize(deserializer)?;
    T::load(form).map_err(de::Error::custom)
}

#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct KnownVersion;

impl TryFrom<u32> for KnownVersion {
    type Error = String;

    fn try_from(version: u32) -> std::result::Result<Self, String> {
        (version == VERSION).then_some(Self).ok_or_else(|| {
            format!(
                "the shape is saved in version {version}, but this Bolt reads version {VERSION}"
            )
        })
    }
}

/// The error for a saved shape of another kind than was asked for.
pub fn wrong_kind<T>(saved: &str, wanted: &str) -> Result<T> {
    Err(format!("a saved {saved} cannot be loaded as {wanted}").into())
}

/// Setters take a bad margin as none. None is ever saved, so here it is damage.
pub fn check_margin(margin: f32) -> Result<f32> {
    Ok(check_length("margin", margin)?)
}

/// A size that was measured from bounds may exceed the greatest one that can be asked for.
pub fn check_reference_size(size: [f32; 3]) -> Result<Vector> {
    if size.iter().all(|side| (0.0..=f32::MAX).contains(side)) {
        return Ok(size.into());
    }
    Err(ShapeError::InvalidSize { name: "reference size", value: size }.into())
}

/// Saves or loads each item of a list. An error names the item as `what` and its index.
pub fn convert_each<F, T>(
    what: &str,
    items: impl IntoIterator<Item = F>,
    mut convert: impl FnMut(F) -> Result<T>,
) -> Result<Vec<T>> {
    let numbered = items.into_iter().enumerate();
    let named = |index, cause| format!("{what} {index}: {cause}").into();
    numbered.map(|(index, item)| convert(item).map_err(|cause| named(index, cause))).collect()
}
