//! Rays that go on past their first hit.

use bolt_core::{Pose, Ray, RayHit};

use super::Options;
use crate::midphase::PosedShape;
use crate::narrow_phase::{self, Departure, is_same_crossing};
use crate::shapes::ShapeRef;

/// Where a ray first comes out of a shape, whether it starts inside or has to enter first. The normal
/// points outward, so along the ray. There is no answer if the ray misses, or ends inside.
///
/// The seams between a composite's children are no way out, nor are the triangles within a closed
/// mesh. An open mesh or a height field is left where the ray crosses it from back to front.
///
/// ```
/// use bolt::prelude::*;
///
/// let (wall, here) = (Cuboid::new(Vector::new(0.5, 4.0, 4.0))?, Pose::identity());
/// let (shot, options) = (Ray::new(Point::new(-2.0, 0.0, 0.0), Vector::x() * 8.0), Options::default());
/// let entry = query::raycast(&shot, &here, &wall, &options).unwrap();
/// let exit = query::ray_exit(&shot, &here, &wall, &options).unwrap();
/// assert_eq!((exit.distance - entry.distance, exit.normal), (0.5, Some(Vector::x())));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
#[doc(alias("thickness", "solid", "hollow"))]
pub fn ray_exit<'a>(
    ray: &Ray,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
) -> Option<RayHit> {
    narrow_phase::ray_exit(ray, &PosedShape::new(pose, shape.into()), options.tolerance())
}

/// Replaces the contents of `hits` with where a ray crosses a mesh or a height field, or first touches
/// each child of a composite, near to far. A crossing through an edge or a vertex is given once.
///
/// ```
/// use bolt::prelude::*;
///
/// let cube = bolt::tessellate(&Cuboid::new(Vector::repeat(2.0))?, 0.01)?;
/// let mesh = TriMesh::new(cube.vertices(), cube.triangles())?;
///
/// let (ray, mut hits) = (Ray::new(Point::new(-4.0, 0.0, 0.0), Vector::x() * 8.0), Vec::new());
/// query::raycast_all(&ray, &Pose::identity(), &mesh, &Options::default(), &mut hits);
/// assert_eq!(hits.iter().map(|hit| hit.distance).collect::<Vec<_>>(), [3.0, 5.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn raycast_all<'a>(
    ray: &Ray,
    pose: &Pose,
    shape: impl Into<ShapeRef<'a>>,
    options: &Options,
    hits: &mut Vec<RayHit>,
) {
    let target = (pose, shape.into());
    hits.clear();
    Departure::of_ray(ray, target, options)
        .each_ray_hit(ray, target, options, |hit| hits.push(hit));
    hits.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance).then(a.child.cmp(&b.child)));
    hits.dedup_by(|next, first| is_same_crossing(ray, [first, next], options));
}
