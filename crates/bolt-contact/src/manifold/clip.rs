//! The corners of the area in which two features overlap, seen along the contact normal.
//!
//! Those are the ends of one feature's edges once they are cut to the other's face, as in Liang and
//! Barsky, "A New Concept and Method for Line Clipping" (1984), and the face's own corners that lie
//! within the first. Four edges are cut at a time, with no branch.

use arrayvec::ArrayVec;
use bolt_core::internal::lanes::Four;
use bolt_core::internal::{DVec, Frame, Pair};
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask32x4, u32x4, u64x4};

use super::FeatureId;
use super::feature::MOST_CORNERS;
use super::outline::{LANES, Outline};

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

/// Four possible candidates on one outline.
struct Batch {
    /// X, Y and Z, then the gap.
    rows: [[f64; LANES]; 4],
    /// By shape.
    ids: [[u32; LANES]; 2],
}

impl Batch {
    #[inline(always)]
    fn new<S: Simd>(
        own: &Outline,
        points: Four<S>,
        gaps: f64x4<S>,
        [on_own, on_other]: [u32x4<S>; 2],
    ) -> Self {
        let is_a = mask32x4::splat(gaps.simd, own.is_a);
        let on_b = points.z - gaps * (0.5 - 0.5 * own.side);
        Self {
            rows: [points.x.to_array(), points.y.to_array(), on_b.to_array(), gaps.to_array()],
            ids: [
                is_a.select(on_own, on_other).to_array(),
                is_a.select(on_other, on_own).to_array(),
            ],
        }
    }
}

impl Clipper<'_> {
    /// Adds the ends of the edges of `own` once they are cut to the face.
    #[inline(always)]
    pub fn cut_edges<S: Simd>(&mut self, simd: S, own: &Outline, face: &Outline) {
        for quad in &own.quads {
            let [from, along] = quad.load(simd);
            let to = from + along;
            let mut shares = [f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0)];
            let mut cutters = [u64x4::splat(simd, INSIDE.into()); 2];
            for sides in &face.quads {
                for edge in 0..LANES {
                    let (here, there) = (
                        sides.left_of(edge, from) * face.turn,
                        sides.left_of(edge, to) * face.turn,
                    );
                    let (share, id) =
                        (here / (here - there), u64x4::splat(simd, sides.edge_ids[edge].into()));
                    let cuts = [
                        here.simd_lt(0.0) & share.simd_gt(shares[0]),
                        there.simd_lt(0.0) & share.simd_lt(shares[1]),
                    ];
                    for end in 0..2 {
                        shares[end] = cuts[end].select(share, shares[end]);
                        cutters[end] = cuts[end].select(id, cutters[end]);
                    }
                }
            }
            let (first, last) = (face.gaps(from), face.gaps(to));
            let gaps = [first + (last - first) * shares[0], first + (last - first) * shares[1]];
            let starts = shares[0].simd_le(shares[1]) & gaps[0].simd_le(self.widest);
            let ends = shares[0].simd_lt(shares[1]) & gaps[1].simd_le(self.widest);
            let (starts, ends) = match own.len() {
                // A lone edge is cut once, and not again on the way back.
                2 => (starts.to_bitmask() & 1, ends.to_bitmask() & 1),
                // An end that is not cut is the next edge's start.
                _ => (starts.to_bitmask(), (ends & shares[1].simd_lt(1.0)).to_bitmask()),
            };

            let cutters = [narrowed(cutters[0]), narrowed(cutters[1])];
            let (corners, edges) =
                (u32x4::load_array(simd, quad.corner_ids), u32x4::load_array(simd, quad.edge_ids));
            let start_ids = cutters[0].simd_eq(INSIDE).select(corners, edges);
            let end_ids =
                cutters[1].simd_eq(INSIDE).select(corners.rotate_elements_left::<1>(), edges);
            let batches = [
                Batch::new(own, from + along * shares[0], gaps[0], [start_ids, cutters[0]]),
                Batch::new(own, from + along * shares[1], gaps[1], [end_ids, cutters[1]]),
            ];
            self.keep(&batches, starts & quad.used | (ends & quad.used) << LANES);
        }
    }

    /// Adds the corners of `own` that lie over the face.
    #[inline(always)]
    pub fn keep_corners<S: Simd>(&mut self, simd: S, own: &Outline, face: &Outline) {
        for quad in &own.quads {
            let [corners, _] = quad.load(simd);
            let gaps = face.gaps(corners);
            let mut is_kept = gaps.simd_le(self.widest);
            for sides in &face.quads {
                for edge in 0..LANES {
                    is_kept &= (sides.left_of(edge, corners) * face.turn).simd_ge(0.0);
                }
            }
            let ids = [u32x4::load_array(simd, quad.corner_ids), u32x4::splat(simd, INSIDE)];
            self.keep(&[Batch::new(own, corners, gaps, ids)], is_kept.to_bitmask() & quad.used);
        }
    }

    /// `kept` has a bit for each lane of the batches.
    #[inline(always)]
    fn keep<const N: usize>(&mut self, batches: &[Batch; N], mut kept: u64) {
        while kept != 0 {
            let index = kept.trailing_zeros() as usize;
            let (Batch { rows: [x, y, z, gaps], ids }, lane) =
                (&batches[index / LANES % N], index % LANES);
            let (on_b, id) =
                (DVec::new(x[lane], y[lane], z[lane]), FeatureId([ids[0][lane], ids[1][lane]]));
            self.candidates.push(Candidate { on_b, gap: gaps[lane], id });
            kept &= kept - 1;
        }
    }

    /// Adds the ends of the stretch over which two edges lie side by side.
    pub fn pair_edges(&mut self, pair: &Pair, frame: &Frame, a: &Outline, b: &Outline) {
        let (start, edge) = (b.corner(0), b.corner(1) - b.corner(0));
        let share_of =
            |point: DVec| (point - start).dot(edge.flat()) / edge.flat().length_squared();
        let radius_b = pair.b.view.radius as f64 + b.roundness;
        let radius = pair.a.view.radius as f64 + a.roundness + radius_b;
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
            let (sag, share) = match apart.flat().length() {
                // Off the line between the edges, round surfaces fall back a little.
                aside if aside < SIDE_BY_SIDE * radius => {
                    (radius - (radius * radius - aside * aside).sqrt(), radius_b / radius)
                }
                aside if aside <= pair.thresholds.contact => (0.0, 0.0),
                _ => continue,
            };
            let shift = apart.flat() - DVec::Z * sag;
            // A cylinder is round only across its edge: a shift along it could leave its end.
            let runs_off = |outline: &Outline| {
                let axis = if outline.is_a { pair.a } else { pair.b }.frame.axes[0];
                outline.roundness > 0.0
                    && frame.rotate(shift).dot(axis).abs() > pair.thresholds.accuracy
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

#[inline(always)]
fn narrowed<S: Simd>(ids: u64x4<S>) -> u32x4<S> {
    u32x4::load_array(ids.simd, [ids[0] as u32, ids[1] as u32, ids[2] as u32, ids[3] as u32])
}
