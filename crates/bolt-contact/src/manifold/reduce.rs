//! Chooses the four points that best stand for a contact area.

use arrayvec::ArrayVec;
use bolt_core::internal::DVec;

use super::build::Candidate;
use super::clip::area;

/// A later point must be this much better to win. Symmetric shapes then choose the same points in
/// every frame, where rounding would otherwise decide.
const PREFERENCE: f64 = 1.02;

/// The deepest point, the one furthest from it, and the two that add the most area. Points within
/// `close` of those already chosen add nothing.
pub(super) fn reduce(candidates: &[Candidate], close: f64) -> ArrayVec<Candidate, 4> {
    let mut chosen = ArrayVec::new();
    let least = candidates.iter().fold(f64::INFINITY, |least, candidate| least.min(candidate.gap));
    let Some(&first) = candidates.iter().find(|candidate| candidate.gap <= least + close) else {
        return chosen;
    };
    chosen.push(first);

    let flat = |candidate: &Candidate| DVec { z: 0.0, ..candidate.on_b - first.on_b };
    let Some(second) =
        best(candidates, close * close, |candidate| flat(candidate).length_squared())
    else {
        return chosen;
    };
    chosen.push(second);

    let base = flat(&second);
    let least_area = close * base.length();
    let Some(third) = best(candidates, least_area, |candidate| area(base, flat(candidate)).abs())
    else {
        return chosen;
    };
    chosen.push(third);

    let apex = flat(&third);
    let outward = -area(base, apex).signum();
    let added = |candidate: &Candidate| {
        let point = flat(candidate);
        let beyond = [area(base, point), area(apex - base, point - base), area(point, apex)];
        beyond.into_iter().fold(0.0, |most: f64, area| most.max(area * outward))
    };
    chosen.extend(best(candidates, least_area, added));
    chosen
}

#[inline(always)]
fn best(
    candidates: &[Candidate],
    mut to_beat: f64,
    score: impl Fn(&Candidate) -> f64,
) -> Option<Candidate> {
    let mut best = usize::MAX;
    for (index, candidate) in candidates.iter().enumerate() {
        let score = score(candidate);
        (best, to_beat) =
            if score > to_beat { (index, score * PREFERENCE) } else { (best, to_beat) };
    }
    candidates.get(best).copied()
}
