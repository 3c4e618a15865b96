//! A pose in the form that queries compute with.

use super::DVec;
use crate::{Pose, Rotation};

/// Orthonormal axes and an origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub axes: [DVec; 3],
    pub origin: DVec,
}

impl Frame {
    pub const IDENTITY: Self = Self::at(DVec::ZERO);

    #[inline(always)]
    pub const fn at(origin: DVec) -> Self {
        Self { axes: DVec::AXES, origin }
    }

    #[inline(always)]
    pub fn new(pose: &Pose) -> Self {
        let [x, y, z, w] = pose.rotation.coords.data.0[0];
        let (x, y, z, w) = (x as f64, y as f64, z as f64, w as f64);
        // An `f32` quaternion is not exactly of unit length; dividing keeps the axes orthonormal.
        let s = 2.0 / ((x * x + y * y) + (z * z + w * w));
        let axes = [
            DVec::new(1.0 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)),
            DVec::new(s * (x * y - w * z), 1.0 - s * (x * x + z * z), s * (y * z + w * x)),
            DVec::new(s * (x * z + w * y), s * (y * z - w * x), 1.0 - s * (x * x + y * y)),
        ];
        Self { axes, origin: pose.translation.vector.into() }
    }

    pub fn to_pose(&self) -> Pose {
        let rotation = Rotation::from_basis_unchecked(&self.axes.map(DVec::to_vector));
        Pose::from_parts(self.origin.to_vector().into(), Rotation::new_normalize(*rotation))
    }

    /// Whether the pose was finite. Any bad quaternion spoils this one entry of the axes.
    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        (self.axes[0].y + self.origin.sum()).is_finite()
    }

    #[inline(always)]
    pub fn rotate(&self, local: DVec) -> DVec {
        self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    #[inline(always)]
    pub fn unrotate(&self, vector: DVec) -> DVec {
        DVec::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    #[inline(always)]
    pub fn place(&self, local: DVec) -> DVec {
        self.rotate(local) + self.origin
    }

    #[inline(always)]
    pub fn localize(&self, point: DVec) -> DVec {
        self.unrotate(point - self.origin)
    }

    /// A frame that is given in this one, as seen from outside.
    #[inline(always)]
    pub fn place_frame(&self, local: &Self) -> Self {
        let [x, y, z] = local.axes;
        Self {
            axes: [self.rotate(x), self.rotate(y), self.rotate(z)],
            origin: self.place(local.origin),
        }
    }

    /// Another frame, as seen from this one.
    #[inline(always)]
    pub fn localize_frame(&self, other: &Self) -> Self {
        let [x, y, z] = other.axes;
        let axes = [self.unrotate(x), self.unrotate(y), self.unrotate(z)];
        Self { axes, origin: self.localize(other.origin) }
    }
}
