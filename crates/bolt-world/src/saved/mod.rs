//! Saving through serde: a version, and then plain data that is checked when it is loaded.
//!
//! Files outlive releases. Binary formats go by position, so the order of variants and fields is
//! as fixed as their names, and any change needs a new version.

mod pairs;
mod world;

use std::num::NonZeroU64;

pub(crate) use bolt_core::internal::saved::{Result, SavedAs, convert_each};
use bolt_core::nalgebra::Quaternion;
use bolt_core::{Pose, Rotation};
use serde::{Deserialize, Serialize};

use crate::Handle;
use crate::error::check_pose;

const VERSION: u32 = 1;

/// Gives every part of a form the same treatment.
macro_rules! form {
    ($($item:item)*) => {
        $(
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(rename_all = "snake_case", deny_unknown_fields)]
            $item
        )*
    };
}

/// Implements serde's traits for a type that is [`SavedAs`] a form. The version and the form are a
/// pair, since formats may sort a struct's fields, and the version has to be read first.
macro_rules! serde_as {
    ($saved:ty, $form:ty) => {
        impl serde::Serialize for $saved {
            fn serialize<S: serde::Serializer>(
                &self,
                to: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                let form: $form = self.save().map_err(serde::ser::Error::custom)?;
                ($crate::saved::Version, form).serialize(to)
            }
        }

        impl<'de> serde::Deserialize<'de> for $saved {
            fn deserialize<D: serde::Deserializer<'de>>(
                from: D,
            ) -> std::result::Result<Self, D::Error> {
                let ($crate::saved::Version, form): (_, $form) =
                    serde::Deserialize::deserialize(from)?;
                Self::load(form).map_err(serde::de::Error::custom)
            }
        }
    };
}

pub(crate) use {form, serde_as};

#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub(crate) struct Version;

impl From<Version> for u32 {
    fn from(Version: Version) -> Self {
        VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> std::result::Result<Self, String> {
        (version == VERSION).then_some(Self).ok_or_else(|| {
            format!(
                "the state is saved in version {version}, but this Bolt reads version {VERSION}"
            )
        })
    }
}

impl Serialize for Handle {
    fn serialize<S: serde::Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        (self.generation, self.slot).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Handle {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> std::result::Result<Self, D::Error> {
        <(NonZeroU64, u32)>::deserialize(from).map(|(generation, slot)| Self { generation, slot })
    }
}

form! {
    pub(crate) struct PoseForm {
        position: [f32; 3],
        /// None for the identity, which is the commonest by far.
        rotation: Option<[f32; 4]>,
    }
}

impl PoseForm {
    pub fn new(pose: &Pose) -> Self {
        Self { position: pose.translation.vector.into(), rotation: save_rotation(&pose.rotation) }
    }

    pub fn load(self) -> Result<Pose> {
        let pose = Pose::from_parts(self.position.into(), load_rotation(self.rotation));
        check_pose(&pose)?;
        Ok(pose)
    }
}

pub(crate) fn save_rotation(rotation: &Rotation) -> Option<[f32; 4]> {
    let is_identity =
        rotation.coords.map(f32::to_bits) == Rotation::identity().coords.map(f32::to_bits);
    (!is_identity).then(|| rotation.coords.into())
}

/// Normalizing would change its bits.
pub(crate) fn load_rotation(saved: Option<[f32; 4]>) -> Rotation {
    saved.map_or(Rotation::identity(), |parts| Rotation::new_unchecked(Quaternion::from(parts)))
}

/// An error with this text, unless the condition holds.
pub(crate) fn require(condition: bool, fault: impl FnOnce() -> String) -> Result<()> {
    if condition { Ok(()) } else { Err(fault().into()) }
}
