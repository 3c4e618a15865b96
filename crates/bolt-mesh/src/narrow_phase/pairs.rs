//! The queries over any two shapes, by whichever route the caller's door chooses for convex pairs.
//!
//! Two convex shapes go straight to that route. All else goes through a [`Traversal`].

use bolt_core::internal::Pair;
use bolt_core::internal::results::{Children, Distance, Impact, Motion};
use bolt_core::{Separation, ShapeHit, TrianglePoint, Vector};

use super::half_space::HalfSpaceQuery;
use super::{Best, Route};
use crate::internal_edges::{Cast, cast_on_triangle};
use crate::midphase::{Order, PosedShape, QueryPair, Traversal, pair_of};
use crate::triangles::locate;

#[inline(always)]
pub(crate) fn overlap<R: Route>(query: &QueryPair) -> bool {
    match query.convex() {
        Some(ref storage) => storage.pair(query.tolerance).is_some_and(|pair| R::overlap(&pair)),
        None => match HalfSpaceQuery::of(query) {
            Some(ref half_space) => half_space.overlap(),
            None => query.any_near(query.tolerance, |pair, _| R::overlap(pair)),
        },
    }
}

#[inline(always)]
pub(crate) fn distance<R: Route>(query: &QueryPair, limit: f64) -> Separation {
    let (found, children) = match query.convex() {
        Some(ref storage) => {
            let pair = storage.pair(query.tolerance);
            (pair.map_or(Distance::Beyond, |pair| R::distance(&pair, limit)), [None; 2])
        }
        None => match HalfSpaceQuery::of(query) {
            Some(ref half_space) => return half_space.distance(limit),
            None => least_distance::<R>(&query.shapes(), query.tolerance, limit),
        },
    };
    found.within(limit, children)
}

pub(crate) fn least_distance<R: Route>(
    [a, b]: &[PosedShape; 2],
    tolerance: f32,
    limit: f64,
) -> (Distance, Children) {
    let mut best = Best::new();
    Traversal { order: Order::Outward, tolerance, limit }.run(a, b, &mut |a, b, limit| {
        // Shapes in contact tie with every pair that touches.
        if !best.would_take(0.0, [a.id, b.id]) {
            return false;
        }
        let found = R::distance(&pair_of(a, b, tolerance), *limit);
        if found.distance() <= *limit && !matches!(found, Distance::Beyond) {
            *limit = best.offer(found.distance(), found, [a.id, b.id]);
        }
        false
    });
    best.best.unwrap_or((Distance::Beyond, [None; 2]))
}

#[inline(always)]
pub(crate) fn shapecast<R: Route>(query: &QueryPair, motion: Vector) -> Option<ShapeHit> {
    let motion = &Motion::new(motion.into())?;
    let (impact, children, triangle) = match query.convex() {
        Some(ref storage) => (R::cast(&storage.pair(query.tolerance)?, motion)?, [None; 2], None),
        None => match HalfSpaceQuery::of(query) {
            Some(ref half_space) => return half_space.cast(motion),
            None => first_impact(&query.shapes(), motion, query.tolerance, R::cast)?,
        },
    };
    let mut hit = impact.shape_hit(motion, children);
    hit.triangle = triangle;
    Some(hit)
}

pub(crate) fn first_impact(
    shapes: &[PosedShape; 2],
    motion: &Motion,
    tolerance: f32,
    cast: Cast,
) -> Option<(Impact, Children, Option<TrianglePoint>)> {
    first_impact_among(shapes, motion, tolerance, cast, |_, _| true)
}

/// Only the pairs of parts that `takes` accepts count.
#[inline(always)]
pub(super) fn first_impact_among(
    [a, b]: &[PosedShape; 2],
    motion: &Motion,
    tolerance: f32,
    cast: Cast,
    takes: impl Fn(&Pair, Children) -> bool,
) -> Option<(Impact, Children, Option<TrianglePoint>)> {
    let target = b.surface();
    let has_triangles = target.is_some() || a.surface().is_some();
    let mut best = Best::new();
    let traversal = Traversal { order: Order::Along(*motion), tolerance, limit: motion.limit };
    traversal.run(a, b, &mut |a, b, limit| {
        // A cast that starts in contact ties with every part that it touches.
        if !best.would_take(0.0, [a.id, b.id]) {
            return false;
        }
        let (pair, motion) = (pair_of(a, b, tolerance), &motion.up_to(*limit));
        if !takes(&pair, [a.id, b.id]) {
            return false;
        }
        let impact = if has_triangles {
            cast_on_triangle(&pair, motion, b.clear, cast)
        } else {
            cast(&pair, motion)
        };
        if let Some(impact) = impact {
            let triangle = target.and_then(|surface| locate(&pair, &impact, surface.mesh_scale));
            *limit = best.offer(impact.distance, (impact, triangle), [a.id, b.id]);
        }
        false
    });
    best.best.map(|((impact, triangle), children)| (impact, children, triangle))
}
