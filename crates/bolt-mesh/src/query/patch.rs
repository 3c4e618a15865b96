//! Contact patches for any two shapes.

use bolt_core::Pose;

use super::convex::{convex_patches, convex_query};
use super::{Cache, Options, Patch};
use crate::midphase::QueryPair;
use crate::narrow_phase::patches_of_parts;
use crate::shapes::ShapeRef;

/// Replaces the contents of `patches` with what a solver needs to rest A on B: the
/// [`manifolds`](super::manifolds), with those of nearly equal normal merged into one of at most four
/// points. It keeps the deepest point and the widest support.
///
/// ```
/// use bolt::prelude::*;
///
/// let (cube, floor) = (Cuboid::new(Vector::repeat(4.0))?, HeightField::new(9, 9, &[0.0; 81])?);
/// let (resting, mut patches) = (Pose::translation(4.2, 1.999, 4.3), Vec::new());
/// query::patches(&resting, &cube, &Pose::identity(), &floor, &Options::default(), &mut patches);
/// assert_eq!((patches.len(), patches[0].normal, patches[0].points().len()), (1, Vector::y(), 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "manifold reduction")]
#[inline]
pub fn patches<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    patches: &mut Vec<Patch>,
) {
    let (a, b) = (&a.into(), &b.into());
    if let Some(ref convex) = convex_query([pose_a, pose_b], [a, b], options) {
        return convex_patches(convex, options, None, patches);
    }
    patches.clear();
    patches_of_parts(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options,
        None,
        patches,
    );
}

/// As [`patches`], but much cheaper for shapes that have barely moved since the last call.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, floor) = (Sphere::new(0.5)?, HeightField::new(9, 9, &[0.0; 81])?);
/// let (mut cache, mut patches) = (query::Cache::default(), Vec::new());
/// for frame in 0..60 {
///     let pose = Pose::translation(1.0 + frame as f32 * 0.1, 0.499, 4.0);
///     query::patches_cached(&pose, &ball, &Pose::identity(), &floor, &Options::default(), &mut cache, &mut patches);
///     assert_eq!((patches.len(), patches[0].points().len()), (1, 1));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn patches_cached<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    cache: &mut Cache,
    patches: &mut Vec<Patch>,
) {
    let (a, b) = (&a.into(), &b.into());
    if let Some(ref convex) = convex_query([pose_a, pose_b], [a, b], options) {
        return convex_patches(convex, options, Some(cache), patches);
    }
    patches.clear();
    patches_of_parts(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options,
        Some(&mut cache.parts),
        patches,
    );
}
