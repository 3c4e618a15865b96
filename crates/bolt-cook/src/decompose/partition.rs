//! The pieces that the solid is now cut into, and what is known about each pair of neighbors.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::job::Rated;
use super::tolerance::SNAP;
use crate::geometry::Sides;

/// Besides those that it was cut from, a piece may join so many of the nearest.
const NEAREST: usize = 3;

/// A piece's name, which is never used again once the piece has changed.
pub(super) type Id = u32;

/// Two pieces that might be joined, or cut anew.
#[derive(Clone, Debug)]
pub(super) struct Pair {
    /// How much more one hull around both would cost.
    pub(super) added_cost: f64,
    /// The two as one, once that has been measured.
    pub(super) joined: Option<Rated>,
    /// Whether a cut lies between them that has not yet been tried anew.
    pub(super) may_recut: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Partition {
    pub(super) pieces: BTreeMap<Id, Rated>,
    pub(super) pairs: BTreeMap<Sides<Id>, Pair>,
    next_id: Id,
}

impl Partition {
    pub(super) fn len(&self) -> usize {
        self.pieces.len()
    }

    pub(super) fn both(&self, ids: Sides<Id>) -> Sides<&Rated> {
        ids.map(|id| &self.pieces[&id])
    }

    pub(super) fn to_vec(&self) -> Vec<Rated> {
        self.pieces.values().cloned().collect()
    }

    /// The worst error.
    pub(super) fn level(&self) -> f64 {
        self.pieces.values().map(Rated::error).fold(0.0, f64::max)
    }

    /// Puts new pieces in the place of old ones, and returns their names.
    pub(super) fn replace<const N: usize>(&mut self, old: &[Id], new: [Rated; N]) -> [Id; N] {
        old.iter().for_each(|id| _ = self.pieces.remove(id));
        self.pairs.retain(|ids, _| !ids.iter().any(|id| old.contains(id)));
        new.map(|rated| self.insert(rated))
    }

    pub(super) fn update(&mut self, ids: Sides<Id>, change: impl FnOnce(&mut Pair)) {
        self.pairs.get_mut(&ids).map(change);
    }

    fn insert(&mut self, rated: Rated) -> Id {
        let (id, piece) = (self.next_id, &*rated.piece);
        let mut others: Vec<_> =
            self.pieces.iter().map(|(&id, it)| (piece.distance_to(&it.piece), id, it)).collect();
        others.sort_by(|a, b| a.0.total_cmp(&b.0));
        let near = others.partition_point(|other| other.0 <= SNAP).max(NEAREST).min(others.len());
        let pair = |(rank, &(distance, other_id, other)): (usize, &(f64, Id, &Rated))| {
            let may_recut = distance <= SNAP && piece.shared_cut(&other.piece).is_some();
            (may_recut || rank < NEAREST).then(|| {
                let added_cost = piece.cost_of_joining(&other.piece);
                ([other_id, id], Pair { added_cost, joined: None, may_recut })
            })
        };
        let pairs: Vec<_> = others[..near].par_iter().enumerate().filter_map(pair).collect();
        self.pairs.extend(pairs);
        self.pieces.insert(id, rated);
        self.next_id += 1;
        id
    }
}
