//! The corners of the area in which two features overlap, seen along the contact normal.
//!
//! Those are the ends of one feature's edges once they are cut to the other's face, as in Liang and
//! Barsky, "A New Concept and Method for Line Clipping" (1984), and the face's own corners that lie
//! within the first. Four edges are cut at a time, with no branch.

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Pair};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::FeatureId;
use super::feature::MOST_CORNERS;
use super::outline::{LANES, Outline, flat};

/// Names no corner or edge: the point lies within the feature.
pub(super) const INSIDE: u32 = u32::MAX;

/// Round edges count as side by side while they are this much of their radii apart.
const SIDE_BY_SIDE: f64 = 0.2;

/// Core points of the two shapes, one over the other, in the normal's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub on_b: DVec,
    /// From B's core to A's, along Z.
    pub gap: f64,
    pub id: FeatureId,
}

/// Two for each edge that is cut, one for each corner of the face, and the deepest point.
pub(super) type Candidates = ArrayVec<Candidate, { 3 * MOST_CORNERS + 1 }>;

/// Collects the points of one outline whose gap to the other's face is narrow enough.
pub(super) struct Clipper<'c> {
    pub candidates: &'c mut Candidates,
    pub widest: f64,
}

impl Clipper<'_> {
    /// `is_own_a` says which shape `own` belongs to.
    #[inline(always)]
    pub fn cut_edges<S: Simd>(&mut self, simd: S, own: &Outline, face: &Outline, is_own_a: bool) {
        for first in (0..own.len()).step_by(LANES) {
            let (from, to) = (own.lanes(simd, first), own.lanes(simd, first + 1));
            let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
            let (mut shares, mut cutters) = ([zero, one], [zero; 2]);
            for edge in 0..face.len() {
                let (here, there) = (face.inset(edge, from), face.inset(edge, to));
                let share = here / (here - there);
                let cuts = [
                    here.simd_lt(0.0) & share.simd_gt(shares[0]),
                    there.simd_lt(0.0) & share.simd_lt(shares[1]),
                ];
                for end in 0..2 {
                    shares[end] = cuts[end].select(share, shares[end]);
                    cutters[end] = cuts[end].select(f64x4::splat(simd, edge as f64), cutters[end]);
                }
            }
            let heights = [face.height(from), face.height(to)];
            let at =
                |share: f64x4<S>| (heights[0] + (heights[1] - heights[0]) * share) * sign(is_own_a);
            let gaps = [at(shares[0]), at(shares[1])];
            // An end that is not cut is the next edge's start.
            let starts = shares[0].simd_le(shares[1]) & gaps[0].simd_le(self.widest);
            let ends = shares[0].simd_lt(shares[1])
                & shares[1].simd_lt(1.0)
                & gaps[1].simd_le(self.widest);
            let used = own.lanes_used(first);
            let mut kept = starts.to_bitmask() & used | (ends.to_bitmask() & used) << LANES;
            while kept != 0 {
                let (end, lane) = (
                    kept.trailing_zeros() as usize / LANES % 2,
                    kept.trailing_zeros() as usize % LANES,
                );
                let (index, share) = (first + lane, shares[end][lane]);
                let position =
                    own.corner(index) + (own.corner(index + 1) - own.corner(index)) * share;
                let ids = [
                    [own.edge_id(index), face.edge_id(cutters[end][lane] as u32 as usize)],
                    [own.corner_id(index), INSIDE],
                ];
                self.push(position, gaps[end][lane], ids[usize::from(share == 0.0)], is_own_a);
                kept &= kept - 1;
            }
        }
    }

    /// Adds the corners of `own` that lie over the face.
    #[inline(always)]
    pub fn keep_corners<S: Simd>(
        &mut self,
        simd: S,
        own: &Outline,
        face: &Outline,
        is_own_a: bool,
    ) {
        for first in (0..own.len()).step_by(LANES) {
            let corners = own.lanes(simd, first);
            let gaps = face.height(corners) * sign(is_own_a);
            let mut is_kept = gaps.simd_le(self.widest);
            for edge in 0..face.len() {
                is_kept &= face.inset(edge, corners).simd_ge(0.0);
            }
            let mut kept = is_kept.to_bitmask() & own.lanes_used(first);
            while kept != 0 {
                let lane = kept.trailing_zeros() as usize % LANES;
                self.push(
                    own.corner(first + lane),
                    gaps[lane],
                    [own.corner_id(first + lane), INSIDE],
                    is_own_a,
                );
                kept &= kept - 1;
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, position: DVec, gap: f64, ids: [u32; 2], is_own_a: bool) {
        let (own, other) = (usize::from(!is_own_a), usize::from(is_own_a));
        let on_b = DVec { z: position.z - [0.0, gap][other], ..position };
        self.candidates.push(Candidate { on_b, gap, id: FeatureId([ids[own], ids[other]]) });
    }

    /// Adds the ends of the stretch over which two edges lie side by side.
    pub fn pair_edges(&mut self, pair: &Pair, a: &Outline, b: &Outline) {
        let (start, edge) = (b.corner(0), b.corner(1) - b.corner(0));
        let share_of = |point: DVec| (point - start).dot(flat(edge)) / flat(edge).length_squared();
        let radius_b = pair.b.view.radius as f64 + b.feature.roundness;
        let radius = pair.a.view.radius as f64 + a.feature.roundness + radius_b;
        for end in 0..2 {
            let (from, to) = (a.corner(end), a.corner(end + 1));
            let (here, there) = (share_of(from), share_of(to));
            let within = here.clamp(0.0, 1.0);
            let (travel, id) = match within == here {
                true => (0.0, [a.corner_id(end), INSIDE]),
                false => ((within - here) / (there - here), [INSIDE, b.corner_id(within as usize)]),
            };
            let on_b = start + edge * within;
            let apart = from + (to - from) * travel - on_b;
            let (sag, share) = match flat(apart).length() {
                // Off the line between the edges, round surfaces fall back a little.
                aside if aside < SIDE_BY_SIDE * radius => {
                    (radius - (radius * radius - aside * aside).sqrt(), radius_b / radius)
                }
                aside if aside <= pair.thresholds.contact => (0.0, 0.0),
                _ => continue,
            };
            let shift = flat(apart) - DVec::Z * sag;
            // A cylinder is round only across its edge: a shift along it could leave its end.
            let runs_off = |outline: &Outline| {
                outline.feature.roundness > 0.0
                    && shift.dot(outline.frame.axes[0]).abs() > pair.thresholds.accuracy
            };
            if (0.0..=1.0).contains(&travel)
                && apart.z + sag <= self.widest
                && !runs_off(a)
                && !runs_off(b)
            {
                let on_b = on_b + shift * share;
                self.candidates.push(Candidate { on_b, gap: apart.z + sag, id: FeatureId(id) });
            }
        }
    }
}

/// Turns a height over the other shape's face into a gap.
#[inline(always)]
fn sign(is_own_a: bool) -> f64 {
    [-1.0, 1.0][usize::from(is_own_a)]
}
