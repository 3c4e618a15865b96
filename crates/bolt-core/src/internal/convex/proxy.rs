//! The convex proxy: any convex shape as one of a few cores, inflated by a sphere.
//!
//! The narrow phase works on the cores and adds the radii at the end. That keeps spheres and capsules
//! exact, and spares EPA for all overlaps that are shallower than the radii.

use super::{Posed, PosedRef, Support};
use crate::error::usable_margin;
use crate::hull::HullGeometry;
use crate::internal::math::{DVec, Frame, dispatch, larger};
use crate::{Point, Pose, Vector};

/// The classes that all convex shapes reduce to. Those with an axis lie along X.
#[derive(Clone, Copy, Debug)]
pub enum Core<'a> {
    /// The origin: the core of a sphere.
    Point,
    /// The core of a capsule.
    Segment {
        /// How far it goes each way along X.
        half_height: f32,
    },
    /// A box.
    Cuboid {
        /// Its half extents.
        half_size: [f32; 3],
    },
    /// An ellipsoid.
    Ellipsoid {
        /// Its semi-axes.
        half_size: [f32; 3],
    },
    /// A cylinder.
    Cylinder {
        /// How far it goes each way along X.
        half_height: f32,
        /// The radius of its caps.
        radius: f32,
    },
    /// A cone with its apex toward +X.
    Cone {
        /// How far it goes each way along X.
        half_height: f32,
        /// The radius of its base.
        radius: f32,
    },
    /// A triangle, by its corners.
    Triangle(&'a [Point; 3]),
    /// A convex hull.
    Hull {
        /// Its vertices and faces.
        geometry: &'a HullGeometry,
        /// The factors on them.
        scale: [f32; 3],
    },
    /// A user's shape, known only by its support function.
    Custom(&'a dyn Support),
}

impl Core<'_> {
    /// Whether it may have a surface to roll on.
    #[inline(always)]
    pub fn is_curved(&self) -> bool {
        matches!(
            self,
            Self::Ellipsoid { .. } | Self::Cylinder { .. } | Self::Cone { .. } | Self::Custom(_)
        )
    }

    /// The vertices of a polytope, perhaps with repeats. A curved or custom core has none.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = DVec> + '_ {
        let count = match self {
            Self::Point => 1,
            Self::Segment { .. } => 2,
            Self::Triangle(_) => 3,
            Self::Cuboid { .. } => 8,
            Self::Hull { geometry, .. } => geometry.polytope().vertices().len(),
            _ => 0,
        };
        (0..count).map(|index| self.vertex(index))
    }

    /// One of [`Core::vertices`]. A cuboid's index has a bit for each axis, set on the positive side.
    #[inline(always)]
    pub fn vertex(&self, index: usize) -> DVec {
        let sign = |bit: usize| [-1.0, 1.0][index >> bit & 1];
        match *self {
            Self::Segment { half_height } => DVec::X * (half_height as f64 * sign(0)),
            Self::Triangle(corners) => corners[index].into(),
            Self::Cuboid { half_size } => {
                DVec::new(sign(0), sign(1), sign(2)).scaled(half_size.into())
            }
            Self::Hull { geometry, scale } => {
                DVec::from(geometry.polytope().vertices()[index]).scaled(scale.into())
            }
            _ => DVec::ZERO,
        }
    }
}

/// A borrowed convex shape.
#[derive(Clone, Copy, Debug)]
pub struct ConvexProxy<'a> {
    /// The shape without its rounding.
    pub core: Core<'a>,
    /// The convex radius: that of the sphere which inflates the core, the margin included.
    pub radius: f32,
    /// At least the core's circumradius, and not far above it.
    pub core_bounding_radius: f32,
}

impl<'a> ConvexProxy<'a> {
    /// A point at the origin.
    pub const POINT: Self = Self::new(Core::Point, 0.0);

    /// A core with no radius.
    #[inline(always)]
    pub const fn new(core: Core<'a>, core_bounding_radius: f32) -> Self {
        Self { core, radius: 0.0, core_bounding_radius }
    }

    /// The proxy of any shape. A built-in one names its core.
    #[inline(always)]
    pub fn of(shape: &'a dyn Support) -> Self {
        shape.convex_proxy(shape)
    }

    /// The proxy that knows a shape only by its support function.
    #[inline(never)]
    pub fn custom(shape: &'a dyn Support) -> Self {
        let radius = usable_margin(shape.rounding_radius());
        Self {
            core: Core::Custom(shape),
            radius,
            core_bounding_radius: larger(shape.circumradius() - radius, 0.0),
        }
    }

    /// The shape grown by `radius` in every direction.
    #[inline(always)]
    pub fn inflated(self, radius: f32) -> Self {
        Self { radius: self.radius + radius, ..self }
    }

    /// At least the distance from the origin to the furthest point.
    #[inline(always)]
    pub fn bounding_radius(&self) -> f32 {
        self.core_bounding_radius + self.radius
    }

    /// About how far a contact rolls over the core as that turns by one radian.
    #[inline(always)]
    pub fn core_rolling_radius(&self) -> f32 {
        if self.core.is_curved() { self.core_bounding_radius } else { 0.0 }
    }

    /// The shape at a pose.
    #[inline(always)]
    pub fn at(self, pose: &Pose) -> Posed<'a> {
        Posed { proxy: self, frame: Frame::new(pose) }
    }

    /// The shape in a frame, with both borrowed.
    #[inline(always)]
    pub fn in_frame(&'a self, frame: &'a Frame) -> PosedRef<'a> {
        PosedRef { proxy: self, frame }
    }

    /// The core's support point, for callers that are not under a SIMD dispatch.
    pub fn support(&self, direction: Vector) -> Point {
        // Adding zero makes the two zeros one.
        dispatch!(simd => (self.core.support(simd, direction.into()) + DVec::ZERO).to_point())
    }

    /// The distance from the origin to the furthest point. It reads every vertex of a hull.
    pub fn circumradius(&self) -> f32 {
        match self.core {
            Core::Hull { geometry, scale } => geometry.circumradius(scale.into()) + self.radius,
            _ => self.bounding_radius(),
        }
    }
}
