//! Affine transforms, with the same bits on every platform.

use bolt_core::internal::VectorF64;
use bolt_core::nalgebra::{Matrix4, Quaternion, UnitQuaternion};

pub type Transform = Matrix4<f64>;

pub fn transform_point(transform: &Transform, point: VectorF64) -> VectorF64 {
    (transform * point.push(1.0)).xyz()
}

/// Whether it turns a solid inside out.
pub fn is_mirrored(transform: &Transform) -> bool {
    transform.fixed_view::<3, 3>(0, 0).determinant() < 0.0
}

/// A turn by `angle` radians. An axis of no length gives none.
pub fn rotation(axis: VectorF64, angle: f64) -> UnitQuaternion<f64> {
    let (sin, cos) = libm::sincos(angle / 2.0);
    let about =
        |axis: VectorF64| UnitQuaternion::new_unchecked(Quaternion::from_parts(cos, axis * sin));
    axis.try_normalize(0.0).map_or(UnitQuaternion::identity(), about)
}
