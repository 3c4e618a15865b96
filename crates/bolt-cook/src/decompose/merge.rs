//! The second stage: greedy merging of the pieces whose common hull costs least.
//!
//! Merges that keep the tolerance are always made. Others are made only while there are too many
//! pieces. Concavity is costly to measure, so it is tested only for the merge that is next.

use bolt_import::CookError;
use rayon::prelude::*;

use super::job::Decomposition;
use super::piece::Piece;
use super::tolerance::SNAP;

/// Besides those it touches, a piece may join this many of the nearest: bodies may stand apart.
const NEAREST: usize = 3;

/// The volume that a free join may add, in tolerances times squared diagonals of the joined piece:
/// about what a concavity as deep as the tolerance holds. Any more lies inside other hulls.
const MAX_ADDED_VOLUME: f64 = 0.25;

/// Two pieces that might be joined.
#[derive(Clone, Copy, Debug)]
struct Merge {
    pair: [usize; 2],
    cost: f64,
    /// Whether their common hull is known to miss the tolerance, or to overlap others deeply.
    is_harmful: bool,
}

impl Decomposition<'_> {
    /// At most `count` pieces, fewer if joining keeps them within the tolerance.
    pub(super) fn merge(
        &self,
        pieces: Vec<Piece>,
        count: usize,
        mut report: impl FnMut(f32) -> Result<(), CookError>,
    ) -> Result<Vec<Piece>, CookError> {
        let (first, mut left) = (pieces.len(), pieces.len());
        let mut slots: Vec<Option<Piece>> = pieces.into_iter().map(Some).collect();
        let mut merges = candidate_merges(&slots, 0..first, self.tolerance);
        loop {
            report((first - left) as f32 / first as f32)?;
            let cheapest = merges
                .iter_mut()
                .min_by(|a, b| a.is_harmful.cmp(&b.is_harmful).then(a.cost.total_cmp(&b.cost)));
            let Some(merge) = cheapest.filter(|merge| left > count || !merge.is_harmful) else {
                if left <= count {
                    return Ok(slots.into_iter().flatten().collect());
                }
                // No neighbors are left, so every piece looks for its nearest again.
                merges = candidate_merges(&slots, 0..first, self.tolerance);
                continue;
            };
            let pair @ [kept, gone] = merge.pair;
            let joined = slots[kept].iter().zip(&slots[gone]).map(|(a, b)| a.joined(b)).next();
            if !merge.is_harmful
                && joined.iter().any(|piece| self.excess_concavity(&piece.hull).is_some())
            {
                merge.is_harmful = true;
                continue;
            }
            debug_assert!(joined.is_some(), "the merges of a piece go when it does");
            (slots[kept], slots[gone]) = (joined, None);
            left -= 1;
            merges.retain(|merge| !merge.pair.iter().any(|slot| pair.contains(slot)));
            merges.extend(candidate_merges(&slots, kept..kept + 1, self.tolerance));
        }
    }
}

/// The possible merges between the pieces in `range` and their neighbors.
fn candidate_merges(
    slots: &[Option<Piece>],
    range: std::ops::Range<usize>,
    tolerance: f64,
) -> Vec<Merge> {
    let live =
        || slots.iter().enumerate().filter_map(|(slot, piece)| Some((slot, piece.as_ref()?)));
    let mut pairs = Vec::new();
    for (slot, piece) in live().filter(|(slot, _)| range.contains(slot)) {
        let others = live().filter(|&(other, _)| other != slot);
        let mut distances: Vec<_> =
            others.map(|other| (piece.distance_to(other.1), other)).collect();
        distances.sort_by(|a, b| a.0.total_cmp(&b.0));
        let touching = distances.partition_point(|&(distance, _)| distance <= SNAP);
        for &(_, (other, neighbor)) in distances.iter().take(touching.max(NEAREST)) {
            pairs.push(([slot.min(other), slot.max(other)], piece, neighbor));
        }
    }
    pairs.sort_by_key(|&(pair, ..)| pair);
    pairs.dedup_by_key(|&mut (pair, ..)| pair);
    let merge = |(pair, a, b): (_, &Piece, _)| {
        let cost = a.cost_of_joining(b);
        let breadth = f64::from(a.bounds.union(&b.bounds).size().norm_squared());
        Merge { pair, cost, is_harmful: cost > MAX_ADDED_VOLUME * tolerance * breadth }
    };
    pairs.into_par_iter().map(merge).collect()
}
