//! Deep overlaps, where a full search for a way out would cost far more than it gains.
//!
//! Showing that a place is blocked takes one overlapping pair. So likely places are tried, and the
//! body slides back from a free one. If all are blocked the shapes are interlocked, and no normal is
//! better than a pair's own.

use std::iter::successors;

use arrayvec::ArrayVec;
use bolt_contact::internal::{DepenetrationSearch, directions};
use bolt_core::internal::{DVec, Pair, larger, smaller};

use super::candidate::Candidate;
use crate::midphase::{PosedShape, Scene};

/// A move counts as short up to this many times the deepest pair's own. A corner of three square
/// walls takes the root of 3.
pub(super) const SHORT: f64 = 1.75;

/// An overlap is deep from this share of the smaller shape's size.
const DEEP: f64 = 0.03;

/// The places lie at least this share of that size away.
const SHARE_OF_SIZE: f64 = 0.125;

/// They also lie this many times the deepest pair's depth away, for a body of many parts and for a
/// convex one. That one is worth more trouble: it may be sunk far into a floor of tiles.
const TIMES_DEPTH: [f64; 2] = [1.05, 1.75];

/// How many of the pairs' own normals are tried, and the cosine from which two count as one. Each is
/// tried both ways, since a part that has gone through a thin one is nearer to the far side.
const MAX_NORMALS: usize = 4;
const SAME_NORMAL: f64 = 0.8;

/// Past a surface, each place lies this many times as far as the last.
const GROWTH: f64 = 2.0;

/// A way out that is within this many times the deepest pair's depth ends the trials.
const NEARLY_LEAST: f64 = 1.09;

/// What a few trials show of an overlap.
#[derive(Clone, Copy)]
pub(super) enum Overlap {
    /// It is shallow, or has a surface in it. Nothing was tried.
    Usual,
    /// This move frees the body, though a shorter one may too.
    Deep(DVec),
    Interlocked,
}

/// The diameter of the smaller shape. A group of obstacles counts as large.
pub(super) fn size(scene: &Scene) -> f64 {
    match scene.obstacle_count() {
        1 => smaller(scene.body.diameter(), scene.with_obstacle(0, PosedShape::diameter)),
        _ => scene.body.diameter(),
    }
}

pub(super) fn has_surface(scene: &Scene, candidates: &[Candidate]) -> bool {
    candidates.iter().any(|candidate| candidate.face.is_some()) || scene.body.surface().is_some()
}

pub(super) fn with_search<T>(scene: &Scene, ask: impl FnOnce(DepenetrationSearch) -> T) -> T {
    let neighbors = |shift, query_margin, visit: &mut dyn FnMut(&Pair) -> bool| {
        scene.any_near_moved(shift, query_margin, visit)
    };
    ask(DepenetrationSearch { neighbors: &neighbors, rounding: 0.0 })
}

impl Overlap {
    #[inline(always)]
    pub fn of(scene: &Scene, candidates: &[Candidate]) -> Self {
        if candidates.len() < 2 || has_surface(scene, candidates) {
            Self::Usual
        } else {
            Self::of_solids(scene, candidates)
        }
    }

    fn of_solids(scene: &Scene, candidates: &[Candidate]) -> Self {
        let depth_of = |candidate: &Candidate| larger(-candidate.contact.separation, 0.0);
        let (depth, size) = (candidates.iter().map(depth_of).fold(0.0, larger), size(scene));
        if depth <= DEEP * size {
            return Self::Usual;
        }
        let (mut push, mut middle, mut weight) = (DVec::ZERO, DVec::ZERO, 0.0);
        for candidate in candidates {
            push = push + candidate.contact.normal * depth_of(candidate);
            middle = middle + candidate.contact.point_b * depth_of(candidate);
            weight += depth_of(candidate);
        }
        let inward = scene.body.frame.origin - middle * (1.0 / weight);
        let mut normals = ArrayVec::<DVec, MAX_NORMALS>::new();
        let own_normals = std::iter::from_fn(|| {
            let is_new = |it: &&Candidate| {
                normals.iter().all(|known| known.dot(it.contact.normal).abs() < SAME_NORMAL)
            };
            let next = candidates
                .iter()
                .filter(is_new)
                .min_by(|a, b| a.contact.separation.total_cmp(&b.contact.separation))?;
            normals.try_push(next.contact.normal).ok().map(|()| next.contact.normal)
        });
        let length = larger(
            SHARE_OF_SIZE * size,
            TIMES_DEPTH[usize::from(!scene.body.kind.has_children())] * depth,
        );
        let mut places = [push, inward]
            .into_iter()
            .filter_map(DVec::try_normalize)
            .chain(own_normals.flat_map(|normal| [normal, -normal]))
            .map(|direction| direction * length);
        with_search(scene, |search| places.find(|&place| search.is_free(place)))
            .map_or(Self::Interlocked, Self::Deep)
    }
}

/// A short way out of an overlap with a surface, which is at least as long as the first length and
/// not much longer than the second. A small triangle is never deep, so only trials show that the
/// overlap is.
pub(super) fn past_surface(
    search: &DepenetrationSearch,
    hints: impl Iterator<Item = DVec> + Clone,
    [least, longest]: [f64; 2],
    size: f64,
) -> Option<DVec> {
    let (shallow, mut best) = (DEEP * size, None::<DVec>);
    let first = smaller(larger(NEARLY_LEAST * least, shallow), longest);
    for direction in directions(hints.clone(), SAME_NORMAL) {
        let place = match best {
            None => {
                let next =
                    |&length: &f64| (length < longest).then(|| smaller(GROWTH * length, longest));
                let mut places = successors(Some(first), next).map(|length| direction * length);
                places.find(|&place| search.is_free(place))
            }
            Some(best) if best.length() <= larger(NEARLY_LEAST * least, shallow) => break,
            // The slide would end where the best one did.
            Some(best) if best.dot(direction) > SAME_NORMAL * best.length() => None,
            Some(best) => Some(direction * best.length()).filter(|&place| search.is_free(place)),
        };
        best = place.map(|place| search.slide(place)).or(best);
    }
    let length = best.map_or(f64::INFINITY, DVec::length);
    if least > shallow || length <= SHORT * least || (length > shallow && best.is_some()) {
        return best;
    }
    // A shallow way out can be too narrow for any trial to land in.
    let found = search.search(hints, least, smaller(smaller(length, longest), shallow));
    found.filter(|found| found.length() < length).or(best)
}
