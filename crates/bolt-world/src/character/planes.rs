//! The place nearest to a goal that is on the free side of some planes.

use arrayvec::ArrayVec;
use bolt_contact::internal::{PlaneConstraint, solve_planes};
use bolt_core::internal::{DVec, larger};

/// How many contacts one move heeds before it stays where it is. A corner takes three.
pub(super) const MAX_CONTACTS: usize = 10;

/// How much cheaper height is than level distance, for a walk. The square of this, about a
/// millionth, is the share of a stride that a slope takes away.
const CHEAPNESS: f64 = 1e3;

/// A plane counts as met within this share of the furthest plane's distance.
const ROUNDING: f64 = 1e-12;

#[derive(Clone, Debug)]
pub(super) struct Planes {
    goal: DVec,
    /// The direction in which distance is cheap, or zero.
    cheap: DVec,
    /// Measured from the goal, in a space that is squashed along `cheap`.
    limits: ArrayVec<PlaneConstraint, { 2 * MAX_CONTACTS }>,
}

impl Planes {
    pub fn new(goal: DVec) -> Self {
        Self::at_any_height(goal, DVec::ZERO)
    }

    /// Would rather end above or below the goal than beside it, so slopes neither slow nor turn a walk.
    pub fn at_any_height(goal: DVec, up: DVec) -> Self {
        Self { goal, cheap: up, limits: ArrayVec::new() }
    }

    /// Keeps the answer on the side of `point` that `normal`, of any length, points to.
    pub fn add(&mut self, normal: DVec, point: DVec) {
        let (offset, normal) = (normal.dot(point - self.goal), self.stretch(normal));
        let scale = 1.0 / normal.length();
        self.limits.push(PlaneConstraint { normal: normal * scale, offset: offset * scale });
    }

    /// There is none if the planes leave no room.
    pub fn nearest(&self) -> Option<DVec> {
        let size = self.limits.iter().fold(0.0, |size, limit| larger(limit.offset.abs(), size));
        Some(self.goal + self.stretch(solve_planes(&self.limits, ROUNDING * size)?))
    }

    fn stretch(&self, vector: DVec) -> DVec {
        vector + self.cheap * (self.cheap.dot(vector) * (CHEAPNESS - 1.0))
    }
}
