//! The support function of a large hull, by hill climbing along its edges.
//!
//! On a convex hull a vertex with no rising edge is the highest, as in Cameron, "Enhancing GJK" (1997).
//! A table over directions gives a start that is usually the answer. Slopes are tested in `f32`, and
//! in `f64` where that leaves a doubt: rounding makes false maxima on nearly level faces.

use fearless_simd::prelude::*;

use crate::internal::math::lanes::Eight;
use crate::internal::math::{DVec, dispatch};
use crate::{Point, Polytope};

const LANES: usize = 8;

/// With this many table cells a vertex, most walks take no step at all.
const CELLS_PER_VERTEX: usize = 16;

/// Keeps the table of an enormous hull to two million cells.
const MAX_CELLS_A_SIDE: usize = 1024;

/// Bounds the error of a slope, as a share of the direction's length.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Adding this to a small number leaves the nearest whole one in the low bits.
const WHOLE: f32 = (3 << 22) as f32;

/// Up to eight edges that leave a vertex. Spare lanes repeat the first.
#[derive(Clone)]
#[repr(align(64))]
struct Fan {
    /// Unit vectors.
    edges: [[f32; LANES]; 3],
    neighbors: [u32; LANES],
}

pub(super) struct HillClimbing {
    /// One for each vertex, in order, and then those of the vertices that need more.
    fans: Vec<Fan>,
    /// For each fan, the next of the same vertex, or 0.
    more: Vec<u32>,
    /// The best vertex for each point of a grid on an octahedral map of directions.
    starts: Vec<u32>,
    side: u32,
    /// Half the grid's width.
    half: f32,
}

impl HillClimbing {
    pub(super) fn new(polytope: &Polytope) -> Self {
        let vertices = polytope.vertices();
        let half = (vertices.len() * CELLS_PER_VERTEX / 2).isqrt().min(MAX_CELLS_A_SIDE) as u32 / 2;
        let blank = Fan { edges: [[0.0; LANES]; 3], neighbors: [0; LANES] };
        let (fans, more) = (vec![blank; vertices.len()], vec![0; vertices.len()]);
        let mut graph =
            Self { fans, more, starts: Vec::new(), side: 2 * half + 1, half: half as f32 };
        // Each vertex's last fan, and how many of its lanes are taken.
        let mut ends: Vec<(usize, usize)> = (0..vertices.len()).map(|index| (index, 0)).collect();
        for &[a, b, c] in polytope.triangles() {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let edge = DVec::from(vertices[to as usize]) - vertices[from as usize].into();
                graph.link(
                    to,
                    edge.try_normalize().unwrap_or_default().to_f32(),
                    &mut ends[from as usize],
                );
            }
        }
        graph.fans.shrink_to_fit();
        graph.more.shrink_to_fit();
        graph.starts = dispatch!(simd => graph.table(simd, vertices));
        graph
    }

    fn link(&mut self, to: u32, edge: [f32; 3], (fan, lane): &mut (usize, usize)) {
        if *lane == LANES {
            self.more[*fan] = self.fans.len() as u32;
            self.fans.push(self.fans[*fan].clone());
            self.more.push(0);
            (*fan, *lane) = (self.fans.len() - 1, 0);
        }
        let Fan { edges, neighbors } = &mut self.fans[*fan];
        if *lane == 0 {
            (*edges, *neighbors) = (edge.map(|value| [value; LANES]), [to; LANES]);
        }
        (edges[0][*lane], edges[1][*lane], edges[2][*lane]) = edge.into();
        neighbors[*lane] = to;
        *lane += 1;
    }

    #[inline(always)]
    fn table<S: Simd>(&self, simd: S, vertices: &[Point]) -> Vec<u32> {
        let side = self.side as usize;
        let mut starts = Vec::with_capacity(2 * side * side);
        for row in 0..2 * side {
            let (u, sign) = ((row % side) as f32 - self.half, if row < side { 1.0 } else { -1.0 });
            let mut vertex = if row == 0 { 0 } else { starts[starts.len() - side] };
            for column in 0..side {
                let v = column as f32 - self.half;
                let (x, y) = (0.5 * (u + v), 0.5 * (u - v));
                let direction = [x, y, sign * (self.half - x.abs() - y.abs())];
                vertex = self.climb(simd, vertex, direction, self.half, vertices);
                starts.push(vertex);
            }
        }
        starts
    }

    /// `length` is the sum of the direction's magnitudes.
    #[inline(always)]
    pub(super) fn support_index<S: Simd>(
        &self,
        simd: S,
        direction @ [x, y, z]: [f32; 3],
        length: f32,
        vertices: &[Point],
    ) -> usize {
        let nearest = |value: f32| {
            (value * self.half / length + (WHOLE + self.half)).to_bits() - WHOLE.to_bits()
        };
        let row = nearest(x + y) + self.side * u32::from(z.is_sign_negative());
        let start = self.starts[(row * self.side + nearest(x - y)) as usize];
        self.climb(simd, start, direction, length, vertices) as usize
    }

    #[inline(always)]
    fn climb<S: Simd>(
        &self,
        simd: S,
        mut vertex: u32,
        direction: [f32; 3],
        length: f32,
        vertices: &[Point],
    ) -> u32 {
        let (along, doubt) = (Eight::splat(simd, direction), length * ROUNDING);
        let mut index = vertex as usize;
        loop {
            let fan = &self.fans[index];
            let slopes = Eight::load(simd, &fan.edges).dot(along);
            if slopes.simd_gt(-doubt).any_true() {
                let rising = slopes.simd_gt(doubt).to_bitmask();
                if rising == 0 {
                    let [x, y, z] = direction;
                    return self.climb_exactly(vertex, x, y, z, vertices);
                }
                vertex = fan.neighbors[rising.trailing_zeros() as usize % LANES];
                index = vertex as usize;
            } else {
                index = self.more[index] as usize;
                if index == 0 {
                    return vertex;
                }
            }
        }
    }

    /// The direction comes as three numbers, so that it stays in the caller's registers.
    #[cold]
    #[inline(never)]
    fn climb_exactly(&self, mut vertex: u32, x: f32, y: f32, z: f32, vertices: &[Point]) -> u32 {
        let height = |vertex: u32| DVec::from(vertices[vertex as usize]).dot([x, y, z].into());
        let (mut index, mut top) = (vertex as usize, height(vertex));
        loop {
            let from = vertex;
            for neighbor in self.fans[index].neighbors {
                if height(neighbor) > top {
                    (vertex, top) = (neighbor, height(neighbor));
                }
            }
            index = match self.more[index] {
                _ if vertex != from => vertex as usize,
                0 => return vertex,
                more => more as usize,
            };
        }
    }
}
