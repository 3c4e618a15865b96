//! The clip polygon: a supporting feature in a frame whose Z axis is the contact normal.

use arrayvec::ArrayVec;
use bolt_core::internal::lanes::Four;
use bolt_core::internal::{Core, DVec, Frame, Pair};
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u32x4};

use super::feature::{Feature, MAX_CORNERS};

pub(super) const LANES: usize = 4;

/// A face steeper than this cosine is too near edge-on to count as one.
const STEEPEST_FACE: f64 = 0.05;

type Rows = [[f64; LANES]; 3];

/// Four corners, and the edges that leave them. Spare lanes are edges of no length at the
/// outline's first corner.
#[repr(align(32))]
pub(crate) struct Quad {
    from: Rows,
    edges: Rows,
    pub corner_ids: [u32; LANES],
    /// The same whichever way an edge runs, and never a corner's id.
    pub edge_ids: [u32; LANES],
    /// A bit for each lane that is not spare.
    pub used: u64,
}

pub(crate) struct ClipPolygon {
    len: usize,
    /// As [`Feature::roundness`].
    pub roundness: f64,
    /// The radius of a round cap that is clipped to by its true rim, and otherwise 0.
    pub rim_radius: f64,
    pub is_a: bool,
    /// 1 for B, whose face looks along Z, and -1 for A.
    pub side: f64,
    pub quads: ArrayVec<Quad, { MAX_CORNERS / LANES }>,
    /// 1 if the corners run anticlockwise, and -1 if clockwise.
    pub turn: f64,
    /// The face's normal, divided by its Z.
    pub slope: DVec,
    /// The cosine between the face and the contact normal. It is 0 if there is no usable face.
    pub alignment: f64,
}

/// An edge's id is a hash of its corners', with top bits that neither a corner nor `INSIDE` has.
const MIXER: u32 = 0x9E37_79B1;
const EDGE_BITS: [u32; 2] = [1 << 31, !(1 << 30)];

/// The id of the edge between two corners, the lower first.
#[inline(always)]
pub(super) fn edge_id(low: u32, high: u32) -> u32 {
    debug_assert!(low <= high);
    (low.wrapping_mul(MIXER).wrapping_add(high) | EDGE_BITS[0]) & EDGE_BITS[1]
}

impl Quad {
    /// `ids` are those of the corners, and then of the corners that follow them.
    #[inline(always)]
    fn new<S: Simd>([from, edges]: [Four<S>; 2], [ids, next]: [u32x4<S>; 2], count: usize) -> Self {
        let mixed = ids.min(next) * MIXER + ids.max(next);
        Self {
            from: from.to_rows(),
            edges: edges.to_rows(),
            corner_ids: ids.to_array(),
            edge_ids: ((mixed | EDGE_BITS[0]) & EDGE_BITS[1]).to_array(),
            used: (1 << count.min(LANES)) - 1,
        }
    }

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

impl ClipPolygon {
    #[inline(always)]
    pub fn blank(is_a: bool) -> Self {
        let side = if is_a { -1.0 } else { 1.0 };
        Self {
            len: 0,
            roundness: 0.0,
            rim_radius: 0.0,
            is_a,
            side,
            quads: ArrayVec::new(),
            turn: 1.0,
            slope: DVec::Z,
            alignment: 0.0,
        }
    }

    /// Finds the shape's feature that faces the other shape, and places it by `seen`: the shape's
    /// frame in that of the normal.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, pair: &Pair, seen: &Frame) {
        let (shape, least_width) =
            (if self.is_a { pair.a } else { pair.b }, pair.thresholds.resolution);
        if let Core::Cuboid { half_size } = &shape.proxy.core {
            return self.trace_cuboid(simd, half_size, seen, least_width);
        }
        let mut feature = Feature::default();
        let [x, y, z] = seen.axes;
        feature.fill(shape, DVec::new(x.z, y.z, z.z) * self.side);
        self.trace_feature(simd, &feature, seen, least_width);
    }

    /// The most common by far, and a rectangle needs no list of corners. A corner's id has a bit for
    /// each axis, set on the positive side.
    #[inline(always)]
    fn trace_cuboid<S: Simd>(
        &mut self,
        simd: S,
        half_size: &[f32; 3],
        seen: &Frame,
        least_width: f64,
    ) {
        let [x, y, z] = [seen.axes[0].z.abs(), seen.axes[1].z.abs(), seen.axes[2].z.abs()];
        let axis = [usize::from(y > x), 2][usize::from((z > x) & (z > y))];
        let (next, last) = ([1, 2, 0][axis], [2, 0, 1][axis]);
        let half_axis = |axis: usize| seen.axes[axis] * half_size[axis] as f64;
        let along = seen.axes[axis].z * self.side;
        let center = seen.origin + half_axis(axis) * 1f64.copysign(along);
        let (u, v) = (half_axis(next), half_axis(last));

        let spread = |vector: DVec, by: [f64; LANES]| {
            Four::zip(simd, [vector; LANES]) * f64x4::load_array(simd, by)
        };
        let from = Four::zip(simd, [center; LANES])
            + spread(u, [-1.0, 1.0, 1.0, -1.0])
            + spread(v, [-1.0, -1.0, 1.0, 1.0]);
        let edges = spread(u, [2.0, 0.0, -2.0, 0.0]) + spread(v, [0.0, 2.0, 0.0, -2.0]);
        let bits = |axis: usize, by: [u32; LANES]| u32x4::load_array(simd, by) << axis as u32;
        let ids = bits(axis, [u32::from(along > 0.0); LANES])
            | bits(next, [0, 1, 1, 0])
            | bits(last, [0, 0, 1, 1]);
        self.len = LANES;
        self.quads.push(Quad::new([from, edges], [ids, ids.rotate_elements_left::<1>()], LANES));
        let size = 4.0 * (u.length_squared() + v.length_squared());
        self.face(seen.axes[axis], 8.0 * u.perp_dot(v), size * (least_width * least_width));
    }

    #[inline(always)]
    fn trace_feature<S: Simd>(
        &mut self,
        simd: S,
        feature: &Feature,
        seen: &Frame,
        least_width: f64,
    ) {
        let corners = &feature.corners[..];
        let Some(first) = corners.first() else { return };
        (self.len, self.roundness) = (corners.len(), feature.roundness);
        let (mut winding, mut size) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 0.0));
        let mut origin = None;
        for start in (0..corners.len()).step_by(LANES) {
            let corner = |lane: usize| corners.get(start + lane).unwrap_or(first);
            let [a, b, c, d, e] = [corner(0), corner(1), corner(2), corner(3), corner(4)];
            let from =
                Four::zip(simd, [a.position, b.position, c.position, d.position]).transformed(seen);
            let to = Four::zip(
                simd,
                [from.lane(1), from.lane(2), from.lane(3), seen.transform_point(e.position)],
            );
            let spokes = from - *origin.get_or_insert(Four::zip(simd, [from.lane(0); LANES]));
            let edges = to - from;
            winding += spokes.x * edges.y - spokes.y * edges.x;
            size = size.max(spokes.dot(spokes));
            let ids = u32x4::load_array(simd, [a.id, b.id, c.id, d.id]);
            let next = u32x4::load_array(simd, [b.id, c.id, d.id, e.id]);
            self.quads.push(Quad::new([from, edges], [ids, next], corners.len() - start));
        }
        if let Some(normal) = feature.normal {
            let winding = (winding[0] + winding[2]) + (winding[1] + winding[3]);
            self.face(
                seen.rotate(normal),
                winding,
                size.reduce_max() * (least_width * least_width),
            );
            self.rim_radius = if self.alignment > 0.0 { feature.rim_radius } else { 0.0 };
        }
    }

    /// `winding` is twice the area. A face whose winding squared is no more than `least` is none:
    /// the sides of its edges are in doubt.
    #[inline(always)]
    fn face(&mut self, normal: DVec, winding: f64, least: f64) {
        let is_usable = (normal.z.abs() >= STEEPEST_FACE) & (least < winding * winding);
        self.alignment = if is_usable { normal.z.abs() } else { 0.0 };
        (self.turn, self.slope) = (1f64.copysign(winding), normal * (1.0 / normal.z));
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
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
        self.quads[index / LANES].corner_ids[index % LANES]
    }

    /// The separations from the face's plane to points of the other shape, along Z.
    #[inline(always)]
    pub fn separations<S: Simd>(&self, points: Four<S>) -> f64x4<S> {
        let start = self.corner(0);
        let heights = (points.x - start.x) * self.slope.x
            + (points.y - start.y) * self.slope.y
            + (points.z - start.z);
        heights * self.side
    }
}
