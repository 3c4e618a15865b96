//! A pose in the form that queries compute with.

use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{Level, f64x2};

use super::DVec;
use crate::{Pose, Rotation};

/// Orthonormal axes and an origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The images of X, Y and Z.
    pub axes: [DVec; 3],
    /// The image of the origin.
    pub origin: DVec,
}

impl Frame {
    /// The frame that only translates.
    #[inline(always)]
    pub const fn at(origin: DVec) -> Self {
        Self { axes: DVec::AXES, origin }
    }

    /// The frame of a pose, whose quaternion need not be of unit length.
    #[inline(always)]
    pub fn new(pose: &Pose) -> Self {
        let [x, y, z, w] = pose.rotation.coords.data.0[0];
        let turned = Self::turned_by([x as f64, y as f64, z as f64, w as f64]);
        Self { origin: pose.translation.vector.into(), ..turned }
    }

    /// The frame that only turns, by a quaternion of any length.
    #[inline(always)]
    pub fn turned_by(quaternion: [f64; 4]) -> Self {
        let [x, y, z] = axes(quaternion, 1.0);
        Self { axes: [x.into(), y.into(), z.into()], origin: DVec::ZERO }
    }

    /// Two frames for the cost of one.
    #[inline(always)]
    pub fn both(a: &Pose, b: &Pose) -> [Self; 2] {
        fearless_simd::dispatch!(Level::baseline(), simd => {
            let (of_a, of_b) = (&a.rotation.coords.data.0[0], &b.rotation.coords.data.0[0]);
            let zip = |index: usize| f64x2::load_array(simd, [of_a[index] as f64, of_b[index] as f64]);
            let axes = axes([zip(0), zip(1), zip(2), zip(3)], f64x2::splat(simd, 1.0));
            let axis = |[x, y, z]: [f64x2<_>; 3], lane: usize| DVec::new(x[lane], y[lane], z[lane]);
            let frame = |pose: &Pose, lane| Self {
                axes: [axis(axes[0], lane), axis(axes[1], lane), axis(axes[2], lane)],
                origin: pose.translation.vector.into(),
            };
            [frame(a, 0), frame(b, 1)]
        })
    }

    /// The nearest pose.
    pub fn to_pose(&self) -> Pose {
        let rotation = Rotation::from_basis_unchecked(&self.axes.map(DVec::to_vector));
        Pose::from_parts(self.origin.to_vector().into(), Rotation::new_normalize(*rotation))
    }

    /// Whether the pose was finite. Any bad quaternion spoils this one entry of the axes.
    #[inline(always)]
    pub fn is_finite(&self) -> bool {
        (self.axes[0].y + self.origin.sum()).is_finite()
    }

    /// A local vector, as seen from outside.
    #[inline(always)]
    pub fn rotate(&self, local: DVec) -> DVec {
        self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// An outside vector, as seen from this frame.
    #[inline(always)]
    pub fn inverse_rotate(&self, vector: DVec) -> DVec {
        DVec::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    /// A local point, as seen from outside.
    #[inline(always)]
    pub fn transform_point(&self, local: DVec) -> DVec {
        self.rotate(local) + self.origin
    }

    /// An outside point, as seen from this frame.
    #[inline(always)]
    pub fn inverse_transform_point(&self, point: DVec) -> DVec {
        self.inverse_rotate(point - self.origin)
    }

    /// A frame that is given in this one, as seen from outside.
    #[inline(always)]
    pub fn transform_frame(&self, local: &Self) -> Self {
        let [x, y, z] = local.axes;
        Self {
            axes: [self.rotate(x), self.rotate(y), self.rotate(z)],
            origin: self.transform_point(local.origin),
        }
    }

    /// Another frame, as seen from this one.
    #[inline(always)]
    pub fn inverse_transform_frame(&self, other: &Self) -> Self {
        let [x, y, z] = other.axes;
        let axes = [self.inverse_rotate(x), self.inverse_rotate(y), self.inverse_rotate(z)];
        Self { axes, origin: self.inverse_transform_point(other.origin) }
    }
}

/// The axes that a quaternion turns to.
#[inline(always)]
fn axes<T>([x, y, z, w]: [T; 4], one: T) -> [[T; 3]; 3]
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T> + Div<Output = T>,
{
    // An `f32` quaternion is not exactly of unit length; dividing keeps the axes orthonormal.
    let s = (one + one) / ((x * x + y * y) + (z * z + w * w));
    [
        [one - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)],
        [s * (x * y - w * z), one - s * (x * x + z * z), s * (y * z + w * x)],
        [s * (x * z + w * y), s * (y * z - w * x), one - s * (x * x + y * y)],
    ]
}
