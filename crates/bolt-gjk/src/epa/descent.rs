//! A local descent on the penetration depth, for when EPA's polytope is full.
//!
//! Round shapes near a common axis have a whole ring of directions of nearly least depth, and a
//! polytope needs hundreds of faces to rule them out. Its best direction is close, though. Move A
//! clear along a direction `n`, and GJK finds the closest direction `m` from there. The separation
//! along `m` is then the distance, which is at least that along `n`, so `m` is never deeper.

use std::ops::Range;

use arrayvec::ArrayVec;
use bolt_core::internal::results::Distance;
use bolt_core::internal::{
    ConvexProxy, Core, DVec, Pair, Posed, PosedRef, Thresholds, Witness, smaller,
};

use super::polytope::{MAX_FACES, Polytope};
use crate::gjk::distance;

/// Each round is one GJK search. Most pairs settle in ten, but a speck within a near sphere needs many.
const MAX_ROUNDS: usize = 512;

/// How far beyond touching A is moved, as a share of the pair's size. Less converges faster, but
/// makes GJK's direction noisier.
const RETREAT: f64 = 1.0 / 32.0;

/// GJK's direction is only good to the square root of its gap, so it refines this share of the accuracy.
const REFINEMENT: f64 = 1e-3;

/// There can be several valleys of nearly equal depth. Starts count as distinct below the first
/// cosine. The few that are best after one step are followed down, if they differ by the second.
const DISTINCT_STARTS: f64 = 0.999;
const DISTINCT_VALLEYS: f64 = 0.95;
const MAX_VALLEYS: usize = 4;

/// `nearest` is the normal that the polytope would have tried next.
#[cold]
#[inline(never)]
pub(super) fn refine_depth(pair: &Pair, nearest: DVec, polytope: &Polytope) -> Witness {
    let mut best = follow_valley(pair, nearest);
    // Only through a face that is nearer than the best depth can there be a shorter way out.
    let deepest = -best.separation - pair.radius - pair.thresholds.accuracy;
    let mut starts = ArrayVec::<(DVec, f64), { MAX_FACES + 1 }>::new();
    // The narrowest valleys lie where the shapes' own flat faces point.
    let flat = face_normals(pair.b).chain(face_normals(pair.a).map(|outward| -outward));
    let widest = flat
        .map(|normal| (normal, pair.separation_along(normal)))
        .max_by(|a, b| a.1.total_cmp(&b.1));
    starts.extend(widest.filter(|&(_, separation)| separation > best.separation));
    let mut tried = ArrayVec::<DVec, { MAX_FACES + 1 }>::from_iter([best.normal]);
    for face in polytope.faces().filter(|face| face.distance < deepest) {
        if tried.iter().all(|other| other.dot(-face.outward) < DISTINCT_STARTS) {
            tried.push(-face.outward);
            starts
                .extend(descend(pair, -face.outward).map(|start| (start.normal, start.separation)));
        }
    }
    // Ties go by direction, and not by whatever order this compiler's sort leaves.
    let bits = |normal: DVec| normal.to_array().map(f64::to_bits);
    starts.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(bits(a.0).cmp(&bits(b.0))));
    tried.clear();
    for &(start, _) in &starts {
        if tried.len() < MAX_VALLEYS
            && tried.iter().all(|other| other.dot(start) < DISTINCT_VALLEYS)
        {
            tried.push(start);
            let other = follow_valley(pair, start);
            best = if other.separation > best.separation { other } else { best };
        }
    }
    best
}

/// The outward normals of a hull's faces, and both ways along any shape's axes.
fn face_normals<'a>(shape: PosedRef<'a>) -> impl Iterator<Item = DVec> + 'a {
    let hull = match shape.proxy.core {
        Core::Hull { geometry, scale } => {
            Some((geometry.polytope(), DVec::from(scale).cofactors()))
        }
        _ => None,
    };
    let of_hull = hull.into_iter().flat_map(|(polytope, stretch)| {
        polytope
            .faces()
            .filter_map(move |face| DVec::from(face.normal()).scaled(stretch).try_normalize())
    });
    of_hull
        .chain(DVec::AXES.into_iter().flat_map(|axis| [axis, -axis]))
        .map(|normal| shape.frame.rotate(normal))
}

fn follow_valley(pair: &Pair, start: DVec) -> Witness {
    let Some(mut best) = descend(pair, start) else {
        return pair.witness(pair.support(-start), start);
    };
    let (rounds, slight) = (&mut (0..MAX_ROUNDS), pair.thresholds.accuracy * REFINEMENT);
    loop {
        let further = run_on(pair, best, slight, rounds);
        let gain = further.separation - best.separation;
        best = further;
        if gain <= slight || Range::is_empty(rounds) {
            // Only after a plain step, from where the search has settled, do the points lie opposite.
            return descend(pair, best.normal).unwrap_or(best);
        }
    }
}

/// Along a nearly level valley a plain step is tiny, so this doubles its stride while that pays.
fn run_on(pair: &Pair, mut best: Witness, slight: f64, rounds: &mut Range<usize>) -> Witness {
    let (mut step, mut stride, mut to_beat) = (DVec::ZERO, 0.0, 0.0);
    for _ in rounds {
        let from = (best.normal + step * stride).try_normalize();
        let Some(next) = from.and_then(|from| descend(pair, from)) else { break };
        let gain = next.separation - best.separation;
        if gain > 0.0 {
            (step, best) = (next.normal - best.normal, next);
        }
        // Slight gains count while they grow. A long stride that fails may only have missed a bend.
        (stride, to_beat) = match (gain > to_beat, stride) {
            (true, 0.0) => (1.0, smaller(gain, slight)),
            (true, _) => (2.0, smaller(gain, slight)),
            (false, 2.0) => (0.5, slight),
            (false, _) => break,
        };
    }
    best
}

/// The contact whose normal GJK finds once A has been moved clear along `normal`.
fn descend(pair: &Pair, normal: DVec) -> Option<Witness> {
    let retreat =
        RETREAT * (pair.a.proxy.core_bounding_radius + pair.b.proxy.core_bounding_radius) as f64;
    let shift = normal * (retreat - pair.support(-normal).point.dot(normal));
    let (a, b) = (&core_of(pair.a), &core_of(pair.b));
    let fine = pair.thresholds.accuracy * REFINEMENT;
    let thresholds = Thresholds { contact: fine, accuracy: fine, resolution: fine };
    let cores =
        Pair { a: a.into(), b: b.into(), offset: pair.offset + shift, radius: 0.0, thresholds };
    let Distance::Apart(Witness { point_a, point_b, normal, .. }) = distance(&cores, f64::INFINITY)
    else {
        return None;
    };
    Some(Witness {
        point_a: point_a - shift - normal * pair.a.proxy.radius as f64,
        point_b: point_b + normal * pair.b.proxy.radius as f64,
        normal,
        separation: pair.separation_along(normal),
    })
}

fn core_of<'a>(shape: PosedRef<'a>) -> Posed<'a> {
    Posed { proxy: ConvexProxy { radius: 0.0, ..*shape.proxy }, frame: *shape.frame }
}
