//! Local search on a partition: joining neighbors, and moving the cuts between them.

use std::collections::{BTreeMap, BTreeSet};

use bolt_import::CookError;
use rayon::prelude::*;

use super::job::{Decomposition, Rated, cube};
use super::partition::{Id, Pair, Partition};
use crate::geometry::Sides;

/// The volume that a join may add, in allowed errors times squared diagonals of the joined piece:
/// about what a concavity that deep holds. Any more lies in other hulls, or in a closed hollow.
const MAX_ADDED_VOLUME: f64 = 0.15;

/// To save a hull, a join may miss the tolerance by this factor,
const MAX_FORCED_ERROR: f64 = 2.5;

/// and add this many times the usual volume,
const MAX_FORCED_VOLUME: f64 = 1.5;

/// if so many new cuts around it then keep the tolerance again.
const RECUTS_PER_FORCED_JOIN: usize = 6;

/// The joins and cuts that are spent on saving hulls, for each hull. Twice as many save about 2%.
const REDUCTION_EFFORT: usize = 3;

/// A piece's cut with its next nearest neighbor is as urgent as if its error were this much less.
const NEIGHBOR_DISCOUNT: f64 = 0.25;

impl Decomposition<'_> {
    /// Joins the cheapest pair that then keeps the tolerance, or is no worse than `share` of the
    /// worst piece. Says whether there was one.
    pub(super) fn join_one(&self, partition: &mut Partition, share: f64) -> bool {
        let worst = partition.pieces.values().map(|it| self.concavity(it)).fold(0.0, f64::max);
        let limit = (share * self.level.min(partition.level())).max(self.tolerance);
        let is_good = |rated: &Rated| {
            rated.error() <= self.tolerance
                || rated.error() <= limit && self.concavity(rated) <= cube(share) * worst
        };
        for ids in joinable(partition, limit, limit) {
            if !partition.both(ids).into_iter().all(is_good) {
                continue;
            }
            let mut joined = self.joined(partition, ids);
            if is_good(&joined) {
                self.refresh(&mut joined);
            }
            if limit <= self.tolerance {
                joined = self.check(joined);
            }
            if is_good(&joined) {
                partition.replace(&ids, [joined]);
                return true;
            }
            partition.update(ids, |pair| pair.joined = Some(joined));
        }
        false
    }

    fn joined(&self, partition: &Partition, ids: Sides<Id>) -> Rated {
        let [a, b] = partition.both(ids);
        partition.pairs[&ids].joined.clone().unwrap_or_else(|| self.rate(a.piece.joined(&b.piece)))
    }

    /// Tries up to `tries` new cuts around the pieces whose error is over `floor`, the worst first.
    /// Returns how many it tried.
    pub(super) fn relax(&self, partition: &mut Partition, floor: f64, tries: usize) -> usize {
        let is_within = |rated: &Rated| rated.error() <= self.tolerance;
        for tried in 0..tries {
            let Some(ids) = self.next_recut(partition, floor) else { return tried };
            let pair = partition.both(ids);
            let mut halves = self.recut(pair);
            // What keeps the tolerance does not give it up for volume.
            if pair.into_iter().all(is_within) {
                let checked = halves.map(|halves| halves.map(|half| self.check(half)));
                halves = checked.filter(|halves| halves.iter().all(is_within));
            }
            let ids = halves.map_or(ids, |halves| partition.replace(&ids, halves));
            partition.update(ids, |pair| pair.may_recut = false);
        }
        tries
    }

    /// The pair to cut anew: a bad piece, and a neighbor that is nearly convex with it.
    fn next_recut(&self, partition: &Partition, floor: f64) -> Option<Sides<Id>> {
        let looseness = |(&ids, pair): (&Sides<Id>, &Pair)| {
            let [a, b] = partition.both(ids);
            (pair.added_cost / (a.piece.cost() + b.piece.cost()), ids, pair.may_recut)
        };
        let mut pairs: Vec<_> = partition.pairs.iter().map(looseness).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut discounts: BTreeMap<Id, f64> = BTreeMap::new();
        let urgencies = pairs.into_iter().filter_map(|(_, ids, may_recut)| {
            ids.iter().for_each(|&id| *discounts.entry(id).or_insert(1.0) += NEIGHBOR_DISCOUNT);
            let pair @ [a, b] = partition.both(ids);
            let worse = usize::from(self.concavity(a) <= self.concavity(b));
            let is_open = may_recut && !a.is_budget_bound && !b.is_budget_bound;
            (is_open && pair[worse].error() > floor)
                .then(|| (self.concavity(pair[worse]) / cube(discounts[&ids[worse]]), ids))
        });
        urgencies.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, ids)| ids)
    }

    /// Checks every piece that seems to keep the tolerance, and says whether all do.
    pub(super) fn check_all(&self, partition: &mut Partition) -> bool {
        partition.pieces.par_iter_mut().for_each(|(_, rated)| *rated = self.check(rated.clone()));
        partition.level() <= self.tolerance
    }

    /// Takes hulls out of a partition that keeps the tolerance, and then tightens the rest.
    ///
    /// Two neighbors are joined though they then miss it, and the cuts around them are moved so
    /// that others take up the excess. If they cannot, the join is undone.
    pub(super) fn reduce(
        &self,
        partition: &mut Partition,
        mut report: impl FnMut() -> Result<(), CookError>,
    ) -> Result<(), CookError> {
        let allowance = REDUCTION_EFFORT * partition.len();
        let (mut spent, mut failed) = (0, BTreeSet::new());
        while self.join_one(partition, 0.0) {}
        while spent < allowance
            && let Some((ids, joined)) = self.least_harmful_join(partition, &failed)
        {
            report()?;
            let mut trial = partition.clone();
            trial.replace(&ids, [self.check(joined)]);
            spent += 1 + self.relax(&mut trial, self.tolerance, RECUTS_PER_FORCED_JOIN);
            if trial.level() <= self.tolerance && self.check_all(&mut trial) {
                *partition = trial;
            } else {
                failed.insert(ids);
            }
        }
        self.relax(partition, 0.0, partition.len());
        while self.join_one(partition, 0.0) {}
        Ok(())
    }

    fn least_harmful_join(
        &self,
        partition: &mut Partition,
        failed: &BTreeSet<Sides<Id>>,
    ) -> Option<(Sides<Id>, Rated)> {
        let limit = MAX_FORCED_ERROR * self.tolerance;
        let mut choices = joinable(partition, limit, MAX_FORCED_VOLUME * self.tolerance);
        choices.retain(|ids| !failed.contains(ids));
        let joins: Vec<_> =
            choices.into_par_iter().map(|ids| (ids, self.joined(partition, ids))).collect();
        for (ids, joined) in &joins {
            partition.update(*ids, |pair| pair.joined = Some(joined.clone()));
        }
        let least = joins.into_iter().min_by(|a, b| a.1.error().total_cmp(&b.1.error()));
        least.filter(|(_, joined)| joined.error() <= limit)
    }
}

/// The pairs whose joined error may be within `limit`, and that add no more volume than a concavity
/// of that `depth` holds. The cheapest come first.
fn joinable(partition: &Partition, limit: f64, depth: f64) -> Vec<Sides<Id>> {
    let is_hopeful = |&(&ids, pair): &(&Sides<Id>, &Pair)| {
        let [a, b] = partition.both(ids);
        let breadth = f64::from(a.piece.bounds.union(&b.piece.bounds).size().norm_squared());
        pair.joined.as_ref().map_or(a.error().max(b.error()), Rated::error) <= limit
            && pair.added_cost <= MAX_ADDED_VOLUME * depth * breadth
    };
    let mut pairs: Vec<_> = partition.pairs.iter().filter(is_hopeful).collect();
    pairs.sort_by(|a, b| a.1.added_cost.total_cmp(&b.1.added_cost));
    pairs.into_iter().map(|(&ids, _)| ids).collect()
}
