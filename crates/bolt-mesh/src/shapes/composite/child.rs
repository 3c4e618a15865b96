//! One convex part of a composite.

use bolt_core::internal::{ConvexProxy, DVec, Frame, Posed};
use bolt_core::{Aabb, Convex, Pose, Rotation, Vector};

use crate::MeshError;

/// The shear that a quarter turn's rounding can cause, as a share of the largest factor.
const SHEAR_OF_ROUNDING: f64 = 1e-5;

/// A convex shape at its pose in a composite, at the composite's present size and margin.
#[derive(Clone, Debug, PartialEq)]
pub struct Child {
    shape: Convex,
    frame: Frame,
    pose: Pose,
}

impl Child {
    /// The shape. Its margin is its own plus the composite's.
    pub fn shape(&self) -> &Convex {
        &self.shape
    }

    /// The pose in the composite's frame.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    pub(crate) fn new(index: usize, pose: Pose, shape: Convex) -> Result<Self, MeshError> {
        let frame = Frame::new(&pose);
        if !frame.is_finite() {
            let (translation, rotation) =
                (pose.translation.vector.into(), pose.rotation.coords.into());
            return Err(MeshError::InvalidPose { index, translation, rotation });
        }
        Ok(Self { shape, frame, pose })
    }

    /// The child once its composite is scaled and given a margin.
    pub(crate) fn adjusted(
        &self,
        index: usize,
        scale: Vector,
        margin: f32,
    ) -> Result<Self, MeshError> {
        let own_scale =
            self.own_scale(scale).ok_or(MeshError::ShearedChild { index, scale: scale.into() })?;
        let shape = self
            .shape
            .scaled(own_scale)
            .map_err(|cause| MeshError::InvalidChild { index, cause })?;
        let position = self.pose.translation.vector.component_mul(&scale);
        let pose = Pose::from_parts(position.into(), self.pose.rotation);
        Self::new(index, pose, shape.with_margin(self.shape.margin() + margin))
    }

    /// The composite's scale along the child's own axes, unless it shears them.
    fn own_scale(&self, scale: Vector) -> Option<Vector> {
        if scale == Vector::repeat(scale.x) {
            return Some(scale);
        }
        let limit = SHEAR_OF_ROUNDING * scale.amax() as f64;
        let [x, y, z] = self.frame.axes.map(|axis| {
            let stretched = axis.scaled(scale.into());
            let factor = stretched.dot(axis);
            ((stretched - axis * factor).length() <= limit).then_some(factor as f32)
        });
        Some(Vector::new(x?, y?, z?))
    }

    #[inline(always)]
    pub(crate) fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The bounds in the composite's frame.
    pub(crate) fn bounds(&self) -> Aabb {
        Posed { proxy: self.shape.inflated_proxy(), frame: self.frame }.bounds()
    }

    /// The bounds without any margin, which is what a size measures.
    pub(crate) fn bare_bounds(&self) -> Aabb {
        let proxy = self.shape.inflated_proxy();
        Posed {
            proxy: ConvexProxy { radius: proxy.radius - self.shape.margin(), ..proxy },
            frame: self.frame,
        }
        .bounds()
    }

    /// The distance from the composite's origin to the child's furthest point, or a bound on it.
    pub(crate) fn circumradius(&self) -> f32 {
        let proxy = self.shape.inflated_proxy();
        let furthest = proxy
            .core
            .vertices()
            .map(|vertex: DVec| self.frame.transform_point(vertex).length())
            .reduce(f64::max);
        furthest.unwrap_or(self.frame.origin.length() + proxy.core_bounding_radius as f64) as f32
            + proxy.radius
    }

    /// The child in the world, when the composite stands at `frame`.
    #[inline(always)]
    pub(crate) fn posed(&self, frame: &Frame) -> Posed<'_> {
        let frame = if self.pose.rotation.coords == Rotation::identity().coords {
            Frame { origin: frame.transform_point(self.frame.origin), ..*frame }
        } else {
            frame.transform_frame(&self.frame)
        };
        Posed { proxy: self.shape.inflated_proxy(), frame }
    }
}
