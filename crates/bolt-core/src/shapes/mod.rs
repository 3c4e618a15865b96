//! The built-in convex shapes.

/// Implements [`Support`](crate::Support) for a type with a method `inflated_proxy`.
macro_rules! support_by_proxy {
    ($shape:ty) => {
        impl $crate::Support for $shape {
            #[inline]
            fn support(&self, direction: $crate::Vector) -> $crate::Point {
                match self.inflated_proxy().core {
                    // A hull's costs little more than the call, so no other core shares its frame.
                    $crate::internal::Core::Hull { geometry, scale } => {
                        geometry.scaled_support(direction, scale)
                    }
                    _ => $crate::internal::simd::out_of_line(|| {
                        self.inflated_proxy().support(direction)
                    }),
                }
            }

            fn interior_point(&self) -> $crate::Point {
                self.inflated_proxy().core.interior_point().to_point()
            }

            fn rounding_radius(&self) -> f32 {
                self.inflated_proxy().radius
            }

            fn bounds(&self, pose: &$crate::Pose) -> $crate::Aabb {
                self.inflated_proxy().at(pose).bounds()
            }

            fn circumradius(&self) -> f32 {
                self.inflated_proxy().circumradius()
            }

            #[inline]
            fn convex_proxy<'a>(
                &'a self,
                _: &'a dyn $crate::Support,
            ) -> $crate::internal::ConvexProxy<'a> {
                self.inflated_proxy()
            }
        }
    };
}

/// Gives margins and `Support` to a type with a field `margin` and a method `bare_proxy`.
macro_rules! convex_shape {
    ($shape:ty) => {
        impl $shape {
            /// The radius of the sphere that sweeps the shape, in every query and bound.
            pub fn margin(&self) -> f32 {
                self.margin
            }

            /// Replaces the margin. A negative or NaN one counts as none.
            pub fn set_margin(&mut self, margin: f32) {
                self.margin = $crate::error::usable_margin(margin);
            }

            /// The shape with this margin. A negative or NaN one counts as none.
            #[must_use]
            #[doc(alias = "convex radius")]
            pub fn with_margin(mut self, margin: f32) -> Self {
                self.set_margin(margin);
                self
            }

            #[inline(always)]
            pub(crate) fn inflated_proxy(&self) -> $crate::internal::ConvexProxy<'_> {
                self.bare_proxy().inflated(self.margin)
            }
        }

        support_by_proxy!($shape);
    };
}

mod axial;
mod convex;
mod custom;
mod hull;
mod sized;
mod sphere;
mod triangle;

pub use axial::{Capsule, Cone, Cylinder};
pub use convex::Convex;
pub use custom::CustomShape;
pub use hull::{Hull, hull_scanning};
pub use sized::{CornerWedge, Cuboid, Ellipsoid, Wedge};
pub use sphere::Sphere;
pub use triangle::Triangle;

use crate::{ShapeError, Vector};

/// The one factor by which `scale` stretches all of `axes`, or else an error about `shape`.
fn common_factor(shape: &'static str, scale: Vector, axes: &[usize]) -> Result<f32, ShapeError> {
    /// Factors that were meant to be equal, but came from different divisions.
    const ROUNDING: f32 = 8.0 * f32::EPSILON;
    let factor = scale[axes[0]].abs();
    if axes.iter().all(|&axis| (scale[axis].abs() - factor).abs() <= ROUNDING * factor) {
        Ok(factor)
    } else {
        Err(ShapeError::UnsupportedScale { shape, scale: scale.into() })
    }
}

/// Refuses a scale that mirrors one of `axes`, along which `shape` is not symmetric.
fn check_unmirrored(shape: &'static str, scale: Vector, axes: &[usize]) -> Result<(), ShapeError> {
    if axes.iter().any(|&axis| scale[axis] < 0.0) {
        return Err(ShapeError::UnsupportedScale { shape, scale: scale.into() });
    }
    Ok(())
}
