//! EPA's convex polytope of fixed capacity that grows a vertex at a time.
//!
//! Its planes lie in SIMD lanes, and bit masks find the horizon, so it needs no heap and no
//! adjacency. New faces are made four at a time in a block of their own, and old ones only die.

use arrayvec::ArrayVec;
use bolt_core::internal::lanes::Four;
use bolt_core::internal::{DVec, SupportPoint};
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, u64x4};

const LANES: usize = 4;
/// One bit of a `u64` for each vertex.
const MAX_VERTICES: usize = 64;
/// By Euler's formula, V vertices have 2V - 4 faces.
pub(super) const MAX_FACES: usize = 2 * MAX_VERTICES;
/// A vertex brings about six faces.
const MAX_BLOCKS: usize = 2 * MAX_VERTICES;
/// As many blocks as have a bit a lane in a `u64`.
const BLOCKS_AT_ONCE: usize = 64 / LANES;

/// A vertex must clear a face by this much of the resolution to replace it. Coplanar faces then
/// stay together, whatever rounding does.
const CLEARANCE: f64 = 1.0 / 16.0;

/// Four faces around one vertex.
#[repr(align(32))]
struct Block {
    outward: [[f64; LANES]; 3],
    /// From the origin. A dead lane is infinitely far, so it is never the nearest and never seen.
    distances: [f64; LANES],
    /// The edge across from the shared vertex.
    bases: [[u8; 2]; LANES],
    apex: u8,
}

pub(super) struct Face {
    corners: [u8; 3],
    pub outward: DVec,
    pub distance: f64,
}

pub(super) struct Polytope {
    vertices: ArrayVec<SupportPoint, MAX_VERTICES>,
    blocks: ArrayVec<Block, MAX_BLOCKS>,
    living: usize,
}

impl Polytope {
    #[inline(always)]
    pub fn new() -> Self {
        Self { vertices: ArrayVec::new(), blocks: ArrayVec::new(), living: 4 }
    }

    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, corners @ [a, b, c, d]: [&SupportPoint; 4]) {
        let is_d_above = (b.point - a.point).cross(c.point - a.point).dot(d.point - a.point) > 0.0;
        for corner in corners {
            self.vertices.push(*corner);
        }
        let (b, c) = (1 + u8::from(is_d_above), 2 - u8::from(is_d_above));
        self.add_faces(simd, 0, [[b, c]; LANES], 1);
        self.add_faces(simd, 3, [[b, 0], [c, b], [0, c], [0, c]], 3);
    }

    #[inline(always)]
    pub fn nearest_face<S: Simd>(&self, simd: S) -> Face {
        let mut least = f64x4::splat(simd, f64::INFINITY);
        let (mut index, mut block_of_least) = (u64x4::splat(simd, 0), u64x4::splat(simd, 0));
        for block in &self.blocks {
            let distances = f64x4::load_array_ref(simd, &block.distances);
            let is_less = distances.simd_lt(least);
            (least, block_of_least) =
                (is_less.select(distances, least), is_less.select(index, block_of_least));
            index += 1;
        }
        let lane = least.simd_eq(least.reduce_min()).to_bitmask().trailing_zeros() as usize % LANES;
        self.blocks[block_of_least[lane] as usize].face(lane)
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        let all = self.blocks.iter().flat_map(|block| (0..LANES).map(|lane| block.face(lane)));
        all.filter(|face| face.distance.is_finite())
    }

    /// Takes in a vertex. False if there is no room, or if rounding has brought a face nearer than
    /// `least_distance`: the polytope must then grow no further.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        vertex: SupportPoint,
        least_distance: f64,
        resolution: f64,
    ) -> bool {
        let new = self.vertices.len() as u8;
        if self.vertices.try_push(vertex).is_err() {
            return false;
        }
        // Remove the faces that the vertex sees.
        let mut seen = ArrayVec::new();
        self.remove_seen(simd, vertex.point, resolution * CLEARANCE, &mut seen);
        // For each vertex, the ends of the edges that leave it on the faces that go.
        let mut edges = [0u64; MAX_VERTICES];
        for &[a, b, c, _] in &seen {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                edges[from as usize % MAX_VERTICES] |= 1 << (to % 64);
            }
        }
        // An edge is on the horizon if the face across it stays. That is unpredictable, so there is no branch.
        let (mut horizon, mut count) = ([[0; 2]; MAX_VERTICES], 0);
        for &[a, b, c, _] in &seen {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                horizon[count % MAX_VERTICES] = [from, to];
                count += (!edges[to as usize % MAX_VERTICES] >> (from % 64) & 1) as usize;
            }
        }
        self.living = self.living + count - seen.len();
        let has_room =
            self.living <= MAX_FACES && count <= LANES * self.blocks.remaining_capacity();
        if !(has_room && (3..MAX_VERTICES).contains(&count)) {
            return false;
        }
        // Join the horizon to the vertex.
        let mut is_sound = true;
        for first in (0..count).step_by(LANES) {
            let base = |lane: usize| horizon[(first + lane).min(count - 1) % MAX_VERTICES];
            let distances =
                self.add_faces(simd, new, [base(0), base(1), base(2), base(3)], count - first);
            is_sound &= distances.simd_ge(least_distance - resolution).all_true();
        }
        is_sound
    }

    /// Lists the corners of the faces that a point sees, and removes those.
    #[inline(always)]
    fn remove_seen<S: Simd>(
        &mut self,
        simd: S,
        point: DVec,
        clearance: f64,
        seen: &mut ArrayVec<[u8; 4], MAX_FACES>,
    ) {
        let point = Four::zip(simd, [point; LANES]);
        for blocks in self.blocks.chunks_mut(BLOCKS_AT_ONCE) {
            let mut lanes = 0;
            for Block { outward, distances, .. } in blocks.iter_mut().rev() {
                let old = f64x4::load_array_ref(simd, distances);
                let is_seen = Four::load(simd, outward).dot(point).simd_gt(old + clearance);
                is_seen.select(f64x4::splat(simd, f64::INFINITY), old).store_array(distances);
                lanes = lanes << LANES | is_seen.to_bitmask();
            }
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                let [a, b, c] = blocks[lane / LANES].corners(lane % LANES);
                seen.push([a, b, c, 0]);
                lanes &= lanes - 1;
            }
        }
    }

    /// Joins up to `count` edges to a vertex. Returns the faces' distances, which are NaN for no area.
    #[inline(always)]
    fn add_faces<S: Simd>(
        &mut self,
        simd: S,
        apex: u8,
        bases: [[u8; 2]; LANES],
        count: usize,
    ) -> f64x4<S> {
        debug_assert!(count > 0 && bases.as_flattened().iter().all(|&end| end != apex));
        let point = |index: u8| self.vertices[index as usize].point;
        let end = |end: usize| {
            [point(bases[0][end]), point(bases[1][end]), point(bases[2][end]), point(bases[3][end])]
        };
        let (from, to) = (Four::zip(simd, end(0)), Four::zip(simd, end(1)));
        let area = (to - from).cross(Four::zip(simd, [point(apex); LANES]) - from);
        let outward = area * area.dot(area).sqrt().recip();
        let is_alive = f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]).simd_lt(count as u32 as f64);
        let distances = is_alive.select(outward.dot(from), f64x4::splat(simd, f64::INFINITY));
        self.blocks.push(Block {
            outward: outward.to_rows(),
            distances: distances.to_array(),
            bases,
            apex,
        });
        distances
    }

    /// The point of the surface under the origin's foot on the nearest face's plane. It can lie on
    /// another face in that same plane.
    pub fn foot(&self, nearest: &Face, resolution: f64) -> SupportPoint {
        let target = nearest.outward * nearest.distance;
        let attempt = |face: &Face| {
            let corners = face.corners.map(|corner| &self.vertices[corner as usize]);
            let [a, b, c] = corners.map(|corner| corner.point - target);
            let weights = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(face.outward));
            let vertex = SupportPoint::mix(corners, weights);
            ((vertex.point - target).length_squared(), vertex)
        };
        let mut best = attempt(nearest);
        for face in self.faces() {
            if best.0 <= resolution * resolution {
                break;
            }
            let height = face.distance - face.outward.dot(target);
            if height * height < best.0 {
                best = std::cmp::min_by(best, attempt(&face), |a, b| a.0.total_cmp(&b.0));
            }
        }
        best.1
    }
}

impl Block {
    #[inline(always)]
    fn corners(&self, lane: usize) -> [u8; 3] {
        [self.bases[lane][0], self.bases[lane][1], self.apex]
    }

    #[inline(always)]
    fn face(&self, lane: usize) -> Face {
        let [xs, ys, zs] = &self.outward;
        let outward = DVec::new(xs[lane], ys[lane], zs[lane]);
        Face { corners: self.corners(lane), outward, distance: self.distances[lane] }
    }
}
