//! Finds the plane that best cuts a piece in two.
//!
//! Planes are tried on the piece's wireframe. They are ranked by the hulls' volume, which is cheap,
//! and the best have their error measured too. A compass search can then refine one: it tries a
//! shift and two tilts each way, takes the best move, and shortens the step when none gains.

use bolt_import::internal::area_vector;
use rayon::prelude::*;

use super::depth::{Probe, cubed_depth};
use super::job::{Decomposition, cube};
use super::piece::Piece;
use super::sketch::Sketch;
use super::tolerance::SNAP;
use super::wireframe::Wireframe;
use crate::geometry::{ClipPlane, Sides, tangents, triangles_of, vertices_of};

/// A wireframe is coarsened to this many points, which bounds the time of a trial cut.
const MAX_POINTS: usize = 200;

/// It shows no hollow that is shallower than this share of its spacing.
const MIN_DETAIL: f64 = 0.75;

/// The steps of the search for a trial's error.
const TRIAL_STEPS: usize = 24;

/// Each round of refinement scores its cheapest moves, and takes one or divides the step.
const REFINEMENT_ROUNDS: usize = 4;
const SCORED_MOVES: usize = 3;
const STEP_DIVISOR: f64 = 2.5;

/// The first tilt of a plane in radians, and its first shift in quarters of the diagonal.
const FIRST_STEP: f64 = 0.2;

/// A move must gain this share of the score, so that noise shifts no plane off an edge.
const WORTHWHILE: f64 = 1e-4;

/// A half that is thinner than this share of the piece's diagonal is a sliver.
const SLIVER_ASPECT: f64 = 0.03;

/// Under this share of the level it is never cut off, since leaving it on would hardly show.
const SLIVER_LEVEL: f64 = 0.5;

/// A thicker one raises the cut's cost by this factor, so that a cut that is as good wins.
const SLIVER_COST: f64 = 1.02;

/// A plane, and the two sides of the wireframe.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) plane: ClipPlane,
    halves: Sides<Sketch>,
    /// The cost of the two hulls.
    pub(super) cost: f64,
}

/// Tries planes on one piece.
pub(super) struct CutFinder<'a> {
    job: &'a Decomposition<'a>,
    piece: &'a Piece,
    wireframe: Wireframe,
}

impl<'a> CutFinder<'a> {
    pub(super) fn new(job: &'a Decomposition<'a>, piece: &'a Piece) -> Self {
        Self { job, piece, wireframe: piece.wireframe(MAX_POINTS) }
    }

    /// Whether a hollow this deep is too fine for the wireframe, whose volumes are then mostly noise.
    pub(super) fn is_blind_to(&self, depth: f64) -> bool {
        depth < MIN_DETAIL * self.wireframe.spacing
    }

    /// The cost of the uncut wireframe's hull.
    pub(super) fn uncut_cost(&self) -> f64 {
        Sketch::new(&self.wireframe.rounded_points()).cost
    }

    /// The planes that part the piece, the cheapest first.
    pub(super) fn rank(&self, planes: &[ClipPlane]) -> Vec<Trial> {
        let trial = |&plane: &ClipPlane| {
            let halves = self.wireframe.split(&plane)?.map(|points| Sketch::new(&points));
            let mut cost = halves[0].cost + halves[1].cost;
            for (half, plane) in halves.iter().zip([plane, plane.flipped()]) {
                let thickness = self.shaving(half, &plane);
                if thickness.is_some_and(|it| it < SLIVER_LEVEL * self.job.level) {
                    return None;
                }
                cost *= if thickness.is_some() { SLIVER_COST } else { 1.0 };
            }
            Some(Trial { plane, cost, halves })
        };
        let mut trials: Vec<Trial> = planes.par_iter().filter_map(trial).collect();
        trials.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        trials
    }

    /// The thickness of a half that lies behind the plane, if it is only shaved off the solid. A thin
    /// plate that stands free is not.
    fn shaving(&self, half: &Sketch, plane: &ClipPlane) -> Option<f64> {
        let depths = vertices_of(half.shell()).map(|vertex| -plane.signed_distance(vertex));
        let thickness = depths.fold(0.0, f64::max);
        if thickness > SLIVER_ASPECT * self.piece.diagonal() {
            return None;
        }
        let vote = |corners @ [a, b, c]: [_; 3]| {
            let (middle, area) = ((a + b + c) / 3.0, area_vector(corners).dot(&plane.normal));
            let across = middle + plane.normal * (2.0 * SNAP - plane.signed_distance(middle));
            if area > 0.0 && !self.job.solid.contains(across) { -area } else { area.max(0.0) }
        };
        (triangles_of(half.shell()).map(vote).sum::<f64>() > 0.0).then_some(thickness)
    }

    /// The trial's cost with the penalty for its concavity, if that is below `limit`.
    fn score(&self, trial: &Trial, probes: &[Probe], limit: f64) -> Option<f64> {
        let job = self.job;
        let is_allowed = |concavity| trial.cost + job.penalty(concavity) < limit;
        let mut concavity = 0.0_f64;
        for (half, is_front) in trial.halves.iter().zip([false, true]) {
            is_allowed(concavity).then_some(())?;
            let is_own = |it: &&Probe| (trial.plane.signed_distance(it.point) > 0.0) == is_front;
            concavity = concavity.max(cubed_depth(half, probes.iter().filter(is_own)));
        }
        // The search need not see an error that the depth outweighs, or go on past one too large.
        let mut search = job.rough_search(TRIAL_STEPS);
        let lengths = std::iter::successors(Some(search.floor), |length| Some(length * 1.1));
        let mut lengths = lengths.take_while(|&length| length < 1.0);
        search.floor =
            lengths.clone().take_while(|&it| cube(it) <= concavity).fold(search.floor, f64::max);
        search.ceiling = lengths.find(|&it| !is_allowed(cube(it))).unwrap_or(1.0);
        for half in &trial.halves {
            is_allowed(concavity).then_some(())?;
            let error = search.of(half.shell()).distance;
            (concavity, search.floor) = (concavity.max(cube(error)), search.floor.max(error));
        }
        is_allowed(concavity).then(|| trial.cost + job.penalty(concavity))
    }

    /// The trial with the lowest score and that score, if it is below `limit`.
    pub(super) fn best(&self, trials: &[Trial], mut limit: f64) -> Option<(ClipPlane, f64)> {
        let probes = if self.job.weighs_depth() { self.piece.probes(self.job.solid) } else { &[] };
        let mut best = None;
        for trial in trials {
            if let Some(score) = self.score(trial, probes, limit * (1.0 - WORTHWHILE)) {
                (best, limit) = (Some((trial.plane, score)), score);
            }
        }
        best
    }

    /// Tilts and shifts the plane for as long as that lowers its score.
    pub(super) fn refine(&self, mut best: (ClipPlane, f64)) -> (ClipPlane, f64) {
        let mut step = FIRST_STEP;
        for _ in 0..REFINEMENT_ROUNDS {
            let trials = self.rank(&self.moves(&best.0, step));
            match self.best(&trials[..trials.len().min(SCORED_MOVES)], best.1) {
                Some(moved) => best = moved,
                None => step /= STEP_DIVISOR,
            }
        }
        best
    }

    fn moves(&self, plane: &ClipPlane, step: f64) -> Vec<ClipPlane> {
        let (pivot, normal) = (self.wireframe.pivot(plane), plane.normal);
        let [u, v] = tangents(&normal);
        let shift = normal * self.piece.diagonal() / 4.0;
        let moves = [step, -step].into_iter().flat_map(|step| {
            [(pivot + shift * step, normal), (pivot, normal + u * step), (pivot, normal + v * step)]
        });
        moves.filter_map(|(point, normal)| ClipPlane::through(point, normal)).collect()
    }
}
