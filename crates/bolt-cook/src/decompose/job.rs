//! What the stages share: the solid, and the measure of a piece's concavity.

use std::sync::Arc;

use bolt_core::internal::hull_of;

use super::depth::cubed_depth;
use super::piece::Piece;
use crate::deviation::{Deviation, Gap};
use crate::fit::{Demands, Fitted};
use crate::geometry::Sides;
use crate::solid::Solid;

/// The budget is what keeps a piece from fitting if it multiplies the error by this much.
const BUDGET_BOUND: f64 = 1.5;

/// Depth counts beside the error while the level is over this many tolerances. Nearer, it would
/// only cost hulls.
const MIN_DEPTH_LEVEL: f64 = 2.0;

/// The steps of a rough search: more, the more room a hull has for a gap of the level to hide in.
const STEPS_PER_ROOM: f64 = 0.3;
const MIN_STEPS: f64 = 60.0;
const MAX_STEPS: f64 = 600.0;

/// A piece is measured again when the level has fallen by this factor.
const STALE: f64 = 2.0;

/// The volume that a cubed concavity is worth. Volume finds the notches, and so leads until the end.
const WEIGHT: f64 = 20.0;
const FINAL_WEIGHT: f64 = 150.0;

/// An error under this share of the tolerance is as good as none.
const SLACK: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct Decomposition<'a> {
    pub(super) solid: &'a Solid,
    pub(super) tolerance: f64,
    pub(super) demands: Demands,
    /// The worst error for now, and at least the tolerance. It says how closely to measure.
    pub(super) level: f64,
}

/// A piece, and how far its hull stands out.
#[derive(Clone, Debug)]
pub(super) struct Rated {
    pub(super) piece: Arc<Piece>,
    pub(super) gap: Gap,
    /// See [`cubed_depth`]. It is 0 once only the error matters.
    cubed_depth: f64,
    /// The level for which it was measured, or 0 if its written hull was checked.
    level: f64,
    /// Whether its error comes from the budget, and not from its shape.
    pub(super) is_budget_bound: bool,
}

impl Rated {
    pub(super) fn error(&self) -> f64 {
        self.gap.distance
    }
}

impl<'a> Decomposition<'a> {
    pub(super) fn at(&self, level: f64) -> Self {
        Self { level: level.max(self.tolerance), ..*self }
    }

    /// Whether the tolerance has been reached.
    pub(super) fn is_finishing(&self) -> bool {
        self.level <= self.tolerance
    }

    pub(super) fn weighs_depth(&self) -> bool {
        self.level > MIN_DEPTH_LEVEL * self.tolerance
    }

    pub(super) fn fitted<'p>(&self, piece: &'p Piece) -> &'p Fitted {
        piece.fitted(self.solid, self.demands)
    }

    /// A short search, for errors that come near the level.
    pub(super) fn rough_search(&self, steps: usize) -> Deviation<'a> {
        let floor = self.level / 3.0;
        Deviation {
            steps,
            precision: 1.1,
            floor,
            is_inscribed: true,
            ..Deviation::thorough(self.solid)
        }
    }

    pub(super) fn rate(&self, piece: impl Into<Arc<Piece>>) -> Rated {
        let (piece, budget): (Arc<Piece>, _) = (piece.into(), self.demands.budget);
        let room = piece.diagonal() / self.level;
        let steps = (STEPS_PER_ROOM * room * room).clamp(MIN_STEPS, MAX_STEPS);
        let search = self.rough_search(steps as usize);
        let gap = search.of(piece.hull.shell());
        let probes = if self.weighs_depth() { piece.probes(self.solid) } else { &[] };
        let cubed_depth = cubed_depth(&piece.hull, probes.iter());
        let is_over_budget =
            budget.coarseness() * room > 1.0 && !budget.admits(&hull_of(&piece.hull.vertices));
        let rated = Rated { piece, gap, cubed_depth, level: self.level, is_budget_bound: false };
        if is_over_budget {
            return self.measure_fitted(rated, Deviation { is_inscribed: false, ..search });
        }
        rated
    }

    pub(super) fn rate_both(&self, [back, front]: Sides<Piece>) -> Sides<Rated> {
        rayon::join(|| self.rate(back), || self.rate(front)).into()
    }

    /// Measures a piece again if the level has since fallen far.
    pub(super) fn refresh(&self, rated: &mut Rated) {
        if rated.level > STALE * self.level {
            let fresh = self.rate(Arc::clone(&rated.piece));
            *rated = Rated { gap: fresh.gap.max(rated.gap), ..fresh };
        }
    }

    /// The piece, with an error that is within the tolerance only if that of its written hull is.
    pub(super) fn check(&self, rated: Rated) -> Rated {
        if rated.level == 0.0 || rated.error() > self.tolerance {
            return rated;
        }
        let (floor, ceiling) = (self.tolerance, self.tolerance);
        let search =
            Deviation { floor, ceiling, precision: 1.0, ..Deviation::thorough(self.solid) };
        Rated { level: 0.0, ..self.measure_fitted(rated, search) }
    }

    fn measure_fitted(&self, rated: Rated, search: Deviation) -> Rated {
        let fitted = self.fitted(&rated.piece);
        let gap = rated.gap.max(search.of(&fitted.local));
        let growth = fitted.growth / self.solid.frame.unit;
        let is_budget_bound = BUDGET_BOUND * (gap.distance - growth) < gap.distance
            && (rated.is_budget_bound || gap.distance > BUDGET_BOUND * rated.error());
        Rated { gap, is_budget_bound, ..rated }
    }

    /// How bad a piece is, as a volume: the cube of its error or its depth.
    pub(super) fn concavity(&self, rated: &Rated) -> f64 {
        cube(rated.error()).max(if self.weighs_depth() { rated.cubed_depth } else { 0.0 })
    }

    /// What a concavity costs, beside the volume of the hulls.
    pub(super) fn penalty(&self, concavity: f64) -> f64 {
        let weight = if self.is_finishing() { FINAL_WEIGHT } else { WEIGHT };
        weight * concavity.max(cube(SLACK * self.tolerance))
    }

    /// What the search minimizes over two neighbors.
    pub(super) fn score(&self, [a, b]: Sides<&Rated>) -> f64 {
        a.piece.cost() + b.piece.cost() + self.penalty(self.concavity(a).max(self.concavity(b)))
    }
}

pub(super) fn cube(length: f64) -> f64 {
    length * length * length
}
