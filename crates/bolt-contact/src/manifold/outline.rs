//! A feature as seen along the contact normal, in a frame whose Z axis is that normal.

use arrayvec::ArrayVec;
use bolt_core::internal::lanes::Four;
use bolt_core::internal::{DVec, Frame};
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u32x4};

use super::feature::{Feature, MOST_CORNERS};

pub(super) const LANES: usize = 4;

/// A face steeper than this cosine is too near edge-on to count as one.
const STEEPEST_FACE: f64 = 0.05;

type Rows = [[f64; LANES]; 3];

/// Four corners, and the edges that leave them. Spare lanes are edges of no length at the
/// outline's first corner.
#[repr(align(32))]
pub(super) struct Quad {
    from: Rows,
    edges: Rows,
    pub corner_ids: [u32; LANES],
    /// The same whichever way an edge runs, and never a corner's id.
    pub edge_ids: [u32; LANES],
    /// A bit for each lane that is not spare.
    pub used: u64,
}

pub(super) struct Outline<'f> {
    pub feature: &'f Feature,
    pub is_a: bool,
    /// 1 for B, whose face looks along Z, and -1 for A.
    pub side: f64,
    pub quads: ArrayVec<Quad, { MOST_CORNERS / LANES }>,
    /// 1 if the corners run anticlockwise, and -1 if clockwise.
    pub turn: f64,
    /// The face's normal, divided by its Z.
    slope: DVec,
    /// The cosine between the face and the contact normal. It is 0 if there is no usable face.
    pub squareness: f64,
}

impl Quad {
    /// The corners and the edges.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> [Four<S>; 2] {
        [Four::load(simd, &self.from), Four::load(simd, &self.edges)]
    }

    /// How far points lie to the left of one edge, times that edge's length.
    #[inline(always)]
    pub fn left_of<S: Simd>(&self, edge: usize, points: Four<S>) -> f64x4<S> {
        let ([x, y, _], [run, rise, _]) = (&self.from, &self.edges);
        (points.y - y[edge]) * run[edge] - (points.x - x[edge]) * rise[edge]
    }
}

impl<'f> Outline<'f> {
    #[inline(always)]
    pub fn blank(feature: &'f Feature, is_a: bool) -> Self {
        let side = if is_a { -1.0 } else { 1.0 };
        Self {
            feature,
            is_a,
            side,
            quads: ArrayVec::new(),
            turn: 1.0,
            slope: DVec::Z,
            squareness: 0.0,
        }
    }

    /// Places the corners by the shape's frame in the normal's. A face no wider than `least_width`
    /// is none: the sides of its edges are in doubt.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, frame: &Frame, least_width: f64) {
        let corners = &self.feature.corners[..];
        let Some(first) = corners.first() else { return };
        let (mut winding, mut size) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 0.0));
        let mut origin = None;
        for start in (0..corners.len()).step_by(LANES) {
            let corner = |lane: usize| corners.get(start + lane).unwrap_or(first);
            let [a, b, c, d, e] = [corner(0), corner(1), corner(2), corner(3), corner(4)];
            let from =
                Four::zip(simd, [a.position, b.position, c.position, d.position]).placed(frame);
            let to = Four::zip(
                simd,
                [from.lane(1), from.lane(2), from.lane(3), frame.place(e.position)],
            );
            let spokes = from - *origin.get_or_insert(Four::zip(simd, [from.lane(0); LANES]));
            let edges = to - from;
            winding += spokes.x * edges.y - spokes.y * edges.x;
            size = size.max(spokes.dot(spokes));
            let ids = u32x4::load_array(simd, [a.id, b.id, c.id, d.id]);
            let next = u32x4::load_array(simd, [b.id, c.id, d.id, e.id]);
            let mixed = ids.min(next) * 0x9E37_79B1 + ids.max(next);
            self.quads.push(Quad {
                from: from.to_rows(),
                edges: edges.to_rows(),
                corner_ids: ids.to_array(),
                edge_ids: ((mixed | 1 << 31) & !(1 << 30)).to_array(),
                used: (1 << (corners.len() - start).min(LANES)) - 1,
            });
        }
        if let Some(normal) = self.feature.normal {
            let (normal, winding) =
                (frame.rotate(normal), (winding[0] + winding[2]) + (winding[1] + winding[3]));
            let is_usable = (normal.z.abs() >= STEEPEST_FACE)
                & (size * (least_width * least_width)).simd_lt(winding * winding).all_true();
            self.squareness = if is_usable { normal.z.abs() } else { 0.0 };
            (self.turn, self.slope) = (1f64.copysign(winding), normal * (1.0 / normal.z));
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.feature.corners.len()
    }

    /// A corner. The one after the last is the first.
    #[inline(always)]
    pub fn corner(&self, index: usize) -> DVec {
        let index = if index < self.len() { index } else { 0 };
        let ([xs, ys, zs], lane) = (&self.quads[index / LANES].from, index % LANES);
        DVec::new(xs[lane], ys[lane], zs[lane])
    }

    #[inline(always)]
    pub fn corner_id(&self, index: usize) -> u32 {
        self.feature.corners[index].id
    }

    /// The gaps from the face's plane to points of the other shape, along Z.
    #[inline(always)]
    pub fn gaps<S: Simd>(&self, points: Four<S>) -> f64x4<S> {
        let start = self.corner(0);
        let heights = (points.x - start.x) * self.slope.x
            + (points.y - start.y) * self.slope.y
            + (points.z - start.z);
        heights * self.side
    }
}
