//! The shapes that fill, or fit in, a box of some size.

use std::sync::LazyLock;

use super::check_unmirrored;
use crate::error::check_size;
use crate::hull::HullGeometry;
use crate::internal::convex::{ConvexProxy, Core};
use crate::internal::math::DVec;
use crate::{Point, Polytope, ShapeError, Vector};

macro_rules! sized_shape {
    ($(#[$doc:meta])* $shape:ident, $name:literal, lopsided: $lopsided:expr $(, hull: $hull:ident)?) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $shape {
            half_size: [f32; 3],
            /// The distance to a corner of the box.
            corner: f32,
            margin: f32,
        }

        impl $shape {
            #[doc = concat!("The ", $name, " with these full extents, centered on the origin.")]
            ///
            /// # Errors
            /// If a component is negative or not finite.
            pub fn new(size: Vector) -> Result<Self, ShapeError> {
                // Built now, so that no query ever allocates.
                $(LazyLock::force(&$hull);)?
                let half = check_size(concat!($name, " size"), size)?.abs() * 0.5;
                Ok(Self { half_size: half.into(), corner: DVec::from(half).length() as f32, margin: 0.0 })
            }

            /// The full extents, without the margin.
            pub fn size(&self) -> Vector {
                Vector::from(self.half_size) * 2.0
            }

            pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
                check_unmirrored($name, scale, $lopsided)?;
                Self::new(self.size().component_mul(&scale.abs()))
            }

            $(
                #[inline(always)]
                fn bare_proxy(&self) -> ConvexProxy<'_> {
                    ConvexProxy::new(Core::Hull { geometry: &$hull, scale: self.half_size }, self.corner)
                }
            )?
        }

        convex_shape!($shape);
    };
}

sized_shape! {
    /// A solid box.
    ///
    /// ```
    /// use bolt::prelude::*;
    ///
    /// let brick = Cuboid::new(Vector::new(4.0, 1.0, 2.0))?;
    /// assert_eq!(brick.support(Vector::new(1.0, -1.0, 1.0)), Point::new(2.0, -0.5, 1.0));
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    Cuboid, "cuboid", lopsided: &[]
}

sized_shape! {
    /// A solid ellipsoid.
    Ellipsoid, "ellipsoid", lopsided: &[]
}

sized_shape! {
    /// Half of a box, as Roblox's wedge is: a ramp that rises toward +Z.
    Wedge, "wedge", lopsided: &[1, 2], hull: WEDGE
}

sized_shape! {
    /// A pyramid on the bottom of a box, with its apex at the box's corner (+X, +Y, -Z).
    CornerWedge, "corner wedge", lopsided: &[0, 1, 2], hull: CORNER_WEDGE
}

impl Cuboid {
    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        ConvexProxy::new(Core::Cuboid { half_size: self.half_size }, self.corner)
    }
}

impl Ellipsoid {
    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        let [x, y, z] = self.half_size;
        ConvexProxy::new(Core::Ellipsoid { half_size: self.half_size }, x.max(y).max(z))
    }
}

static WEDGE: LazyLock<HullGeometry> =
    LazyLock::new(|| on_unit_base(&[[-1.0, 1.0, 1.0], [1.0, 1.0, 1.0]]));
static CORNER_WEDGE: LazyLock<HullGeometry> = LazyLock::new(|| on_unit_base(&[[1.0, 1.0, -1.0]]));

fn on_unit_base(top: &[[f32; 3]]) -> HullGeometry {
    let base = [[-1.0, -1.0, -1.0], [1.0, -1.0, -1.0], [-1.0, -1.0, 1.0], [1.0, -1.0, 1.0]];
    let corners: Vec<Point> = base.iter().chain(top).map(|&corner| corner.into()).collect();
    HullGeometry::new(Polytope::new(&corners).expect("the corners are finite"))
}
