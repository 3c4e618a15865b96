//! The search: one hull is added at a time, and the best partition that the limit allows is kept.
//!
//! No step depends on the limit, which only says when to stop. A higher limit therefore chooses
//! among all the same partitions and more, and so never fits worse.

use bolt_import::CookError;
use rayon::prelude::*;

use super::job::{Decomposition, Rated};
use super::partition::Partition;
use super::piece::Piece;
use crate::collider::widest_gap;
use crate::deviation::{Deviation, Gap};
use crate::fit::Fitted;

/// The cuts that are tried anew after each split. More gained nothing on real models.
const RECUTS_PER_SPLIT: usize = 2;

/// Two pieces are joined if they are then no worse than this share of the worst piece. That frees a
/// hull for where it is needed more.
const JOIN_SHARE: f64 = 0.95;

/// Each join pays for another split, so they are rationed for the search to end.
const JOINS_PER_HULL: usize = 2;

/// The search passes the limit on hulls by half, since those may yet be reduced to it,
const OVERSHOOT: f64 = 1.5;

/// but only if it has come within this factor of the tolerance by then.
const NEAR_MISS: f64 = 2.0;

/// A partition whose rough error is this many times another's cannot be the best.
const OUT_OF_CONTENTION: f64 = 2.0;

/// An error that has risen by this factor is mended first, since no partition is kept until it is.
const RELAPSE: f64 = 1.05;

/// The level for measuring the whole solid, whose error is not yet known.
const FIRST_LEVEL: f64 = 0.1;

/// The pieces that are to be written.
pub(super) struct Outcome {
    pub(super) pieces: Vec<Rated>,
    pub(super) gap: Gap,
    /// Whether it was the limit on hulls that ended the search.
    pub(super) is_limited: bool,
}

/// A partition as it grows.
struct Growth {
    partition: Partition,
    /// The most pieces that it has had.
    most: usize,
    joins: usize,
    /// The lowest level that it has had.
    lowest: f64,
}

impl Decomposition<'_> {
    pub(super) fn run(
        &self,
        max_hulls: usize,
        mut report: impl FnMut(f32) -> Result<(), CookError>,
    ) -> Result<Outcome, CookError> {
        let mut growth = Growth { partition: Partition::default(), most: 1, joins: 0, lowest: 1.0 };
        growth.partition.replace(&[], [self.at(FIRST_LEVEL).rate(Piece::whole(self.solid))]);
        let (mut contenders, mut is_near) = (Vec::<Vec<Rated>>::new(), false);
        let is_limited = loop {
            let share = 0.02 + 0.88 * (growth.most as f32 / max_hulls as f32).min(1.0);
            report(share)?;
            let level = self.settle(&mut growth.partition);
            if level <= self.tolerance {
                self.at(level).reduce(&mut growth.partition, || report(share))?;
                match self.confirm(&mut growth.partition) {
                    Some(outcome) if outcome.pieces.len() <= max_hulls => return Ok(outcome),
                    Some(_) => break true,
                    None => continue,
                }
            }
            let count = growth.partition.len();
            growth.lowest = growth.lowest.min(level);
            if count <= max_hulls {
                is_near = growth.lowest <= NEAR_MISS * self.tolerance;
                contenders.retain(|pieces| level_of(pieces) < OUT_OF_CONTENTION * level);
                contenders.push(growth.partition.to_vec());
            }
            let limit = if is_near { OVERSHOOT * max_hulls as f64 + 1.0 } else { max_hulls as f64 };
            report(share)?;
            if count as f64 >= limit || !self.at(level).grow(&mut growth) {
                break count >= max_hulls;
            }
        };
        report(0.9)?;
        let (pieces, gap) = self.closest(contenders);
        Ok(Outcome { pieces, gap, is_limited })
    }

    /// The partition with the error to report, unless that search finds a piece over the tolerance
    /// after all. The piece then knows of it.
    fn confirm(&self, partition: &mut Partition) -> Option<Outcome> {
        let mut pieces: Vec<&mut Rated> = partition.pieces.values_mut().collect();
        pieces.sort_by(|a, b| b.error().total_cmp(&a.error()));
        let sorted: Vec<Rated> = pieces.iter().map(|rated| Rated::clone(rated)).collect();
        let (gap, worst) = widest_gap(&self.fitted_all(&sorted), Deviation::thorough(self.solid));
        pieces[worst].gap = pieces[worst].gap.max(gap);
        (gap.distance <= self.tolerance).then_some(Outcome {
            pieces: sorted,
            gap,
            is_limited: false,
        })
    }

    /// The worst error, once every piece is measured with the care that this level needs.
    fn settle(&self, partition: &mut Partition) -> f64 {
        let job = self.at(partition.level());
        partition.pieces.par_iter_mut().for_each(|(_, rated)| job.refresh(rated));
        if partition.level() <= self.tolerance {
            self.check_all(partition);
        }
        partition.level()
    }

    /// Splits the worst piece that can be split, and tidies up. Says whether there was one.
    fn grow(&self, growth: &mut Growth) -> bool {
        let Growth { partition, most, joins, lowest } = growth;
        let has_relapsed = self.level > RELAPSE * *lowest;
        let badness = |it: &Rated| if has_relapsed { it.error() } else { self.concavity(it) };
        let mut open: Vec<_> = partition.pieces.iter().collect();
        open.retain(|(_, rated)| rated.error() > self.tolerance);
        open.sort_by(|a, b| badness(b.1).total_cmp(&badness(a.1)));
        let mut splits =
            open.into_iter().map(|(&id, rated)| (id, rated.clone(), self.split(rated)));
        let Some((id, whole, parts)) = splits.find(|it| !it.2.is_empty()) else { return false };
        match <[Rated; 2]>::try_from(parts) {
            Ok(halves) => {
                let ids = partition.replace(&[id], halves);
                // Measured anew, it might seem a little better, and be joined again at once.
                partition.update(ids, |pair| pair.joined = Some(whole));
            }
            Err(rest) => rest.into_iter().for_each(|rest| _ = partition.replace(&[id], [rest])),
        }
        self.relax(partition, self.tolerance, RECUTS_PER_SPLIT);
        while *joins < JOINS_PER_HULL * (*most + 2) && self.join_one(partition, JOIN_SHARE) {
            *joins += 1;
        }
        *most = partition.len().max(*most);
        true
    }

    /// The partition whose written hulls stand out least. Of those that the search for the error
    /// cannot tell apart it is the last, which has the least volume to spare.
    fn closest(&self, contenders: Vec<Vec<Rated>>) -> (Vec<Rated>, Gap) {
        let mut best: Option<(Vec<Rated>, Gap)> = None;
        for mut pieces in contenders.into_iter().rev() {
            let search = Deviation::thorough(self.solid);
            let ceiling = best.as_ref().map_or(f64::MAX, |it| it.1.distance / search.precision);
            let search = Deviation { ceiling, ..search };
            pieces.sort_by(|a, b| b.error().total_cmp(&a.error()));
            // The worst piece alone rules most of them out, and spares fitting the others.
            let worst = || search.of(&self.fitted(&pieces[0].piece).local).distance;
            if best.is_some() && (pieces[0].error() >= ceiling || worst() >= ceiling) {
                continue;
            }
            let (gap, _) = widest_gap(&self.fitted_all(&pieces), search);
            if gap.distance < ceiling {
                best = Some((pieces, gap));
            }
        }
        best.expect("one hull is always within the limit")
    }

    pub(super) fn fitted_all<'p>(&self, pieces: &'p [Rated]) -> Vec<&'p Fitted> {
        pieces.par_iter().map(|rated| self.fitted(&rated.piece)).collect()
    }
}

fn level_of(pieces: &[Rated]) -> f64 {
    pieces.iter().map(Rated::error).fold(0.0, f64::max)
}
