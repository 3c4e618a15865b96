//! The shapes that are round about the X axis.

use std::f32::consts::FRAC_1_SQRT_2;

use nalgebra::Quaternion;

use super::{check_unmirrored, common_factor};
use crate::error::{check_length, check_points};
use crate::internal::convex::{ConvexProxy, Core};
use crate::internal::math::{DVec, Frame};
use crate::{Point, Pose, Rotation, ShapeError, Vector};

macro_rules! axial_shape {
    ($(#[$doc:meta])* $shape:ident, $name:literal) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $shape {
            radius: f32,
            half_height: f32,
            margin: f32,
        }

        impl $shape {
            /// The rotation that stands the shape upright, with its axis along Y. Multiply a pose by it.
            pub const UPRIGHT: Rotation =
                Rotation::new_unchecked(Quaternion::new(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2));

            #[doc = concat!("A ", $name, " that reaches `height / 2` each way along X.")]
            ///
            /// # Errors
            /// If a length is negative or not finite.
            pub fn new(radius: f32, height: f32) -> Result<Self, ShapeError> {
                Ok(Self {
                    radius: check_length(concat!($name, " radius"), radius)?,
                    half_height: 0.5 * check_length(concat!($name, " height"), height)?,
                    margin: 0.0,
                })
            }

            #[doc = concat!("A ", $name, " whose axis runs from `start` to `end`, and its pose.")]
            ///
            /// # Errors
            /// If the radius is negative, or it or a point is not finite.
            pub fn between(start: Point, end: Point, radius: f32) -> Result<(Pose, Self), ShapeError> {
                check_points(&[start, end])?;
                let axis = DVec::from(end) - start.into();
                let x = axis.try_normalize().unwrap_or(DVec::X);
                let [y, z] = x.basis();
                let frame = Frame { axes: [x, y, z], origin: axis * 0.5 + start.into() };
                Ok((frame.to_pose(), Self::new(radius, axis.length() as f32)?))
            }

            /// The radius, without the margin.
            pub fn radius(&self) -> f32 {
                self.radius
            }

            /// The height along X, as it was given.
            pub fn height(&self) -> f32 {
                2.0 * self.half_height
            }

            /// Scaled by a `scale` that stretches all of `round_axes` alike.
            fn stretched(&self, scale: Vector, round_axes: &[usize]) -> Result<Self, ShapeError> {
                let across = common_factor($name, scale, round_axes)?;
                Self::new(self.radius * across, self.height() * scale.x.abs())
            }
        }

        convex_shape!($shape);
    };
}

axial_shape! {
    /// A segment along X, inflated by a sphere. Its height runs between the centers of its caps.
    ///
    /// ```
    /// use bolt::prelude::*;
    ///
    /// // 1.8 from tip to tip.
    /// let body = Capsule::new(0.4, 1.0)?;
    /// assert_eq!(body.circumradius(), 0.9);
    ///
    /// let standing = Pose::translation(0.0, 0.9, 0.0) * Capsule::UPRIGHT;
    /// assert!((body.bounds(&standing).max().y - 1.8).abs() < 1e-6);
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    Capsule, "capsule"
}

axial_shape! {
    /// A solid cylinder along X, centered on the origin.
    Cylinder, "cylinder"
}

axial_shape! {
    /// A solid cone along X, with its apex at `+height / 2` and its base at `-height / 2`.
    Cone, "cone"
}

impl Capsule {
    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        self.stretched(scale, &[0, 1, 2])
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        let Self { half_height, radius, .. } = *self;
        ConvexProxy {
            core: Core::Segment { half_height },
            radius,
            core_bounding_radius: half_height,
        }
    }
}

impl Cylinder {
    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        self.stretched(scale, &[1, 2])
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        let Self { half_height, radius, .. } = *self;
        ConvexProxy::new(Core::Cylinder { half_height, radius }, rim_distance(half_height, radius))
    }
}

impl Cone {
    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        check_unmirrored("cone", scale, &[0])?;
        self.stretched(scale, &[1, 2])
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        let Self { half_height, radius, .. } = *self;
        ConvexProxy::new(Core::Cone { half_height, radius }, rim_distance(half_height, radius))
    }
}

#[inline(always)]
fn rim_distance(half_height: f32, radius: f32) -> f32 {
    (half_height * half_height + radius * radius).sqrt()
}
