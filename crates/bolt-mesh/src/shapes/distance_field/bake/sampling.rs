//! The signed distances from the nodes of a lattice to a closed surface.

use bolt_bvh::internal::lanes;
use bolt_contact::internal::offset_from_triangle;
use bolt_core::internal::{DVec, Frame, dispatch, larger, smaller};
use bolt_core::{Aabb, Point};

use super::super::bricks::{BAND, Brick, Bricks, COARSE, Corner, SIDE, STEPS_PER_CELL};
use super::super::lattice::{BRICK, Lattice, in_parallel, position};
use super::area_normal;
use super::crossings::Crossings;
use crate::shapes::{Surface, nearest_triangle};

/// From the middle of a brick to its corners, in cells.
const RADIUS: f64 = 3.47;

/// The nodes of a brick, and a few more to fill the last vector.
const LANES: usize = 128;

/// Each node's place from the middle of its brick, by axis. Spare lanes repeat the first nodes.
static NODES: [[f32; LANES]; 3] = {
    let (mut nodes, mut lane) = ([[0.0; LANES]; 3], 0);
    while lane < LANES {
        nodes[0][lane] = (lane % SIDE) as f32 - (BRICK / 2) as f32;
        nodes[1][lane] = (lane / SIDE % SIDE) as f32 - (BRICK / 2) as f32;
        nodes[2][lane] = (lane / SIDE / SIDE % SIDE) as f32 - (BRICK / 2) as f32;
        lane += 1;
    }
    nodes
};

/// The surface is not scaled, and has a triangle.
pub(in super::super) fn sample(surface: &Surface, lattice: Lattice) -> Bricks {
    let in_cells = |triangle| match surface.store.triangle(triangle) {
        Some(corners) => corners.map(|corner: Point| lattice.to_cells(corner.into())),
        None => [DVec::ZERO; 3],
    };
    let triangles: Vec<_> = (0..surface.store.triangle_count()).map(in_cells).collect();
    let crossings = Crossings::new(&lattice, &triangles, 0);
    let sampler = Sampler { surface, lattice, triangles, crossings };

    let [columns, rows, layers] = lattice.nodes.map(|nodes| nodes / BRICK + 1);
    let first_node = |index: usize, z| [index % columns, index / columns, z].map(|it| it * BRICK);
    let layers_of_corners = in_parallel(layers, |z| {
        let corner = |index| {
            let node = first_node(index, z);
            let (distance, triangle) = sampler.nearest(position(node));
            (sampler.signed(node, distance as f32), triangle)
        };
        (0..columns * rows).map(corner).unzip()
    });
    let (distances, triangles): (Vec<Vec<f32>>, Vec<Vec<u32>>) =
        layers_of_corners.into_iter().unzip();
    let layers_of_bricks = in_parallel(layers - 1, |z| {
        let may_be_near = |&index: &usize| {
            let corners = [0, 1, columns, columns + 1].into_iter().map(|offset| index + offset);
            let mut corners = corners.flat_map(|at| [distances[z][at], distances[z + 1][at]]);
            index % columns < columns - 1 && corners.any(|it| it.abs() <= BAND + RADIUS as f32)
        };
        let mut near = Vec::new();
        let brick = |index| Some((index, sampler.brick(first_node(index, z), &mut near)?));
        (0..columns * (rows - 1)).filter(may_be_near).filter_map(brick).collect::<Vec<_>>()
    });

    let coarse = |distance| Corner { distance, brick: COARSE };
    let mut corners: Vec<_> = distances.concat().into_iter().map(coarse).collect();
    let mut fine = Vec::with_capacity(layers_of_bricks.iter().map(Vec::len).sum());
    for (z, layer) in layers_of_bricks.into_iter().enumerate() {
        for (index, brick) in layer {
            corners[index + columns * rows * z].brick = fine.len() as u32;
            fine.push(brick);
        }
    }
    Bricks { lattice, corners, triangles: triangles.concat(), fine }
}

/// All lengths are in cells.
struct Sampler<'a> {
    surface: &'a Surface<'a>,
    lattice: Lattice,
    triangles: Vec<[DVec; 3]>,
    crossings: Crossings,
}

impl Sampler<'_> {
    /// The distance to the nearest triangle, and its number.
    fn nearest(&self, place: DVec) -> (f64, u32) {
        let (frame, point) = (Frame::at(DVec::ZERO), self.lattice.to_point(place));
        let triangle = nearest_triangle(self.surface, &frame, point, f64::INFINITY).unwrap_or(0);
        (offset_from_triangle(place, self.triangles[triangle as usize]).length(), triangle)
    }

    fn signed(&self, node: [usize; 3], distance: f32) -> f32 {
        if self.crossings.windings(node)[0] == 0 { distance } else { -distance }
    }

    /// The brick that starts at a node, if it is near the surface. `near` is only storage.
    fn brick(&self, first: [usize; 3], near: &mut Vec<(DVec, u32)>) -> Option<Brick> {
        let middle = position(first.map(|index| index + BRICK / 2));
        let least = Some(self.nearest(middle).0).filter(|&it| it <= f64::from(BAND) + RADIUS)?;
        // No node is further than this from its nearest triangle.
        let furthest = least + RADIUS;
        let half = DVec::from([furthest + (BRICK / 2) as f64; 3]);
        let [min, max] =
            [middle - half, middle + half].map(|it| self.lattice.to_point(it).to_point());
        let bounds = Aabb::new(min, max);
        near.clear();
        self.surface.store.each_leaf_in(&bounds, |leaf| {
            for lane in lanes(dispatch!(simd => leaf.lanes_in(simd, &bounds))) {
                let offset = offset_from_triangle(middle, self.triangles[leaf.ids[lane] as usize]);
                if offset.length() <= furthest + RADIUS {
                    near.push((offset, leaf.ids[lane]));
                }
            }
        });
        near.sort_unstable_by_key(|(offset, id)| (offset.length_squared().to_bits(), *id));

        let mut squares = [f32::INFINITY; LANES];
        dispatch!(_simd => {
            for &(offset, triangle) in near.iter() {
                if may_be_nearer(offset, &squares) {
                    let [a, b, c] = self.triangles[triangle as usize];
                    lower_to_triangle([a - middle, b - middle, c - middle], &mut squares);
                }
            }
        });
        if squares.iter().all(|&square| square > BAND * BAND) {
            return None;
        }
        let steps: [i32; SIDE * SIDE * SIDE] = std::array::from_fn(|lane| {
            let [x, y, z] = first;
            let node = [x + lane % SIDE, y + lane / SIDE % SIDE, z + lane / SIDE / SIDE];
            self.signed(node, squares[lane].sqrt() * STEPS_PER_CELL + 0.5) as i32
        });
        let middle = steps[steps.len() / 2];
        Some(Brick {
            steps: steps.map(|it| (it - middle).clamp(-127, 127) as i8),
            middle: middle as i16,
        })
    }
}

#[inline(always)]
fn node(lane: usize) -> [f32; 3] {
    [NODES[0][lane], NODES[1][lane], NODES[2][lane]]
}

#[inline(always)]
fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// A triangle lies behind the plane through its point that is nearest to the middle, which is
/// `offset` from it. So it is no nearer to any node than that plane is.
#[inline(always)]
fn may_be_nearer(offset: DVec, squares: &[f32; LANES]) -> bool {
    let (normal, height) =
        (offset.try_normalize().unwrap_or_default().to_f32(), offset.length() as f32);
    let mut is_nearer = false;
    for (lane, &square) in squares.iter().enumerate() {
        let bound = larger(dot(node(lane), normal) + height, 0.0);
        is_nearer |= bound * bound < square;
    }
    is_nearer
}

/// Lowers each node's squared distance to that from a triangle. The loop becomes vector code.
#[inline(always)]
fn lower_to_triangle([a, b, c]: [DVec; 3], squares: &mut [f32; LANES]) {
    let normal = area_normal([a, b, c]).try_normalize().unwrap_or_default();
    let (first, second, third) =
        (Side::new(a, b, normal), Side::new(b, c, normal), Side::new(c, a, normal));
    let (level, normal) = (normal.dot(a) as f32, normal.to_f32());
    for (lane, square) in squares.iter_mut().enumerate() {
        let point = node(lane);
        let (p, q, r) = (first.measure(point), second.measure(point), third.measure(point));
        let is_over_face = (p.0 > 0.0) & (q.0 > 0.0) & (r.0 > 0.0);
        let aside = if is_over_face { 0.0 } else { smaller(smaller(p.1, q.1), r.1) };
        let height = dot(point, normal) - level;
        *square = smaller(aside + height * height, *square);
    }
}

/// An edge of a triangle, as two axes in its plane.
struct Side {
    along: [f32; 3],
    inward: [f32; 3],
    /// The edge's ends on the first axis, and its place on the second.
    ends: [f32; 2],
    level: f32,
}

impl Side {
    #[inline(always)]
    fn new(from: DVec, to: DVec, normal: DVec) -> Self {
        let along = (to - from).try_normalize().unwrap_or_default();
        let inward = normal.cross(along);
        Self {
            along: along.to_f32(),
            inward: inward.to_f32(),
            ends: [along.dot(from) as f32, along.dot(to) as f32],
            level: inward.dot(from) as f32,
        }
    }

    /// How far a point is inward of the edge, and its squared distance from it within the plane.
    #[inline(always)]
    fn measure(&self, point: [f32; 3]) -> (f32, f32) {
        let (along, inward) = (dot(point, self.along), dot(point, self.inward) - self.level);
        let past = larger(larger(self.ends[0] - along, along - self.ends[1]), 0.0);
        (inward, inward * inward + past * past)
    }
}
