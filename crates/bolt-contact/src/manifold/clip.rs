//! Face clipping: the corners of the area in which two features overlap, seen along the contact normal.
//!
//! Those are the ends of the incident face's edges once they are clipped to the reference face, as in
//! Liang and Barsky, "A New Concept and Method for Line Clipping" (1984), and the reference face's
//! own corners that lie within the incident face. Unlike Sutherland and Hodgman's clipping, which
//! takes one plane after another, this clips four edges at a time with no branch.

use arrayvec::ArrayVec;
use bolt_core::internal::DVec;
use bolt_core::internal::lanes::Four;
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask32x4, u32x4, u64x4};

use super::FeatureId;
use super::feature::MAX_CORNERS;
use super::polygon::{ClipPolygon, LANES};

/// Names no corner or edge: the point lies within the feature.
pub(crate) const INSIDE: u32 = u32::MAX;

/// The id of a point that lies on no corner or edge.
pub(crate) const DEEPEST: FeatureId = FeatureId([INSIDE; 2]);

/// Core points of the two shapes, one over the other, in the normal's frame.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    /// The point of B.
    pub on_b: DVec,
    /// From B's core to A's, along Z.
    pub separation: f64,
    /// The features that make it.
    pub id: FeatureId,
}

/// Two for each edge that is cut, one for each corner of the face, and the deepest point.
pub(super) type Candidates = ArrayVec<Candidate, { 3 * MAX_CORNERS + 1 }>;

/// Collects the points of one polygon that are near enough to the other's face.
pub(super) struct Clipper<'c> {
    pub candidates: &'c mut Candidates,
    pub max_separation: f64,
}

/// Four possible candidates on one outline.
struct Batch {
    /// X, Y and Z, then the separation.
    rows: [[f64; LANES]; 4],
    /// By shape.
    ids: [[u32; LANES]; 2],
}

impl Batch {
    #[inline(always)]
    fn new<S: Simd>(
        own: &ClipPolygon,
        points: Four<S>,
        separations: f64x4<S>,
        [on_own, on_other]: [u32x4<S>; 2],
    ) -> Self {
        let is_a = mask32x4::splat(separations.simd, own.is_a);
        let on_b = points.z - separations * (0.5 - 0.5 * own.side);
        Self {
            rows: [
                points.x.to_array(),
                points.y.to_array(),
                on_b.to_array(),
                separations.to_array(),
            ],
            ids: [
                is_a.select(on_own, on_other).to_array(),
                is_a.select(on_other, on_own).to_array(),
            ],
        }
    }
}

impl Clipper<'_> {
    /// Clips the edges of the incident face to the side planes of the reference face, and adds their ends.
    #[inline(always)]
    pub fn clip_edges<S: Simd>(
        &mut self,
        simd: S,
        incident: &ClipPolygon,
        reference: &ClipPolygon,
    ) {
        debug_assert!(reference.alignment > 0.0, "only a face has sides");
        for quad in &incident.quads {
            let [from, along] = quad.load(simd);
            let to = from + along;
            let (shares, clip_planes) = match reference.rim_radius > 0.0 {
                true => within_rim(simd, reference, from, to),
                false => within_sides(simd, reference, from, to),
            };
            // Keep the ends of the intervals that are left, if they are near the face.
            let (first, last) = (reference.separations(from), reference.separations(to));
            let separations =
                [first + (last - first) * shares[0], first + (last - first) * shares[1]];
            let starts = shares[0].simd_le(shares[1]) & separations[0].simd_le(self.max_separation);
            let ends = shares[0].simd_lt(shares[1]) & separations[1].simd_le(self.max_separation);
            let (starts, ends) = match incident.len() {
                // A lone edge is cut once, and not again on the way back.
                2 => (starts.to_bitmask() & 1, ends.to_bitmask() & 1),
                // An end that is not cut is the next edge's start.
                _ => (starts.to_bitmask(), (ends & shares[1].simd_lt(1.0)).to_bitmask()),
            };

            // A point is named by the corner that it is, or by the two edges that cross there.
            let (corners, edges) =
                (u32x4::load_array(simd, quad.corner_ids), u32x4::load_array(simd, quad.edge_ids));
            let start_ids = clip_planes[0].simd_eq(INSIDE).select(corners, edges);
            let end_ids =
                clip_planes[1].simd_eq(INSIDE).select(corners.rotate_elements_left::<1>(), edges);
            let batches = [
                Batch::new(
                    incident,
                    from + along * shares[0],
                    separations[0],
                    [start_ids, clip_planes[0]],
                ),
                Batch::new(
                    incident,
                    from + along * shares[1],
                    separations[1],
                    [end_ids, clip_planes[1]],
                ),
            ];
            self.keep(&batches, starts & quad.used | (ends & quad.used) << LANES);
        }
    }

    /// Adds the corners of `own` that lie over the face.
    #[inline(always)]
    pub fn keep_corners<S: Simd>(&mut self, simd: S, own: &ClipPolygon, face: &ClipPolygon) {
        for quad in &own.quads {
            let [corners, _] = quad.load(simd);
            let separations = face.separations(corners);
            let mut is_kept = separations.simd_le(self.max_separation);
            for sides in &face.quads {
                for edge in 0..LANES {
                    is_kept &= (sides.left_of(edge, corners) * face.turn).simd_ge(0.0);
                }
            }
            let ids = [u32x4::load_array(simd, quad.corner_ids), u32x4::splat(simd, INSIDE)];
            self.keep(
                &[Batch::new(own, corners, separations, ids)],
                is_kept.to_bitmask() & quad.used,
            );
        }
    }

    /// `kept` has a bit for each lane of the batches.
    #[inline(always)]
    fn keep<const N: usize>(&mut self, batches: &[Batch; N], mut kept: u64) {
        while kept != 0 {
            let index = kept.trailing_zeros() as usize;
            let (Batch { rows: [x, y, z, separations], ids }, lane) =
                (&batches[index / LANES % N], index % LANES);
            let (on_b, id) =
                (DVec::new(x[lane], y[lane], z[lane]), FeatureId([ids[0][lane], ids[1][lane]]));
            self.candidates.push(Candidate { on_b, separation: separations[lane], id });
            kept &= kept - 1;
        }
    }
}

/// The shares of their lengths at which edges enter a face and leave it, and the ids of the sides
/// that cut them there. An edge that misses the face leaves before it enters.
type Intervals<S> = ([f64x4<S>; 2], [u32x4<S>; 2]);

/// Narrows each edge's interval by every side plane.
#[inline(always)]
fn within_sides<S: Simd>(simd: S, face: &ClipPolygon, from: Four<S>, to: Four<S>) -> Intervals<S> {
    let mut shares = [f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0)];
    let mut clip_planes = [u64x4::splat(simd, INSIDE.into()); 2];
    for sides in &face.quads {
        for edge in 0..LANES {
            let (here, there) =
                (sides.left_of(edge, from) * face.turn, sides.left_of(edge, to) * face.turn);
            let (share, id) =
                (here / (here - there), u64x4::splat(simd, sides.edge_ids[edge].into()));
            let clips = [
                here.simd_lt(0.0) & share.simd_gt(shares[0]),
                there.simd_lt(0.0) & share.simd_lt(shares[1]),
            ];
            for end in 0..2 {
                shares[end] = clips[end].select(share, shares[end]);
                clip_planes[end] = clips[end].select(id, clip_planes[end]);
            }
        }
    }
    (shares, [narrowed(clip_planes[0]), narrowed(clip_planes[1])])
}

/// Cuts each edge at a cap's rim, half a chord to either side of its point nearest the center.
#[inline(always)]
fn within_rim<S: Simd>(simd: S, cap: &ClipPolygon, from: Four<S>, to: Four<S>) -> Intervals<S> {
    let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
    let (center, square) =
        (Four::zip(simd, [cap.center(); LANES]), cap.rim_radius * cap.rim_radius);
    let (from, to) = (cap.on_plane(from - center), cap.on_plane(to - center));
    let (starts_within, ends_within) = (from.dot(from).simd_le(square), to.dot(to).simd_le(square));
    let along = to - from;
    let middle = -from.dot(along) / along.dot(along);
    let nearest = from + along * middle;
    let spare = (f64x4::splat(simd, square) - nearest.dot(nearest)) / along.dot(along);
    let half = spare.simd_gt(0.0).select(spare, zero).sqrt();
    let passes = spare.simd_gt(0.0) & middle.simd_gt(0.0) & middle.simd_lt(1.0);
    let (entry, exit) = (middle - half, middle + half);
    let entry =
        (entry.simd_gt(0.0) & !starts_within).select(entry.simd_lt(1.0).select(entry, one), zero);
    let exit = (exit.simd_lt(1.0) & !ends_within).select(exit.simd_gt(0.0).select(exit, zero), one);
    // Two of the cap's edges lend their ids to the way in and the way out.
    let (ids, uncut) = (cap.quads[0].edge_ids, u64x4::splat(simd, INSIDE.into()));
    let cuts = [
        narrowed(starts_within.select(uncut, u64x4::splat(simd, ids[0].into()))),
        narrowed(ends_within.select(uncut, u64x4::splat(simd, ids[1].into()))),
    ];
    ([entry, (starts_within | ends_within | passes).select(exit, -one)], cuts)
}

#[inline(always)]
fn narrowed<S: Simd>(ids: u64x4<S>) -> u32x4<S> {
    u32x4::load_array(ids.simd, [ids[0] as u32, ids[1] as u32, ids[2] as u32, ids[3] as u32])
}

#[cfg(test)]
mod tests {
    use bolt_core::internal::{ConvexProxy, Pair, dispatch};
    use bolt_core::{Cuboid, Pose, Vector};

    use super::*;

    /// The bottom of a cube of side 2 at `pose`, clipped to the top of one at the origin.
    fn clipped(pose: &Pose, max_separation: f64) -> Vec<Candidate> {
        let cube = Cuboid::new(Vector::repeat(2.0)).unwrap();
        let [a, b] = [pose, &Pose::identity()].map(|pose| ConvexProxy::of(&cube).at(pose));
        let (pair, mut candidates) = (Pair::new(&a, &b, 0.0), Candidates::new());
        let (mut incident, mut reference) = (ClipPolygon::blank(true), ClipPolygon::blank(false));
        dispatch!(simd => {
            incident.trace(simd, &pair, &a.frame);
            reference.trace(simd, &pair, &b.frame);
            let mut clipper = Clipper { candidates: &mut candidates, max_separation };
            clipper.clip_edges(simd, &incident, &reference);
            clipper.keep_corners(simd, &reference, &incident);
        });
        candidates.to_vec()
    }

    #[test]
    fn offset_squares_give_the_corners_of_their_overlap() {
        let found = clipped(&Pose::translation(1.0, 0.5, 1.75), 0.0);
        let mut corners: Vec<_> = found.iter().map(|point| point.on_b.to_array()).collect();
        corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(corners, [[0.0, -0.5, 1.0], [0.0, 1.0, 1.0], [1.0, -0.5, 1.0], [1.0, 1.0, 1.0]]);
        assert!(found.iter().all(|point| point.separation == -0.25));
    }

    #[test]
    fn a_turned_square_gives_an_octagon_with_distinct_ids() {
        let found = clipped(&Pose::new(Vector::z() * 2.0, Vector::z() * 0.7), 1e-6);
        let ids: std::collections::BTreeSet<_> = found.iter().map(|point| point.id).collect();
        assert_eq!((found.len(), ids.len()), (8, 8));
    }

    #[test]
    fn points_that_are_too_far_from_the_reference_face_are_dropped() {
        assert!(clipped(&Pose::translation(1.0, 0.5, 2.25), 0.2).is_empty());
    }
}
