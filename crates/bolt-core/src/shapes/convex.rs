//! A convex shape whose kind is known only at run time.

use super::*;
use crate::Aabb;
use crate::error::check_scale;
use crate::internal::convex::ConvexProxy;

macro_rules! convex_kinds {
    ($($variant:ident($shape:ident)),*) => {
        /// Any convex shape.
        ///
        /// ```
        /// use bolt::prelude::*;
        ///
        /// let shapes: [Convex; 2] = [Sphere::new(1.0)?.into(), Cuboid::new(Vector::repeat(2.0))?.into()];
        /// let stretch = Vector::new(2.0, 1.0, 1.0);
        /// assert!(shapes[0].scaled(stretch).is_err());
        /// assert!(shapes[1].scaled(stretch).is_ok());
        /// # Ok::<(), bolt::ShapeError>(())
        /// ```
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub enum Convex {
            $(#[doc = concat!("A [`", stringify!($shape), "`].")] $variant($shape),)*
        }

        impl Convex {
            /// The radius of the sphere that sweeps the shape, in every query and bound.
            pub fn margin(&self) -> f32 {
                match self {
                    $(Self::$variant(shape) => shape.margin(),)*
                }
            }

            /// Replaces the margin. A negative or NaN one counts as none.
            pub fn set_margin(&mut self, margin: f32) {
                match self {
                    $(Self::$variant(shape) => shape.set_margin(margin),)*
                }
            }

            /// The shape scaled about its origin, with its margin unchanged.
            ///
            /// # Errors
            /// If the scale is not finite, or the result would not be of the same kind: a squashed
            /// sphere, a wedge turned upside down, or any change to a custom shape.
            pub fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
                let scale = check_scale(scale, &Aabb::EMPTY)?;
                let scaled = match self {
                    $(Self::$variant(shape) => Self::$variant(shape.scaled(scale)?),)*
                };
                Ok(scaled.with_margin(self.margin()))
            }

            #[doc(hidden)]
            #[inline(always)]
            pub fn inflated_proxy(&self) -> ConvexProxy<'_> {
                match self {
                    $(Self::$variant(shape) => shape.inflated_proxy(),)*
                }
            }
        }

        $(impl From<$shape> for Convex {
            fn from(shape: $shape) -> Self {
                Self::$variant(shape)
            }
        })*
    };
}

convex_kinds! {
    Sphere(Sphere),
    Cuboid(Cuboid),
    Ellipsoid(Ellipsoid),
    Capsule(Capsule),
    Cylinder(Cylinder),
    Cone(Cone),
    Wedge(Wedge),
    CornerWedge(CornerWedge),
    Triangle(Triangle),
    Hull(Hull),
    Custom(CustomShape)
}

impl Convex {
    /// The shape with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }
}

support_by_proxy!(Convex);
