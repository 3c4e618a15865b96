//! A convex polytope of fixed capacity that grows a vertex at a time.
//!
//! Its planes lie in SIMD lanes, and bit masks find the horizon, so it needs no heap and no adjacency.

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Vertex};
use fearless_simd::f64x8;
use fearless_simd::prelude::*;

const LANES: usize = 8;
/// One bit of a `u64` for each vertex.
const MOST_VERTICES: usize = 64;
/// One bit of a `u128` for each face, of which there are under two a vertex.
pub(super) const MOST_FACES: usize = 128;

/// A vertex must clear a face by this much of the resolution to replace it. Coplanar faces then
/// stay together, whatever rounding does.
const CLEARANCE: f64 = 1.0 / 16.0;

/// The outward normals' X, Y and Z, then the distances from the origin. An unused lane is
/// infinitely far, so it is never the nearest and never seen.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block([[f64; LANES]; 4]);

const UNUSED: Block = Block([[0.0; LANES], [0.0; LANES], [0.0; LANES], [f64::INFINITY; LANES]]);

pub(super) struct Face {
    index: usize,
    pub outward: DVec,
    pub distance: f64,
}

pub(super) struct Polytope {
    vertices: ArrayVec<Vertex, MOST_VERTICES>,
    blocks: ArrayVec<Block, { MOST_FACES / LANES }>,
    corners: [[u8; 4]; MOST_FACES],
    used: u128,
    /// For each vertex, the ends of the edges that leave it on faces being removed.
    edges: [u64; MOST_VERTICES],
}

impl Polytope {
    #[inline(always)]
    pub fn new() -> Self {
        let (vertices, blocks) = (ArrayVec::new(), ArrayVec::new());
        Self { vertices, blocks, corners: [[0; 4]; MOST_FACES], used: 0, edges: [0; MOST_VERTICES] }
    }

    #[inline(always)]
    pub fn start(&mut self, [a, b, c, d]: [Vertex; 4]) {
        let is_d_above = (b.point - a.point).cross(c.point - a.point).dot(d.point - a.point) > 0.0;
        for vertex in [a, b, c, d] {
            self.vertices.push(vertex);
        }
        let (b, c) = (1 + u8::from(is_d_above), 2 - u8::from(is_d_above));
        for corners in [[0, b, c], [0, 3, b], [b, 3, c], [c, 3, 0]] {
            self.add_face(corners);
        }
    }

    #[inline(always)]
    pub fn nearest_face<S: Simd>(&self, simd: S) -> Face {
        let mut least = f64x8::splat(simd, f64::INFINITY);
        let mut block_of_least = f64x8::splat(simd, 0.0);
        for (index, Block([.., distances])) in self.blocks.iter().enumerate() {
            let distances = f64x8::load_array_ref(simd, distances);
            let is_less = distances.simd_lt(least);
            block_of_least = is_less.select(f64x8::splat(simd, index as f64), block_of_least);
            least = is_less.select(distances, least);
        }
        let lane = least.simd_eq(least.reduce_min()).to_bitmask().trailing_zeros() as usize % LANES;
        self.face(block_of_least[lane] as u32 as usize * LANES + lane)
    }

    #[inline(always)]
    fn face(&self, index: usize) -> Face {
        let ([xs, ys, zs, distances], lane) = (&self.blocks[index / LANES].0, index % LANES);
        Face { index, outward: DVec::new(xs[lane], ys[lane], zs[lane]), distance: distances[lane] }
    }

    pub fn faces(&self) -> impl Iterator<Item = Face> {
        (0..self.blocks.len() * LANES)
            .map(|index| self.face(index))
            .filter(|face| face.distance.is_finite())
    }

    /// Takes in a vertex. False if there is no room, or if rounding has brought a face nearer than
    /// `least_distance`: the polytope must then grow no further.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        vertex: Vertex,
        least_distance: f64,
        resolution: f64,
    ) -> bool {
        let new = self.vertices.len() as u8;
        if self.vertices.try_push(vertex).is_err() {
            return false;
        }
        let mut rim = ArrayVec::<[u8; 2], { 3 * MOST_FACES }>::new();
        let mut seen = self.remove_seen(simd, vertex.point, resolution * CLEARANCE);
        while seen != 0 {
            let [a, b, c, _] = self.corners[seen.trailing_zeros() as usize];
            for edge @ [from, to] in [[a, b], [b, c], [c, a]] {
                self.edges[from as usize % MOST_VERTICES] |= 1 << (to % 64);
                rim.push(edge);
            }
            seen &= seen - 1;
        }
        // An edge is on the horizon if the face across it stays. Which do is too random to branch on.
        let (mut horizon, mut count) = ([[0; 2]; MOST_VERTICES], 0);
        for &[from, to] in &rim {
            horizon[count % MOST_VERTICES] = [from, to];
            count += (!self.edges[to as usize % MOST_VERTICES] >> (from % 64) & 1) as usize;
        }
        if !(3..MOST_VERTICES).contains(&count) || count > self.used.count_zeros() as usize {
            return false;
        }
        self.edges = [0; MOST_VERTICES];
        let mut is_sound = true;
        for &[from, to] in &horizon[..count] {
            is_sound &= self.add_face([from, to, new]) >= least_distance - resolution;
        }
        is_sound
    }

    #[inline(always)]
    fn remove_seen<S: Simd>(&mut self, simd: S, point: DVec, clearance: f64) -> u128 {
        let mut seen = 0;
        for (index, Block([xs, ys, zs, distances])) in self.blocks.iter_mut().enumerate() {
            let heights = f64x8::load_array_ref(simd, xs) * point.x
                + f64x8::load_array_ref(simd, ys) * point.y
                + f64x8::load_array_ref(simd, zs) * point.z;
            let old = f64x8::load_array_ref(simd, distances);
            let is_seen = heights.simd_gt(old + clearance);
            is_seen.select(f64x8::splat(simd, f64::INFINITY), old).store_array(distances);
            seen |= u128::from(is_seen.to_bitmask()) << (index * LANES % MOST_FACES);
        }
        self.used &= !seen;
        seen
    }

    /// Returns the face's distance, which is NaN if it has no area.
    #[inline(always)]
    fn add_face(&mut self, [a, b, c]: [u8; 3]) -> f64 {
        let index = self.used.trailing_ones() as usize % MOST_FACES;
        self.used |= 1 << index;
        self.corners[index] = [a, b, c, 0];
        if index / LANES == self.blocks.len() {
            self.blocks.push(UNUSED);
        }
        let [a, b, c] = self.triangle(index);
        let area = (b.point - a.point).cross(c.point - a.point);
        let outward = area * (1.0 / area.length());
        let distance = outward.dot(a.point);
        let ([xs, ys, zs, distances], lane) = (&mut self.blocks[index / LANES].0, index % LANES);
        (xs[lane], ys[lane], zs[lane], distances[lane]) =
            (outward.x, outward.y, outward.z, distance);
        distance
    }

    #[inline(always)]
    fn triangle(&self, index: usize) -> [&Vertex; 3] {
        let [a, b, c, _] = self.corners[index];
        [&self.vertices[a as usize], &self.vertices[b as usize], &self.vertices[c as usize]]
    }

    /// The point of the surface under the origin's foot on the nearest face's plane. It can lie on
    /// another face in that same plane.
    pub fn foot(&self, nearest: &Face, resolution: f64) -> Vertex {
        let target = nearest.outward * nearest.distance;
        let attempt = |face: &Face| {
            let corners = self.triangle(face.index);
            let [a, b, c] = corners.map(|corner| corner.point - target);
            let weights = [b.cross(c), c.cross(a), a.cross(b)].map(|area| area.dot(face.outward));
            let vertex = Vertex::mix(corners, weights);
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
