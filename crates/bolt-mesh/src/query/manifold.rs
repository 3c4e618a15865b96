//! Contact manifolds for any two shapes.

use bolt_contact::Manifold;
use bolt_core::Pose;

use super::convex::{convex_manifolds, convex_query};
use super::{Cache, Options};
use crate::midphase::QueryPair;
use crate::narrow_phase::manifolds_of_parts;
use crate::shapes::ShapeRef;

/// Replaces the contents of `manifolds` with one for each pair of children that is in contact, or
/// within the prediction distance. They are ordered by A's child and then B's.
///
/// ```
/// use bolt::prelude::*;
///
/// let (cube, hovering) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.0, 1.01, 0.0));
/// let (options, mut manifolds) = (Options::default().with_prediction(0.02), Vec::new());
/// query::manifolds(&hovering, &cube, &Pose::identity(), &cube, &options, &mut manifolds);
/// assert_eq!(manifolds[0].points().len(), 4);
/// assert!(manifolds[0].depth() < 0.0);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn manifolds<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    manifolds: &mut Vec<Manifold>,
) {
    let (a, b) = (&a.into(), &b.into());
    if let Some(ref convex) = convex_query([pose_a, pose_b], [a, b], options) {
        return convex_manifolds(convex, options, None, manifolds);
    }
    manifolds.clear();
    manifolds_of_parts(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options,
        None,
        manifolds,
    );
}

/// As [`manifolds`], but much cheaper for shapes that have barely moved since the last call.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::query::Cache;
///
/// let (cube, floor) = (Cuboid::new(Vector::repeat(1.0))?, Cuboid::new(Vector::new(9.0, 1.0, 9.0))?);
/// let (mut cache, mut manifolds) = (Cache::default(), Vec::new());
/// for frame in 0..60 {
///     let pose = Pose::translation(frame as f32 * 0.01, 0.999, 0.0);
///     query::manifolds_cached(&pose, &cube, &Pose::identity(), &floor, &Options::default(), &mut cache, &mut manifolds);
///     assert_eq!(manifolds[0].points().len(), 4);
/// }
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn manifolds_cached<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    cache: &mut Cache,
    manifolds: &mut Vec<Manifold>,
) {
    let (a, b) = (&a.into(), &b.into());
    if let Some(ref convex) = convex_query([pose_a, pose_b], [a, b], options) {
        return convex_manifolds(convex, options, Some(cache), manifolds);
    }
    manifolds.clear();
    manifolds_of_parts(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options,
        Some(&mut cache.parts),
        manifolds,
    );
}
