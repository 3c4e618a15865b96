//! Contact manifolds for any two shapes.

use bolt_contact::Manifold;
use bolt_contact::internal::{manifold, manifold_cached};
use bolt_core::Pose;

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
    fn inner(query: &QueryPair, options: &Options, manifolds: &mut Vec<Manifold>) {
        manifolds.clear();
        let Some(ref storage) = query.convex() else {
            return manifolds_of_parts(query, options, None, manifolds);
        };
        let pair = storage.pair(query.tolerance);
        manifolds.extend(pair.and_then(|pair| manifold(&pair, options.prediction() as f64)));
    }
    inner(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance()), options, manifolds);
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
    fn inner(
        query: &QueryPair,
        options: &Options,
        cache: &mut Cache,
        manifolds: &mut Vec<Manifold>,
    ) {
        manifolds.clear();
        let Some(ref storage) = query.convex() else {
            return manifolds_of_parts(query, options, Some(&mut cache.parts), manifolds);
        };
        let (pair, prediction) = (storage.pair(query.tolerance), options.prediction() as f64);
        manifolds
            .extend(pair.and_then(|pair| manifold_cached(&pair, prediction, &mut cache.convex)));
    }
    inner(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance()), options, cache, manifolds);
}
