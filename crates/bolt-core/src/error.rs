//! Why a shape could not be built, and the checks that find out.

use crate::{Aabb, Point, Vector};

/// The largest length or coordinate of a shape: products of three still fit in an `f32`.
pub const MAX_LENGTH: f32 = 1e12;

/// Why a shape could not be built or resized.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A radius or a height is negative, too large or not a number.
    #[error("{name} is {value:?}, but must be from 0 to {MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidLength {
        /// Which length it is.
        name: &'static str,
        /// What was given.
        value: f32,
    },
    /// A size has a component that is negative, too large or not a number.
    #[error("{name} is {value:?}, but each component must be from 0 to {MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidSize {
        /// Which size it is.
        name: &'static str,
        /// What was given.
        value: [f32; 3],
    },
    /// A point has a coordinate that is too large or not a number.
    #[error("vertex {index} is {value:?}, but must be finite and within ±{MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidVertex {
        /// Its place in the caller's list.
        index: usize,
        /// What was given.
        value: [f32; 3],
    },
    /// An offset has a coordinate that is too large or not a number.
    #[error("offset is {value:?}, but must be finite and within ±{MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidOffset {
        /// What was given.
        value: [f32; 3],
    },
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {index}, but there are {vertex_count} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The triangle's place in the caller's list.
        triangle: usize,
        /// The vertex that it names.
        index: u32,
        /// How many vertices there are.
        vertex_count: usize,
    },
    /// A scale has a component that is not finite, or makes the shape too large.
    #[error("scale is {value:?}, but must be finite and keep the shape within ±{MAX_LENGTH:e}")]
    #[non_exhaustive]
    InvalidScale {
        /// What was given.
        value: [f32; 3],
    },
    /// The scaled shape would no longer be of its kind, as with a squashed sphere.
    #[error("a {shape} cannot be scaled by {scale:?}: it would no longer be a {shape}")]
    #[non_exhaustive]
    UnsupportedScale {
        /// The kind of shape.
        shape: &'static str,
        /// What was given.
        scale: [f32; 3],
    },
    /// A shape with no extent along an axis was asked to have some.
    #[error(
        "cannot resize to {size:?} from a reference size of {reference:?}, which has no extent"
    )]
    #[non_exhaustive]
    FlatReferenceSize {
        /// The size that was asked for.
        size: [f32; 3],
        /// The size at which the geometry is expressed.
        reference: [f32; 3],
    },
    /// A hull was given no points.
    #[error("a hull needs at least one point, but was given none")]
    NoPoints,
}

pub(crate) fn check_length(name: &'static str, value: f32) -> Result<f32, ShapeError> {
    if (0.0..=MAX_LENGTH).contains(&value) {
        Ok(value)
    } else {
        Err(ShapeError::InvalidLength { name, value })
    }
}

/// Refuses a scale that is not finite, or that takes `bounds` out of range.
pub fn check_scale(scale: Vector, bounds: &Aabb) -> Result<Vector, ShapeError> {
    let fits = |corner: Point| is_in_range(&corner.coords.component_mul(&scale));
    if scale.iter().all(|factor| factor.is_finite())
        && (bounds.is_empty() || (fits(bounds.min()) && fits(bounds.max())))
    {
        Ok(scale)
    } else {
        Err(ShapeError::InvalidScale { value: scale.into() })
    }
}

/// The scale that takes geometry expressed at `reference` to `size`.
pub fn scale_between(reference: Vector, size: Vector) -> Result<Vector, ShapeError> {
    let size = check_size("size", size)?;
    let scale = size.zip_map(&reference, |to, from| if to == from { 1.0 } else { to / from });
    if reference.iter().zip(&size).any(|(&from, &to)| from == 0.0 && to > 0.0) {
        return Err(ShapeError::FlatReferenceSize {
            size: size.into(),
            reference: reference.into(),
        });
    }
    Ok(scale)
}

/// Refuses a size that is negative or not finite.
pub fn check_size(name: &'static str, size: Vector) -> Result<Vector, ShapeError> {
    if size.iter().all(|value| (0.0..=MAX_LENGTH).contains(value)) {
        Ok(size)
    } else {
        Err(ShapeError::InvalidSize { name, value: size.into() })
    }
}

/// Whether every coordinate is one that a shape may have.
#[inline]
pub fn is_in_range(coordinates: &Vector) -> bool {
    coordinates.iter().fold(true, |all, value| all & (value.abs() <= MAX_LENGTH))
}

/// Refuses an empty list, and any point that is out of range.
pub(crate) fn check_points(points: &[Point]) -> Result<(), ShapeError> {
    match points.iter().position(|point| !is_in_range(&point.coords)) {
        Some(index) => Err(ShapeError::InvalidVertex { index, value: points[index].into() }),
        None if points.is_empty() => Err(ShapeError::NoPoints),
        None => Ok(()),
    }
}

/// A negative or NaN margin counts as none, and an unbounded one as the greatest length.
#[inline(always)]
pub const fn usable_margin(margin: f32) -> f32 {
    let margin = if margin > 0.0 { margin } else { 0.0 };
    if margin < MAX_LENGTH { margin } else { MAX_LENGTH }
}
