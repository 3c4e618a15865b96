//! Support for large hulls: look up a good vertex, then climb along edges.
//!
//! On a true hull a vertex with no higher neighbor is the highest. Heights are compared in `f64`,
//! because in `f32` rounding makes false summits on nearly level faces.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::Summit;
use crate::Polytope;
use crate::internal::DVec;

const LANES: usize = 8;

/// With this many table cells a vertex, most walks take no step at all.
const CELLS_PER_VERTEX: usize = 16;

/// Keeps the table of an enormous hull to two million cells.
const MOST_CELLS_A_SIDE: usize = 1024;

/// Up to eight neighbors of a vertex. Spare lanes repeat the vertex itself.
#[derive(Clone)]
#[repr(align(64))]
struct Fan {
    coordinates: [[f32; LANES]; 3],
    neighbors: [u32; LANES],
}

#[derive(Clone, Copy)]
struct Hub {
    position: [f32; 3],
    /// The node that holds more of this vertex's neighbors, or 0.
    more: u32,
}

/// Node `i` is `hubs[i]` and `fans[i]`. The vertices come first, in order.
pub(super) struct Walk {
    hubs: Vec<Hub>,
    fans: Vec<Fan>,
    /// The best vertex for the middle of each cell of an octahedral map of directions.
    starts: Vec<u32>,
    side: usize,
}

impl Walk {
    pub(super) fn new(polytope: &Polytope) -> Self {
        let vertices = polytope.vertices();
        let side = (vertices.len() * CELLS_PER_VERTEX / 2).isqrt().min(MOST_CELLS_A_SIDE);
        let mut walk = Self { hubs: Vec::new(), fans: Vec::new(), starts: Vec::new(), side };
        for (index, &vertex) in vertices.iter().enumerate() {
            walk.push_node(index as u32, vertex.into());
        }
        // Each vertex's last node, and how many of its lanes are taken.
        let mut ends: Vec<(usize, usize)> = (0..vertices.len()).map(|index| (index, 0)).collect();
        for &[a, b, c] in polytope.triangles() {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                walk.link(from, to, &mut ends[from as usize]);
            }
        }
        walk.hubs.shrink_to_fit();
        walk.fans.shrink_to_fit();
        walk.starts = dispatch!(Level::new(), simd => walk.table(simd));
        walk
    }

    fn push_node(&mut self, vertex: u32, position: [f32; 3]) {
        self.hubs.push(Hub { position, more: 0 });
        let coordinates = position.map(|coordinate| [coordinate; LANES]);
        self.fans.push(Fan { coordinates, neighbors: [vertex; LANES] });
    }

    fn link(&mut self, from: u32, to: u32, (node, lane): &mut (usize, usize)) {
        if *lane == LANES {
            self.hubs[*node].more = self.hubs.len() as u32;
            (*node, *lane) = (self.hubs.len(), 0);
            self.push_node(from, self.hubs[from as usize].position);
        }
        let fan = &mut self.fans[*node];
        fan.neighbors[*lane] = to;
        for (lanes, coordinate) in fan.coordinates.iter_mut().zip(self.hubs[to as usize].position) {
            lanes[*lane] = coordinate;
        }
        *lane += 1;
    }

    #[inline(always)]
    fn table<S: Simd>(&self, simd: S) -> Vec<u32> {
        let middle = |index: usize| (2 * index + 1) as f64 / self.side as f64 - 1.0;
        let mut starts = Vec::with_capacity(2 * self.side * self.side);
        for row in 0..2 * self.side {
            let (u, sign) = (middle(row % self.side), if row < self.side { 1.0 } else { -1.0 });
            let mut vertex = if row == 0 { 0 } else { starts[starts.len() - self.side] };
            for column in 0..self.side {
                let (x, y) = (0.5 * (u + middle(column)), 0.5 * (u - middle(column)));
                vertex =
                    self.climb(simd, vertex, DVec::new(x, y, sign * (1.0 - x.abs() - y.abs())));
                starts.push(vertex);
            }
        }
        starts
    }

    #[inline(always)]
    fn start(&self, direction: DVec) -> u32 {
        let half = 0.5 * self.side as f64;
        // Shrunk a little, so that the map's border falls in its last cells.
        let factor = (half - 1e-3) / direction.abs().sum();
        let row = ((direction.x + direction.y) * factor + half) as u32 as usize;
        let column = ((direction.x - direction.y) * factor + half) as u32 as usize;
        let row = row + self.side * usize::from(direction.z < 0.0);
        self.starts.get(row * self.side + column).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub(super) fn support<S: Simd>(&self, simd: S, direction: DVec) -> Summit {
        // With a NaN among the heights, a climb might never end.
        let index = if direction.is_finite() {
            self.climb(simd, self.start(direction), direction)
        } else {
            0
        } as usize;
        Summit { index, position: self.hubs[index].position }
    }

    #[inline(always)]
    fn climb<S: Simd>(&self, simd: S, mut vertex: u32, direction: DVec) -> u32 {
        let mut node = vertex as usize;
        loop {
            let (hub, fan) = (&self.hubs[node], &self.fans[node]);
            let [xs, ys, zs] = &fan.coordinates;
            let heights = widened(simd, xs) * direction.x
                + widened(simd, ys) * direction.y
                + widened(simd, zs) * direction.z;
            if heights.simd_gt(DVec::from(hub.position).dot(direction)).any_true() {
                let highest = heights.simd_eq(heights.reduce_max()).to_bitmask();
                vertex = fan.neighbors[highest.trailing_zeros() as usize % LANES];
                node = vertex as usize;
            } else if hub.more == 0 {
                return vertex;
            } else {
                node = hub.more as usize;
            }
        }
    }
}

#[inline(always)]
fn widened<S: Simd>(simd: S, lanes: &[f32; LANES]) -> f64x8<S> {
    f64x8::from_fn(
        simd,
        #[inline(always)]
        |lane| lanes[lane] as f64,
    )
}
