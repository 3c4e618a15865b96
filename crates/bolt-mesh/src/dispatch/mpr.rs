//! MPR's contact for every pair of children that touch.
//!
//! Both functions replace the contents of `hits`, ordered by A's child and then B's. Child ids,
//! points and normals follow the order of the arguments.

use bolt_core::Pose;
use bolt_core::internal::larger;
use bolt_mpr::Hit;
use bolt_mpr::internal::{MIN_TOLERANCE, mpr};

use crate::midphase::QueryPair;
use crate::shapes::ShapeRef;

/// The contacts between a mesh and a convex shape, given in either order. The convex shape's
/// child id is `None`.
///
/// ```
/// use bolt::dispatch::mpr;
/// use bolt::prelude::*;
///
/// let tile = Cuboid::new(Vector::repeat(2.0))?;
/// let floor = Composite::new([-2.0, 0.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), tile)))?;
/// let (ball, sunk) = (Sphere::new(0.5)?, Pose::translation(2.0, 1.25, 0.0));
///
/// let mut hits = Vec::new();
/// mpr::mesh_primitive(&sunk, &ball, &Pose::identity(), &floor, 1e-4, &mut hits);
/// assert_eq!((hits.len(), hits[0].depth), (1, 0.25));
/// assert_eq!((hits[0].child_a, hits[0].child_b.unwrap().index()), (None, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn mesh_primitive<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
    hits: &mut Vec<Hit>,
) {
    collect(
        &QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), larger(tolerance, MIN_TOLERANCE)),
        hits,
    );
}

/// The contacts between two meshes, whose trees are descended together.
///
/// The original library has a function for each case. Here either takes any two shapes.
#[inline]
pub fn mesh_mesh<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    tolerance: f32,
    hits: &mut Vec<Hit>,
) {
    mesh_primitive(pose_a, a, pose_b, b, tolerance, hits);
}

fn collect(query: &QueryPair, hits: &mut Vec<Hit>) {
    hits.clear();
    query.any_near(query.tolerance, |pair, children| {
        if let Some(mut hit) = mpr(pair).hit() {
            [hit.child_a, hit.child_b] = children;
            hits.push(hit);
        }
        false
    });
    hits.sort_unstable_by_key(|hit| (hit.child_a, hit.child_b));
}
