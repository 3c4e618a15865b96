//! Joining two neighbors and cutting them again, now that more of the rest is settled.

use super::candidates::candidates;
use super::cuts::CutFinder;
use super::job::{Decomposition, Rated};
use crate::geometry::Sides;

/// A new cut must save this share of the pair's score, or it only adds fragments.
const MIN_SAVING: f64 = 1e-3;

/// To save volume, it may raise the pair's error to this share of the level.
const HEADROOM: f64 = 0.9;

impl Decomposition<'_> {
    /// The two pieces with a better cut between them, if one is found.
    pub(super) fn recut(&self, pair @ [a, b]: Sides<&Rated>) -> Option<Sides<Rated>> {
        let joined = a.piece.joined(&b.piece);
        let (finder, present) = (CutFinder::new(self, &joined), a.piece.shared_cut(&b.piece));
        let mut trials = finder.rank(present.as_slice());
        trials.extend(finder.rank(&candidates(&joined, self.solid, 1)).into_iter().take(1));
        let best = finder.best(&trials, f64::MAX)?;
        // Until the end a cut stays on its notch, so that the pieces along it can still be joined.
        let (plane, _) = if self.is_finishing() { finder.refine(best) } else { best };
        if present == Some(plane) && joined.fragments.len() == 2 {
            return None;
        }
        let halves = self.rate_both(joined.split(&plane, self.solid)?);
        let allowed = a.error().max(b.error()).max(self.tolerance).max(HEADROOM * self.level);
        let is_better = self.score(halves.each_ref()) < self.score(pair) * (1.0 - MIN_SAVING);
        (is_better && halves.iter().all(|half| half.error() <= allowed)).then_some(halves)
    }
}
