//! Finds the plane that best cuts a piece in two: the one that lowers the hulls' volume most.
//!
//! Candidates are ranked on the piece's wireframe. A compass search can then refine the best: it
//! tries a shift and two tilts each way, takes the best move, and halves the step when none gains.

use rayon::prelude::*;

use super::piece::Piece;
use super::wireframe::Wireframe;
use crate::geometry::{ClipPlane, tangents};

/// The first tilt of a plane in radians, and its first shift in quarters of the diagonal.
const FIRST_STEP: f64 = 0.2;

/// Each round of refinement moves the plane or halves the step.
const REFINEMENT_ROUNDS: usize = 4;

/// A move must gain this share of the piece's cost, so that noise shifts no plane off an edge.
const WORTHWHILE: f64 = 1e-5;

/// A plane, and what cutting the wireframe there gains.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) plane: ClipPlane,
    pub(super) gain: f64,
}

/// Tries planes on one piece.
pub(super) struct CutFinder<'a> {
    piece: &'a Piece,
    wireframe: Wireframe,
}

impl<'a> CutFinder<'a> {
    pub(super) fn new(piece: &'a Piece) -> Self {
        Self { piece, wireframe: Wireframe::of(piece) }
    }

    /// The planes that part the piece, the best first.
    pub(super) fn rank(&self, planes: &[ClipPlane]) -> Vec<Trial> {
        let trial = |&plane: &ClipPlane| Some(Trial { plane, gain: self.wireframe.gain(&plane)? });
        let mut trials: Vec<Trial> = planes.par_iter().filter_map(trial).collect();
        trials.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        trials
    }

    /// Tilts and shifts the plane for as long as that gains.
    pub(super) fn refine(&self, mut best: Trial) -> Trial {
        let mut step = FIRST_STEP;
        for _ in 0..REFINEMENT_ROUNDS {
            match self.rank(&self.moves(&best.plane, step)).first() {
                Some(&moved) if moved.gain > best.gain + WORTHWHILE * self.piece.cost => {
                    best = moved;
                }
                _ => step /= 2.0,
            }
        }
        best
    }

    fn moves(&self, plane: &ClipPlane, step: f64) -> Vec<ClipPlane> {
        let (pivot, normal) = (self.wireframe.pivot(plane), plane.normal);
        let [u, v] = tangents(&normal);
        let shift = normal * f64::from(self.piece.bounds.size().norm()) / 4.0;
        let moves = [step, -step].into_iter().flat_map(|step| {
            [(pivot + shift * step, normal), (pivot, normal + u * step), (pivot, normal + v * step)]
        });
        moves.filter_map(|(point, normal)| ClipPlane::through(point, normal)).collect()
    }
}
