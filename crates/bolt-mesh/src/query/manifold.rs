//! Contact manifolds for any two shapes.

use bolt_contact::Manifold;
use bolt_contact::internal::{manifold, manifold_cached};
use bolt_core::Pose;
use bolt_core::internal::Pair;
use bolt_core::internal::results::Children;

use super::{Cache, Options};
use crate::internal_edges::{InternalEdges, each_answer};
use crate::midphase::QueryPair;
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
    fn inner(query: &QueryPair, prediction: f32, manifolds: &mut Vec<Manifold>) {
        collect(query, prediction, manifolds, |pair, _| manifold(pair, prediction as f64));
    }
    inner(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options.prediction(),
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
    fn inner(query: &QueryPair, prediction: f32, cache: &mut Cache, manifolds: &mut Vec<Manifold>) {
        collect(query, prediction, manifolds, |pair, children| {
            manifold_cached(pair, prediction as f64, cache.manifolds.entry(children))
        });
        cache.manifolds.finish();
    }
    inner(
        &QueryPair::new(pose_a, a, pose_b, b, options.tolerance()),
        options.prediction(),
        cache,
        manifolds,
    );
}

/// Offers the [`manifolds`], in no particular order.
pub fn each_manifold<'a>(
    (pose_a, a): (&Pose, ShapeRef<'a>),
    (pose_b, b): (&Pose, ShapeRef<'a>),
    options: &Options,
    visit: &mut dyn FnMut(Manifold),
) {
    let query = QueryPair::new(pose_a, a, pose_b, b, options.tolerance());
    let prediction = options.prediction();
    visit_manifolds(&query, prediction, |pair, _| manifold(pair, prediction as f64), visit);
}

#[inline(always)]
fn collect(
    query: &QueryPair,
    prediction: f32,
    manifolds: &mut Vec<Manifold>,
    find: impl FnMut(&Pair, Children) -> Option<Manifold>,
) {
    manifolds.clear();
    visit_manifolds(query, prediction, find, |manifold| manifolds.push(manifold));
    manifolds.sort_unstable_by_key(|manifold| (manifold.child_a, manifold.child_b));
}

#[inline(always)]
fn visit_manifolds(
    query: &QueryPair,
    prediction: f32,
    mut find: impl FnMut(&Pair, Children) -> Option<Manifold>,
    mut visit: impl FnMut(Manifold),
) {
    if let Some(ref storage) = query.convex() {
        if let Some(ref pair) = storage.pair(query.tolerance)
            && let Some(manifold) = find(pair, [None; 2])
        {
            visit(manifold);
        }
        return;
    }
    let at_edges = |edges: &InternalEdges, pair: &Pair, found| edges.manifold(pair, found);
    each_answer(query, prediction, at_edges, find, |mut manifold, children| {
        [manifold.child_a, manifold.child_b] = children;
        visit(manifold);
    });
}
