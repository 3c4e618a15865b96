//! Cutting one piece in two.

use super::candidates::{across_gap, along_most_notches, candidates, halving, through_middle};
use super::cuts::{CutFinder, Trial};
use super::job::{Decomposition, Rated, cube};
use super::piece::Piece;
use crate::geometry::{ClipPlane, Sides};

/// How many of a piece's notches suggest cuts. More found no better ones on real models.
const NOTCHES: usize = 3;

/// How many of the cheapest cuts get a closer look.
const SHORTLIST: usize = 6;

/// A cut that leaves this share of the concavity is worth some volume. Going by any smaller gain
/// takes cuts off the notches, and costs hulls later.
const CLEAR_GAIN: f64 = 0.3;

/// A cut is progress if it lets out this share of the volume, at once or with the next cut,
const MIN_GAIN: f64 = 0.05;

/// or leaves no more than this share of the error.
const MAX_REMAINDER: f64 = 0.8;

impl Decomposition<'_> {
    /// The halves of the best cut, or the one half that holds anything. There are none if no plane
    /// parts the piece.
    pub(super) fn split(&self, rated: &Rated) -> Vec<Rated> {
        let piece = &*rated.piece;
        let cut = |plane: &ClipPlane| Some(self.rate_both(piece.split(plane, self.solid)?));
        if rated.is_budget_bound {
            // Of equals the first wins, which is the cut across its length.
            let halves = through_middle(piece).into_iter().rev().filter_map(|plane| cut(&plane));
            return self.best_halves(halves).map_or(Vec::new(), Vec::from);
        }
        let finder = CutFinder::new(self, piece);
        let floor = finder.rank(along_most_notches(piece).as_slice());
        if let Some(halves) = floor.first().and_then(|trial| cut(&trial.plane)) {
            return halves.into();
        }
        let enough = cube(rated.error()).min(MIN_GAIN * piece.cost());
        let best =
            self.best_plane(rated, &finder).and_then(|(plane, gain)| Some((cut(&plane)?, gain)));
        // No one cut mends hollows that are fine and all over, as a thread is. Even slices do.
        let is_mended = |([a, b], _): &(Sides<Rated>, f64)| {
            self.concavity(a).max(self.concavity(b)) < cube(MAX_REMAINDER) * self.concavity(rated)
        };
        if self.weighs_depth()
            && finder.is_blind_to(rated.error())
            && !best.as_ref().is_some_and(is_mended)
            && let Some(halves) = self.best_halves(halving(piece).iter().filter_map(cut))
        {
            return halves.into();
        }
        match best {
            Some(([a, b], later_gain))
                if later_gain.max(piece.cost() - a.piece.cost() - b.piece.cost()) > enough
                    || a.error().max(b.error()) < MAX_REMAINDER * rated.error() =>
            {
                vec![a, b]
            }
            // It may only take crumbs off, for ever. Halving the length gets there in the end.
            _ => self.halve(piece).or(best.map(|best| best.0.into())).unwrap_or_default(),
        }
    }

    fn best_halves(&self, cuts: impl Iterator<Item = Sides<Rated>>) -> Option<Sides<Rated>> {
        cuts.min_by(|a, b| self.score(a.each_ref()).total_cmp(&self.score(b.each_ref())))
    }

    fn halve(&self, piece: &Piece) -> Option<Vec<Rated>> {
        through_middle(piece).iter().rev().find_map(|plane| match piece.parts(plane, self.solid) {
            [Some(back), Some(front)] => Some(self.rate_both([back, front]).into()),
            [back, front] => {
                let is_smaller = |rest: &Piece| rest.diagonal() < MAX_REMAINDER * piece.diagonal();
                back.or(front).filter(is_smaller).map(|rest| vec![self.rate(rest)])
            }
        })
    }

    /// The plane, and what it was found to gain once its halves are cut again.
    fn best_plane(&self, rated: &Rated, finder: &CutFinder) -> Option<(ClipPlane, f64)> {
        let (piece, error) = (&*rated.piece, rated.error());
        let mut trials = finder.rank(&candidates(piece, self.solid, NOTCHES));
        trials.truncate(SHORTLIST);
        // Where a notch's cut gains, no other is tried: one that is nearly it would leave slivers.
        let uncut = finder.uncut_cost();
        if trials.first().is_none_or(|best| uncut - best.cost < cube(error).min(MIN_GAIN * uncut)) {
            trials.extend(finder.rank(&across_gap(piece, &rated.gap)));
        }
        trials.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let cheapest = trials.first()?;

        let limit = cheapest.cost + self.penalty(cube(CLEAR_GAIN) * self.concavity(rated));
        if let Some((plane, _)) = finder.best(&trials, limit) {
            return Some((plane, 0.0));
        }
        // A hollow this deep holds about this much, even if no single cut lets any of it out.
        let hollow = cube(error);
        if uncut - cheapest.cost < hollow {
            return self.look_ahead(piece, &trials);
        }
        Some((cheapest.plane, 0.0))
    }

    /// The cut that gains most once its halves are cut again, as a ring's first cut must be judged.
    fn look_ahead(&self, piece: &Piece, trials: &[Trial]) -> Option<(ClipPlane, f64)> {
        let cost_once_cut = |half: &Piece| {
            let finder = CutFinder::new(self, half);
            let trials = finder.rank(&candidates(half, self.solid, 1));
            half.cost() - trials.first().map_or(0.0, |it| (finder.uncut_cost() - it.cost).max(0.0))
        };
        // In turn, since each holds a copy of the piece.
        let outcomes = trials.iter().filter_map(|trial| {
            let [back, front] = piece.split(&trial.plane, self.solid)?;
            let costs = rayon::join(|| cost_once_cut(&back), || cost_once_cut(&front));
            Some((costs.0 + costs.1, trial.plane))
        });
        outcomes
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(cost, plane)| (plane, piece.cost() - cost))
    }
}
