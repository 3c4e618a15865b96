//! Contact point reduction: the four points that best stand for a contact area, as in Gregorius,
//! "Robust Contact Creation for Physics Simulations" (GDC 2015).

use bolt_core::internal::{DVec, larger};

use super::clip::{Candidate, Candidates};

/// A later point must be this much better to win. Symmetric shapes then choose the same points in
/// every frame, where rounding would otherwise decide.
const PREFERENCE: f64 = 1.02;

/// Keeps the outermost of the deepest points, the one furthest from it, and the two that add the
/// most area. `least` is the least gap. Lengths within `close` of each other count as equal.
#[inline(always)]
pub(super) fn reduce(candidates: &mut Candidates, least: f64, close: f64) {
    let is_distinct = |(index, one): (usize, &Candidate)| {
        candidates[..index]
            .iter()
            .all(|other| (one.on_b - other.on_b).xy().length_squared() > close * close)
    };
    // Three or four may lie in a line, which does no harm.
    if candidates.len() > 4 || !candidates.iter().enumerate().all(is_distinct) {
        let count = choose(candidates, least, close);
        candidates.truncate(count);
    }
}

/// Moves the chosen points to the front, and says how many they are.
#[inline(always)]
pub fn choose(candidates: &mut [Candidate], least: f64, close: f64) -> usize {
    let sum = candidates.iter().fold(DVec::ZERO, |sum, candidate| sum + candidate.on_b);
    let middle = sum * (1.0 / candidates.len() as f64);
    let outlying = |candidate: &Candidate| {
        let distance = (candidate.on_b - middle).xy().length_squared();
        if candidate.separation <= least + close { distance } else { -1.0 }
    };
    let Some(first) = promote(candidates, -0.5, outlying) else { return 0 };

    let from_first = |candidate: &Candidate| (candidate.on_b - first).xy();
    let Some(second) = promote(&mut candidates[1..], close * close, |candidate| {
        from_first(candidate).length_squared()
    }) else {
        return 1;
    };

    let base = (second - first).xy();
    let least_area = close * base.length();
    let Some(third) = promote(&mut candidates[2..], least_area, |candidate| {
        base.perp_dot(from_first(candidate)).abs()
    }) else {
        return 2;
    };

    let apex = third - first;
    let outward = -(1f64.copysign(base.perp_dot(apex)));
    let added = |candidate: &Candidate| {
        let point = from_first(candidate);
        let beyond_sides = larger(base.perp_dot(point) * outward, point.perp_dot(apex) * outward);
        larger(beyond_sides, (apex - base).perp_dot(point - base) * outward)
    };
    3 + usize::from(promote(&mut candidates[3..], least_area, added).is_some())
}

/// Swaps the best candidate to the front, if any scores over `to_beat`.
#[inline(always)]
fn promote(
    candidates: &mut [Candidate],
    mut to_beat: f64,
    score: impl Fn(&Candidate) -> f64,
) -> Option<DVec> {
    let mut best = usize::MAX;
    for (index, candidate) in candidates.iter().enumerate() {
        let score = score(candidate);
        (best, to_beat) = std::hint::select_unpredictable(
            score > to_beat,
            (index, score * PREFERENCE),
            (best, to_beat),
        );
    }
    let position = candidates.get(best)?.on_b;
    candidates.swap(0, best);
    Some(position)
}
