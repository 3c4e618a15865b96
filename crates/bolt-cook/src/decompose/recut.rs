//! The last stage: joining neighbors and cutting them again, now that the rest is settled.

use std::collections::BTreeSet;

use bolt_import::CookError;
use rayon::prelude::*;

use super::candidates::candidates;
use super::cuts::CutFinder;
use super::job::Decomposition;
use super::piece::Piece;
use super::tolerance::SNAP;
use crate::geometry::Sides;

/// Each round recuts disjoint pairs. After this many, hardly any pair still gains.
const ROUNDS: usize = 8;

/// A new cut must save this share of the pair's cost, or it only adds fragments.
const MIN_SAVING: f64 = 1e-4;

impl Decomposition<'_> {
    /// Moves the cuts between neighbors, where that lowers their cost.
    pub(super) fn recut(
        &self,
        pieces: &mut [Piece],
        mut report: impl FnMut(f32) -> Result<(), CookError>,
    ) -> Result<(), CookError> {
        let mut tried = BTreeSet::new();
        for round in 0..ROUNDS {
            report(round as f32 / ROUNDS as f32)?;
            let pairs = disjoint_pairs(pieces, &tried);
            let recut = |&[a, b]: &[usize; 2]| self.recut_pair(&pieces[a], &pieces[b]);
            let outcomes: Vec<_> = pairs.par_iter().map(recut).collect();
            for (pair, outcome) in pairs.into_iter().zip(outcomes) {
                if let Some(halves) = outcome {
                    [pieces[pair[0]], pieces[pair[1]]] = halves;
                    tried
                        .retain(|other: &[usize; 2]| !other.iter().any(|slot| pair.contains(slot)));
                }
                tried.insert(pair);
            }
        }
        Ok(())
    }

    fn recut_pair(&self, a: &Piece, b: &Piece) -> Option<Sides<Piece>> {
        let joined = a.joined(b);
        let finder = CutFinder::new(&joined);
        let mut planes = candidates(&joined, 1);
        planes.extend(a.shared_cut(b));
        let best = finder.refine(*finder.rank(&planes).first()?);
        let halves = joined.split(&best.plane, self.solid)?;
        if halves[0].cost + halves[1].cost >= (a.cost + b.cost) * (1.0 - MIN_SAVING) {
            return None;
        }
        // Volume is not saved at the price of the tolerance.
        let is_fine = |piece: &Piece| self.excess_concavity(&piece.hull).is_none();
        (halves.iter().all(is_fine) || ![a, b].into_iter().all(is_fine)).then_some(halves)
    }
}

/// Untried neighbors, each piece at most once: first those whose common hull is nearly convex.
fn disjoint_pairs(pieces: &[Piece], tried: &BTreeSet<[usize; 2]>) -> Vec<[usize; 2]> {
    let pairs = (0..pieces.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let touch = |&[a, b]: &[usize; 2]| {
        pieces[a].distance_to(&pieces[b]) <= SNAP && pieces[a].shared_cut(&pieces[b]).is_some()
    };
    let pairs: Vec<_> = pairs.filter(|pair| !tried.contains(pair)).filter(touch).collect();
    let looseness = |pair @ [a, b]: [usize; 2]| {
        (pieces[a].cost_of_joining(&pieces[b]) / (pieces[a].cost + pieces[b].cost), pair)
    };
    let mut pairs: Vec<_> = pairs.into_par_iter().map(looseness).collect();
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut is_taken = vec![false; pieces.len()];
    let mut claim = |&[a, b]: &[usize; 2]| {
        let is_free = !is_taken[a] && !is_taken[b];
        if is_free {
            (is_taken[a], is_taken[b]) = (true, true);
        }
        is_free
    };
    pairs.into_iter().map(|(_, pair)| pair).filter(|pair| claim(pair)).collect()
}
