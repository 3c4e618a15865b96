//! The first stage: cutting the solid, where that gains most, into more pieces than are wanted.

use bolt_import::CookError;
use rayon::prelude::*;

use super::candidates::candidates;
use super::cuts::{CutFinder, Trial};
use super::job::Decomposition;
use super::piece::Piece;
use crate::geometry::Sides;

/// How many of a piece's notches suggest cuts. More found no better ones on real models.
const NOTCHES: usize = 4;

/// How many cuts are followed a step further when none gains by itself.
const LOOK_AHEAD: usize = 8;

/// A piece with the best cut that was found for it.
struct Plan {
    piece: Piece,
    halves: Option<Sides<Piece>>,
    priority: f64,
}

impl Decomposition<'_> {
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
            let first = open.max_by(|a, b| a.1.priority.total_cmp(&b.1.priority));
            let Some((index, Plan { halves, .. })) = first else { break };
            let Some([back, front]) = halves.take() else { break };
            let (back, front) = rayon::join(|| self.plan(back), || self.plan(front));
            plans[index] = back;
            plans.push(front);
        }
        Ok(plans.into_iter().map(|plan| plan.piece).collect())
    }

    fn plan(&self, piece: Piece) -> Plan {
        let Some(error) = self.excess_concavity(&piece.hull) else {
            return Plan { piece, halves: None, priority: 0.0 };
        };
        // A hollow this deep holds about this much, even if no single cut lets any of it out.
        let hollow = error * error * error;
        let trials = CutFinder::new(&piece).rank(&candidates(&piece, NOTCHES));
        let halves = match trials.first() {
            Some(best) if best.gain < hollow => self.look_ahead(&piece, &trials),
            Some(best) => piece.split(&best.plane, self.solid),
            None => None,
        };
        let gain = halves.as_ref().map_or(0.0, |[a, b]| piece.cost - a.cost - b.cost);
        Plan { piece, halves, priority: gain.max(hollow) }
    }

    /// The cut that gains most once its halves are cut again, as a ring's first cut must be judged.
    fn look_ahead(&self, piece: &Piece, trials: &[Trial]) -> Option<Sides<Piece>> {
        let cost_once_cut = |half: &Piece| {
            let trials = CutFinder::new(half).rank(&candidates(half, 1));
            half.cost - trials.first().map_or(0.0, |best| best.gain.max(0.0))
        };
        let outcomes = trials.par_iter().take(LOOK_AHEAD).filter_map(|trial| {
            let halves = piece.split(&trial.plane, self.solid)?;
            Some((cost_once_cut(&halves[0]) + cost_once_cut(&halves[1]), halves))
        });
        let outcomes: Vec<_> = outcomes.collect();
        outcomes.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, halves)| halves)
    }
}
