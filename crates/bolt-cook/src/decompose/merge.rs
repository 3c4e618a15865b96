//! The second stage: joining the pieces whose common hull costs least.

use bolt_import::CookError;
use rayon::prelude::*;

use super::piece::Piece;
use super::{Job, SNAP};

/// Besides those it touches, a piece may join this many of the nearest: bodies may stand apart.
const NEAREST: usize = 3;

/// The volume that a free join may add, in tolerances times squared diagonals of the joined piece:
/// about what a dent as deep as the tolerance holds. Any more lies inside other hulls.
const HARMLESS_SWELLING: f64 = 0.25;

/// Two pieces that might be joined.
#[derive(Clone, Copy, Debug)]
struct Offer {
    pair: [usize; 2],
    cost: f64,
    /// Whether their common hull is known to miss the tolerance, or to overlap others deeply.
    is_harmful: bool,
}

impl Job<'_> {
    /// At most `count` pieces, fewer if joining keeps them within the tolerance.
    pub(super) fn merge(
        &self,
        pieces: Vec<Piece>,
        count: usize,
        mut report: impl FnMut(f32) -> Result<(), CookError>,
    ) -> Result<Vec<Piece>, CookError> {
        let (first, mut left) = (pieces.len(), pieces.len());
        let mut slots: Vec<Option<Piece>> = pieces.into_iter().map(Some).collect();
        let mut offers = offers_for(&slots, 0..first, self.tolerance);
        loop {
            report((first - left) as f32 / first as f32)?;
            let cheapest = offers
                .iter_mut()
                .min_by(|a, b| a.is_harmful.cmp(&b.is_harmful).then(a.cost.total_cmp(&b.cost)));
            let Some(offer) = cheapest.filter(|offer| left > count || !offer.is_harmful) else {
                if left <= count {
                    return Ok(slots.into_iter().flatten().collect());
                }
                offers = offers_for(&slots, 0..first, self.tolerance);
                continue;
            };
            let pair @ [kept, gone] = offer.pair;
            let joined = slots[kept].iter().zip(&slots[gone]).map(|(a, b)| a.joined(b)).next();
            if !offer.is_harmful
                && joined.iter().any(|piece| self.excess_error(&piece.hull).is_some())
            {
                offer.is_harmful = true;
                continue;
            }
            (slots[kept], slots[gone]) = (joined, None);
            left -= 1;
            offers.retain(|offer| !offer.pair.iter().any(|slot| pair.contains(slot)));
            offers.extend(offers_for(&slots, kept..kept + 1, self.tolerance));
        }
    }
}

/// The offers between the pieces in `range` and their neighbors.
fn offers_for(
    slots: &[Option<Piece>],
    range: std::ops::Range<usize>,
    tolerance: f64,
) -> Vec<Offer> {
    let live =
        || slots.iter().enumerate().filter_map(|(slot, piece)| Some((slot, piece.as_ref()?)));
    let mut pairs = Vec::new();
    for (slot, piece) in live().filter(|(slot, _)| range.contains(slot)) {
        let others = live().filter(|&(other, _)| other != slot);
        let mut gaps: Vec<_> = others.map(|other| (piece.gap_to(other.1), other)).collect();
        gaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let touching = gaps.partition_point(|&(gap, _)| gap <= SNAP);
        for &(_, (other, neighbor)) in gaps.iter().take(touching.max(NEAREST)) {
            pairs.push(([slot.min(other), slot.max(other)], piece, neighbor));
        }
    }
    pairs.sort_by_key(|&(pair, ..)| pair);
    pairs.dedup_by_key(|&mut (pair, ..)| pair);
    let offer = |(pair, a, b): (_, &Piece, _)| {
        let cost = a.cost_of_joining(b);
        let breadth = f64::from(a.bounds.union(&b.bounds).size().norm_squared());
        Offer { pair, cost, is_harmful: cost > HARMLESS_SWELLING * tolerance * breadth }
    };
    pairs.into_par_iter().map(offer).collect()
}
