//! Why a character refused a call.

use std::ops::RangeInclusive;

use bolt_core::internal::{DVec, MAX_LENGTH};
use bolt_core::{Rotation, Vector};

/// Why a character, or [`collide_capsule`](crate::World::collide_capsule), refused a call. The
/// character is as it was before.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CharacterError {
    /// The up direction has no length, or is not finite.
    #[error("up is {value:?}, but must be finite and not zero")]
    #[non_exhaustive]
    InvalidUp {
        /// What was given.
        value: [f32; 3],
    },
    /// A number is out of its range.
    #[error("{name} is {value:?}, but must be from {least:?} to {most:?}")]
    #[non_exhaustive]
    InvalidNumber {
        /// Which number it is.
        name: &'static str,
        /// What was given.
        value: f32,
        /// The least that is allowed.
        least: f32,
        /// The most that is allowed.
        most: f32,
    },
    /// A position or a velocity has a component that is too large or not a number.
    #[error("{name} is {value:?}, but must be finite and within ±{MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidVector {
        /// Which vector it is.
        name: &'static str,
        /// What was given.
        value: [f32; 3],
    },
}

pub(super) fn check_up(up: Vector) -> Result<DVec, CharacterError> {
    DVec::from(up).try_normalize().ok_or(CharacterError::InvalidUp { value: up.into() })
}

pub(super) fn check_number(
    name: &'static str,
    value: f32,
    range: RangeInclusive<f32>,
) -> Result<f64, CharacterError> {
    let (least, most) = (*range.start(), *range.end());
    let error = CharacterError::InvalidNumber { name, value, least, most };
    range.contains(&value).then_some(value as f64).ok_or(error)
}

pub(super) fn check_vector(name: &'static str, value: Vector) -> Result<DVec, CharacterError> {
    let error = CharacterError::InvalidVector { name, value: value.into() };
    value.iter().all(|part| part.abs() <= MAX_LENGTH).then_some(value.into()).ok_or(error)
}

/// Queries allow for a quaternion whose length has drifted.
pub(super) fn check_rotation(rotation: &Rotation) -> Result<Rotation, CharacterError> {
    check_number("the rotation's length", rotation.coords.norm(), 0.5..=2.0).map(|_| *rotation)
}
