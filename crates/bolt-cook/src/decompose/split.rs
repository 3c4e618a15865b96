//! Cutting one piece in two.

use super::candidates::{across_gap, candidates, through_middle};
use super::cuts::{CutFinder, Trial};
use super::job::{Decomposition, Rated, cube};
use super::piece::Piece;
use crate::geometry::{ClipPlane, Sides};

/// How many of a piece's notches suggest cuts. More found no better ones on real models.
const NOTCHES: usize = 4;

/// How many of the cheapest cuts get a closer look.
const SHORTLIST: usize = 6;

/// A cut that leaves this share of the concavity is worth some volume. Going by any smaller gain
/// takes cuts off the notches, and costs hulls later.
const CLEAR_GAIN: f64 = 0.3;

impl Decomposition<'_> {
    /// The halves of the best cut, unless no plane parts the piece.
    pub(super) fn split(&self, rated: &Rated) -> Option<Sides<Rated>> {
        let piece = &*rated.piece;
        let cut = |plane: &ClipPlane| Some(self.rate_both(piece.split(plane, self.solid)?));
        let best = if rated.is_budget_bound { None } else { self.best_plane(rated) };
        best.as_ref().and_then(cut).or_else(|| {
            let mut planes = through_middle(piece);
            // Of equals the first wins, which is the cut across its length.
            planes.reverse();
            let score = |[a, b]: &Sides<Rated>| self.score([a, b]);
            planes.iter().filter_map(cut).min_by(|a, b| score(a).total_cmp(&score(b)))
        })
    }

    fn best_plane(&self, rated: &Rated) -> Option<ClipPlane> {
        let (piece, error) = (&*rated.piece, rated.error());
        let finder = CutFinder::new(self, piece);
        let mut trials = finder.rank(&candidates(piece, self.solid, NOTCHES));
        trials.truncate(SHORTLIST);
        trials.extend(finder.rank(&across_gap(piece, &rated.gap)));
        trials.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let cheapest = trials.first()?;

        let limit = cheapest.cost + self.penalty(cube(CLEAR_GAIN) * self.concavity(rated));
        if let Some((plane, _)) = finder.best(&trials, limit) {
            return Some(plane);
        }
        // A hollow this deep holds about this much, even if no single cut lets any of it out.
        let hollow = cube(error);
        if finder.uncut_cost() - cheapest.cost < hollow {
            return self.look_ahead(piece, &trials);
        }
        Some(cheapest.plane)
    }

    /// The cut that gains most once its halves are cut again, as a ring's first cut must be judged.
    fn look_ahead(&self, piece: &Piece, trials: &[Trial]) -> Option<ClipPlane> {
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
        outcomes.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
    }
}
