//! Everything on one side of a plane.

mod boundary;

use bolt_core::internal::{DVec, Frame, MAX_LENGTH, check_scale, round_up, usable_margin};
use bolt_core::{Aabb, Pose, Vector};
pub(crate) use boundary::Boundary;

use crate::MeshError;

/// The solid behind a plane through the origin: an unbounded floor or wall.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, ground) = (Sphere::new(0.5)?, HalfSpace::new(Vector::y())?);
/// let far_away = Pose::translation(1e6, 2.0, 0.0);
/// let gap = query::distance(&far_away, &ball, &Pose::identity(), &ground, &Options::default());
/// assert_eq!(gap.distance, 1.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfSpace {
    pub(crate) normal: DVec,
    margin: f32,
}

impl HalfSpace {
    /// The half-space that `normal`, of any length, points out of.
    ///
    /// # Errors
    /// If the normal is zero or not finite.
    pub fn new(normal: Vector) -> Result<Self, MeshError> {
        let unit = DVec::from(normal).try_normalize();
        Ok(Self {
            normal: unit.ok_or(MeshError::InvalidNormal { value: normal.into() })?,
            margin: 0.0,
        })
    }

    /// The outward unit normal.
    pub fn normal(&self) -> Vector {
        self.normal.to_vector()
    }

    /// How far the plane is moved outward.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// Replaces the margin. A negative or NaN one counts as none.
    pub fn set_margin(&mut self, margin: f32) {
        self.margin = usable_margin(margin);
    }

    /// The half-space with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }

    /// Bounds of what lies within ±1e12 when it stands at `pose`. They are finite, so trees take them.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        let plane = self.plane(&Frame::new(pose));
        let (normal, level) = (plane.normal.to_array(), plane.origin.dot(plane.normal));
        let [mut min, mut max] = [-MAX_LENGTH, MAX_LENGTH].map(Vector::repeat);
        for axis in 0..3 {
            let slant = normal[(axis + 1) % 3].abs() + normal[(axis + 2) % 3].abs();
            let furthest = round_up((level + slant * MAX_LENGTH as f64) / normal[axis].abs());
            if furthest.abs() < MAX_LENGTH && normal[axis] > 0.0 {
                max[axis] = furthest;
            } else if furthest.abs() < MAX_LENGTH {
                min[axis] = -furthest;
            }
        }
        Aabb::new(min.into(), max.into())
    }

    /// Infinity.
    pub fn circumradius(&self) -> f32 {
        f32::INFINITY
    }

    pub(crate) fn scaled(&self, scale: Vector) -> Result<Self, MeshError> {
        let (n, by) = (self.normal, DVec::from(check_scale(scale, &Aabb::EMPTY)?));
        let normal = DVec::new(n.x / by.x, n.y / by.y, n.z / by.z).try_normalize();
        Ok(Self { normal: normal.ok_or(MeshError::FlatScale { scale: scale.into() })?, ..*self })
    }

    /// The boundary in the world, margin included.
    #[inline(always)]
    pub(crate) fn plane(&self, frame: &Frame) -> Boundary {
        let normal = frame.rotate(self.normal);
        Boundary { normal, origin: frame.origin + normal * self.margin as f64 }
    }
}
