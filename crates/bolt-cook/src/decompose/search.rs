//! Finding the plane that best cuts a piece in two.

use rayon::prelude::*;

use super::piece::Piece;
use super::wire::Wire;
use crate::geometry::{Plane, tangents};

/// The first tilt of a plane in radians, and its first shift in quarters of the diagonal.
const FIRST_STEP: f64 = 0.2;

/// Each round of polishing moves the plane or halves the step.
const POLISH_ROUNDS: usize = 4;

/// A move must gain this share of the piece's cost, so that noise shifts no plane off an edge.
const WORTHWHILE: f64 = 1e-5;

/// A plane, and what cutting the wireframe there gains.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trial {
    pub(super) plane: Plane,
    pub(super) gain: f64,
}

/// Tries planes on one piece.
pub(super) struct Search<'a> {
    piece: &'a Piece,
    wire: Wire,
}

impl<'a> Search<'a> {
    pub(super) fn new(piece: &'a Piece) -> Self {
        Self { piece, wire: Wire::of(piece) }
    }

    /// The planes that part the piece, the best first.
    pub(super) fn rank(&self, planes: &[Plane]) -> Vec<Trial> {
        let trial = |&plane: &Plane| Some(Trial { plane, gain: self.wire.gain(&plane)? });
        let mut trials: Vec<Trial> = planes.par_iter().filter_map(trial).collect();
        trials.sort_by(|a, b| b.gain.total_cmp(&a.gain));
        trials
    }

    /// Tilts and shifts the plane for as long as that gains.
    pub(super) fn polish(&self, mut best: Trial) -> Trial {
        let mut step = FIRST_STEP;
        for _ in 0..POLISH_ROUNDS {
            match self.rank(&self.moves(&best.plane, step)).first() {
                Some(&moved) if moved.gain > best.gain + WORTHWHILE * self.piece.cost => {
                    best = moved;
                }
                _ => step /= 2.0,
            }
        }
        best
    }

    fn moves(&self, plane: &Plane, step: f64) -> Vec<Plane> {
        let (pivot, normal) = (self.wire.pivot(plane), plane.normal);
        let [u, v] = tangents(&normal);
        let shift = normal * f64::from(self.piece.bounds.size().norm()) / 4.0;
        let moves = [step, -step].into_iter().flat_map(|step| {
            [(pivot + shift * step, normal), (pivot, normal + u * step), (pivot, normal + v * step)]
        });
        moves.filter_map(|(point, normal)| Plane::through(point, normal)).collect()
    }
}
