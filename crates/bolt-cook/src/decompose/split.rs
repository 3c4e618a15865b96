//! The first stage: cutting the solid, where that gains most, into more pieces than are wanted.

use bolt_core::Polytope;
use bolt_import::CookError;
use rayon::prelude::*;

use super::Job;
use super::candidates::candidates;
use super::piece::Piece;
use super::search::{Search, Trial};
use crate::geometry::Sides;
use crate::solid::Deviation;

/// How many of a piece's notches suggest cuts. More found no better ones on real models.
const NOTCHES: usize = 4;

/// How many cuts are followed a step further when none gains by itself.
const LOOK_AHEAD: usize = 8;

/// Enough steps to find a piece's error within a small factor.
const ROUGH_STEPS: usize = 32;

/// A piece in which this many steps find nothing over the tolerance counts as within it.
const THOROUGH_STEPS: usize = 2000;

/// A piece with the best cut that was found for it.
struct Plan {
    piece: Piece,
    halves: Option<Sides<Piece>>,
    urgency: f64,
}

impl Job<'_> {
    /// Up to `count` pieces, fewer if all are within the tolerance.
    pub(super) fn split(
        &self,
        count: usize,
        mut report: impl FnMut(f32) -> Result<(), CookError>,
    ) -> Result<Vec<Piece>, CookError> {
        let mut plans = vec![self.plan(Piece::whole(self.solid))];
        while plans.len() < count {
            report(plans.len() as f32 / count as f32)?;
            let open = plans.iter_mut().enumerate().filter(|(_, plan)| plan.halves.is_some());
            let most_urgent = open.max_by(|a, b| a.1.urgency.total_cmp(&b.1.urgency));
            let Some((index, Plan { halves, .. })) = most_urgent else { break };
            let Some([back, front]) = halves.take() else { break };
            let (back, front) = rayon::join(|| self.plan(back), || self.plan(front));
            plans[index] = back;
            plans.push(front);
        }
        Ok(plans.into_iter().map(|plan| plan.piece).collect())
    }

    fn plan(&self, piece: Piece) -> Plan {
        let Some(error) = self.excess_error(&piece.hull) else {
            return Plan { piece, halves: None, urgency: 0.0 };
        };
        // A hollow this deep holds about this much, even if no single cut lets any of it out.
        let hollow = error * error * error;
        let trials = Search::new(&piece).rank(&candidates(&piece, NOTCHES));
        let halves = match trials.first() {
            Some(best) if best.gain < hollow => self.look_ahead(&piece, &trials),
            Some(best) => piece.split(&best.plane, self.solid),
            None => None,
        };
        let gain = halves.as_ref().map_or(0.0, |[a, b]| piece.cost - a.cost - b.cost);
        Plan { piece, halves, urgency: gain.max(hollow) }
    }

    /// The cut that gains most once its halves are cut again, as a ring's first cut must be judged.
    fn look_ahead(&self, piece: &Piece, trials: &[Trial]) -> Option<Sides<Piece>> {
        let cost_once_cut = |half: &Piece| {
            let trials = Search::new(half).rank(&candidates(half, 1));
            half.cost - trials.first().map_or(0.0, |best| best.gain.max(0.0))
        };
        let outcomes = trials.par_iter().take(LOOK_AHEAD).filter_map(|trial| {
            let halves = piece.split(&trial.plane, self.solid)?;
            Some((cost_once_cut(&halves[0]) + cost_once_cut(&halves[1]), halves))
        });
        let outcomes: Vec<_> = outcomes.collect();
        outcomes.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, halves)| halves)
    }

    /// Roughly how far the hull stands out from the solid, if that is over the tolerance.
    pub(super) fn excess_error(&self, hull: &Polytope) -> Option<f64> {
        let mut deviation = Deviation::new(self.solid, [hull]);
        deviation.refine(ROUGH_STEPS, |least, most| most <= self.tolerance.max(2.0 * least));
        deviation
            .refine(THOROUGH_STEPS, |least, most| least > self.tolerance || most <= self.tolerance);
        Some(deviation.worst()).filter(|&error| error > self.tolerance)
    }
}
