//! Bolt's values in parry's types.

use bolt_core::{Aabb, Point, Pose, Ray, Vector};
use parry3d::math;

/// The vector in parry's type.
#[inline]
pub fn vector(vector: Vector) -> math::Vector {
    math::Vector::new(vector.x, vector.y, vector.z)
}

/// The point in parry's type.
#[inline]
pub fn point(point: Point) -> math::Vector {
    vector(point.coords)
}

/// The pose in parry's type.
pub fn pose(pose: &Pose) -> math::Pose {
    let rotation = math::Rotation::from_array(pose.rotation.coords.into());
    math::Pose::from_parts(vector(pose.translation.vector), rotation)
}

/// The ray in parry's type, to be cast as far as 1.
pub fn ray(ray: &Ray) -> parry3d::query::Ray {
    parry3d::query::Ray::new(point(ray.origin()), vector(ray.direction()))
}

/// The bounds in parry's type.
pub fn aabb(bounds: &Aabb) -> parry3d::bounding_volume::Aabb {
    parry3d::bounding_volume::Aabb::new(point(bounds.min()), point(bounds.max()))
}
