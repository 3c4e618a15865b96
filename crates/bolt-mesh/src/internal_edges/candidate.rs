//! A pair of convex parts, on its way through the rule.

use bolt_contact::internal::ReferenceTriangle;
use bolt_core::internal::{DVec, Thresholds, Witness};

use crate::midphase::PairId;

/// The body's side of a pair, and the obstacle's.
pub(super) const BODY: usize = 0;
pub(super) const OBSTACLE: usize = 1;

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub id: PairId,
    pub state: State,
    /// The pair's own contact, until the rule gives it another normal.
    pub contact: Witness,
    pub thresholds: Thresholds,
    /// The convex radii, by side.
    pub radii: [f64; 2],
    pub cores: [CoreBounds; 2],
    /// If the obstacle's part is a triangle, its normal toward the body and the separation along that.
    pub face: Option<(DVec, f64)>,
}

/// Enough of a part's core, in the world, to compare it with its neighbors.
#[derive(Clone, Copy, Debug)]
pub(super) enum CoreBounds {
    Triangle([DVec; 3]),
    /// A sphere around it.
    Solid {
        center: DVec,
        radius: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// The contact has no points, and its separation is only a lower bound.
    Bounded,
    /// As `Bounded`, but its normal is the best axis of SAT.
    OnAxis,
    /// The contact is the pair's own, and the rule has yet to judge it.
    Exact,
    /// It is on an internal edge.
    Internal,
    /// It keeps its own contact.
    Kept,
    /// It sets a plane whose normal is not its own.
    Corrected,
    /// It lies behind a plane. That plane `is_kept` if its own pair has the deepest point.
    Covered { is_kept: bool },
    /// It was on an internal edge, and has the separation along another normal.
    Settled,
    /// It is too far away, or would only be a ghost.
    Dropped,
}

impl Candidate {
    #[inline(always)]
    pub fn is_pending(&self) -> bool {
        matches!(self.state, State::Bounded | State::OnAxis | State::Exact)
    }

    /// Whether a move must obey its contact for its own sake.
    #[inline(always)]
    pub fn is_constraint(&self) -> bool {
        matches!(self.state, State::Kept | State::Corrected | State::Settled)
    }

    /// Whether the parts touch, or for a bound, may.
    #[inline(always)]
    pub fn is_touching(&self) -> bool {
        self.contact.separation <= self.thresholds.contact
    }

    /// Whether the cores are apart, so that the contact is their closest points.
    #[inline(always)]
    pub fn has_clear_cores(&self) -> bool {
        self.contact.separation + self.radii[BODY] + self.radii[OBSTACLE] > self.thresholds.contact
    }

    /// Whether only the rounding of the parts is near, as with a sphere or a capsule.
    #[inline(always)]
    pub fn is_round(&self) -> bool {
        self.radii != [0.0; 2] && self.has_clear_cores()
    }

    #[inline(always)]
    pub fn triangle(&self) -> Option<ReferenceTriangle> {
        let CoreBounds::Triangle(corners) = self.cores[OBSTACLE] else { return None };
        Some(ReferenceTriangle { corners, radius: self.radii[OBSTACLE] })
    }

    /// Whether the other pair has the same part on one side.
    #[inline(always)]
    pub fn shares(&self, other: &Self, side: usize) -> bool {
        self.id.children[side] == other.id.children[side]
            && (side == BODY || self.id.obstacle == other.id.obstacle)
    }

    #[inline(always)]
    pub fn correct(&mut self, state: State, (normal, separation): (DVec, f64)) {
        (self.state, self.contact.normal, self.contact.separation) = (state, normal, separation);
    }
}

/// The direction out of one side's part, for a contact normal.
#[inline(always)]
pub(super) fn outward(normal: DVec, side: usize) -> DVec {
    if side == OBSTACLE { normal } else { -normal }
}
