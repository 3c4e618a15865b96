//! Hands two convex shapes to their own entry points, which skip all that parts need.

use bolt_contact::Manifold;
use bolt_contact::internal::{BLANK_MANIFOLD, ConvexQuery, Reuse, manifold_cached};
use bolt_core::Pose;

use super::{Cache, Options, Patch};
use crate::shapes::{Kind, ShapeRef};

/// The query, if both shapes are convex.
#[inline(always)]
pub(super) fn convex_query<'q>(
    poses: [&'q Pose; 2],
    [a, b]: [&'q ShapeRef; 2],
    options: &Options,
) -> Option<ConvexQuery<'q>> {
    let (Kind::Convex(a), Kind::Convex(b)) = (&a.0, &b.0) else { return None };
    Some(ConvexQuery {
        poses,
        shapes: [a, b],
        tolerance: options.tolerance(),
        prediction: options.prediction(),
    })
}

/// Replaces the contents of `manifolds` with the shapes' one, if they have it.
#[inline(always)]
pub(super) fn convex_manifolds(
    query: &ConvexQuery,
    options: &Options,
    cache: Option<&mut Cache>,
    manifolds: &mut Vec<Manifold>,
) {
    // Overwriting a manifold that is there spares a copy. A repeated miss never touches the heap.
    if manifolds.is_empty() {
        return first_manifold(query, options, cache, manifolds);
    }
    manifolds.truncate(1);
    if !find(query, options, cache, &mut manifolds[0]) {
        manifolds.clear();
    }
}

#[inline(never)]
fn first_manifold(
    query: &ConvexQuery,
    options: &Options,
    cache: Option<&mut Cache>,
    manifolds: &mut Vec<Manifold>,
) {
    let mut manifold = BLANK_MANIFOLD;
    if find(query, options, cache, &mut manifold) {
        // A caller may keep a list for each of thousands of pairs.
        manifolds.reserve_exact(1);
        manifolds.push(manifold);
    }
}

/// As [`convex_manifolds`], for a patch.
pub(super) fn convex_patches(
    query: &ConvexQuery,
    options: &Options,
    cache: Option<&mut Cache>,
    patches: &mut Vec<Patch>,
) {
    let mut manifold = BLANK_MANIFOLD;
    if !find(query, options, cache, &mut manifold) {
        return patches.clear();
    }
    patches.truncate(1);
    match patches.first_mut() {
        Some(patch) => patch.overwrite(&manifold),
        None => patches.push(Patch::from(&manifold)),
    }
}

#[inline(always)]
fn find(
    query: &ConvexQuery,
    options: &Options,
    cache: Option<&mut Cache>,
    manifold: &mut Manifold,
) -> bool {
    let Some(cache) = cache else { return query.manifold(manifold) };
    let reuse = Reuse { distance: options.reuse_distance(), angle: options.reuse_angle() };
    manifold_cached(query, reuse, &mut cache.convex, manifold)
}
