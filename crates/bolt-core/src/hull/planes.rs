//! A ray clipped against a small hull's face planes, sixteen at a time.
//!
//! Rounded planes can bound far more than the hull does, beyond a sharp edge. So a hit must also
//! enter the planes pushed in by their error, and a miss must also miss them pushed out by the
//! tolerance. What lies between is left to the general cast.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x4, f32x16, u32x16};

use super::aim::{Aim, Turn};
use crate::Polytope;
use crate::internal::quad::{dot, lanes};
use crate::internal::{DVec, SLOP, larger, smaller};

const LANES: usize = 16;

/// Bounds how far rounding moves a ray on its way into the hull's frame, as a share of the hull's reach.
const TURNING: f64 = 4.0 * SLOP;

/// Stands in for a slope of zero, so that a ray along a plane meets it very far away.
const LEAST_SLOPE: f32 = 1e-36;

/// Beyond this a length could overflow in the lanes. Only a scale near zero makes one.
const LONGEST: f32 = 1e18;

/// What the planes can tell about a ray.
#[derive(Clone, Copy, Debug)]
pub enum Clip {
    /// It passes further away than the tolerance.
    Miss,
    /// It starts clear and enters through a face.
    Hit {
        /// How far it gets.
        distance: f64,
        /// The unit normal there, in the world.
        normal: DVec,
    },
    /// It starts in contact or grazes, or the hull has no planes.
    Undecided,
}

/// The normals' X, Y and Z, then the distances from the center. Spare lanes repeat the first plane.
#[repr(align(64))]
struct Block([[f32; LANES]; 4]);

pub(super) struct Planes {
    blocks: Box<[Block]>,
    center: [f32; 3],
    /// How far a face may lie below its plane, rounding included.
    error: f32,
}

/// When a ray is inside all the planes, lane by lane: the latest entry, then the earliest exit.
struct Crossing<S: Simd> {
    /// With the planes pushed in by their error, and the block of each lane's entry.
    inner: [f32x16<S>; 2],
    entry_blocks: u32x16<S>,
    /// With the planes pushed out by the tolerance.
    outer: [f32x16<S>; 2],
}

impl Planes {
    /// `None` for a hull too thin to hold a point that is clear of all its planes.
    pub(super) fn new(polytope: &Polytope, center: DVec) -> Option<Self> {
        let vertices: Vec<DVec> =
            polytope.vertices().iter().map(|&v| DVec::from(v) - center).collect();
        let radius = vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, larger).sqrt();
        let mut unevenness = 0.0;
        let mut planes = Vec::with_capacity(polytope.faces().len());
        for face in polytope.faces() {
            let normal = DVec::from(face.normal());
            let top = vertices.iter().map(|vertex| vertex.dot(normal)).fold(0.0, larger);
            let corners = face.vertices().iter().map(|&index| vertices[index as usize].dot(normal));
            unevenness = larger(top - corners.fold(top, smaller), unevenness);
            let [x, y, z] = normal.to_f32();
            planes.push([x, y, z, top as f32]);
        }
        let error = unevenness + SLOP * radius;
        let is_solid =
            planes.len() >= 4 && planes.iter().all(|plane| plane[3] as f64 > 2.0 * error);
        let block = |chunk: &[[f32; 4]]| {
            let value = |row: usize, lane| chunk.get(lane).unwrap_or(&planes[0])[row];
            Block(std::array::from_fn(|row| std::array::from_fn(|lane| value(row, lane))))
        };
        is_solid.then(|| Self {
            blocks: planes.chunks(LANES).map(block).collect(),
            center: center.to_f32(),
            error: error as f32,
        })
    }

    #[inline]
    pub(super) fn clip(&self, aim: &Aim<impl Turn>) -> Clip {
        dispatch!(Level::new(), simd => self.clip_with(simd, aim))
    }

    #[inline(always)]
    fn clip_with<S: Simd>(&self, simd: S, aim: &Aim<impl Turn>) -> Clip {
        let &Aim { offset, motion, turn, scale, reach, contact } = aim;
        // Starting from beside the hull keeps a distant origin's rounding out of the lanes.
        let beside = -offset.dot(motion.heading);
        let start = offset + motion.heading * beside;
        let reach = reach as f64 * (1.0 + SLOP) + contact;
        if start.length_squared() > reach * reach {
            return Clip::Miss;
        }
        let start = turn.undo(simd, lanes(simd, &start.to_f32()));
        let heading = turn.undo(simd, lanes(simd, &motion.heading.to_f32()));
        // Undoing the scale keeps distances along the ray, measured in its own heading.
        let shrink = f32x4::splat(simd, 1.0) / lanes(simd, &scale);
        let (start, heading) = (start * shrink - lanes(simd, &self.center), heading * shrink);
        let most_shrink = shrink.abs().reduce_max();
        let error = self.error + (TURNING * reach) as f32 * most_shrink;
        let margin = error + contact as f32 * most_shrink;
        if !(turn.is_sound(simd) && margin + most_shrink < LONGEST) {
            return Clip::Undecided;
        }

        let Crossing { inner, entry_blocks, outer } =
            self.cross(simd, start, heading, [error, margin]);
        let (entry, near) = (inner[0].reduce_max(), outer[0].reduce_max());
        // Rounding `beside` is harmless: where it matters, it is about as small as the hull.
        let is_past = outer[1].simd_lt(near) | outer[1].simd_lt(-beside as f32);
        if is_past.any_true() | (beside + near as f64 > motion.limit) {
            return Clip::Miss;
        }
        let lane = inner[0].simd_eq(entry).to_bitmask().trailing_zeros() as usize % LANES;
        let [xs, ys, zs, tops] = &self.blocks[entry_blocks[lane] as usize].0;
        let normal = lanes(simd, &[xs[lane], ys[lane], zs[lane]]);
        let met = (tops[lane] - dot(normal, start)[0]) / dot(normal, heading)[0];
        let distance = beside + met as f64;
        let is_sure = inner[1].simd_ge(entry).all_true()
            & (entry - met <= contact as f32)
            & (beside + near as f64 > 0.0);
        if is_sure & (distance <= motion.length) {
            let normal = normal * (shrink / most_shrink);
            let [x, y, z, _] = turn.apply(simd, normal / dot(normal, normal).sqrt()).to_array();
            Clip::Hit { distance, normal: [x, y, z].into() }
        } else {
            Clip::Undecided
        }
    }

    #[inline(always)]
    fn cross<S: Simd>(
        &self,
        simd: S,
        start: f32x4<S>,
        heading: f32x4<S>,
        [error, margin]: [f32; 2],
    ) -> Crossing<S> {
        let (early, late) = (f32x16::splat(simd, f32::MIN), f32x16::splat(simd, f32::MAX));
        let (mut inner, mut outer) = ([early, late], [early, late]);
        let mut entry_blocks = u32x16::splat(simd, 0);
        for (index, Block([xs, ys, zs, tops])) in self.blocks.iter().enumerate() {
            let xs = f32x16::load_array_ref(simd, xs);
            let ys = f32x16::load_array_ref(simd, ys);
            let zs = f32x16::load_array_ref(simd, zs);
            let depth = f32x16::load_array_ref(simd, tops)
                - (xs * start[0] + ys * start[1] + zs * start[2]);
            let slope = xs * heading[0] + ys * heading[1] + zs * heading[2] + LEAST_SLOPE;
            let (run, enters) = (f32x16::splat(simd, 1.0) / slope, slope.simd_lt(0.0));
            let (inside, outside) = ((depth - error) * run, (depth + margin) * run);
            let entry = enters.select(inside, early);
            entry_blocks =
                entry.simd_gt(inner[0]).select(u32x16::splat(simd, index as u32), entry_blocks);
            inner = [entry.max(inner[0]), enters.select(late, inside).min(inner[1])];
            outer = [
                enters.select(outside, early).max(outer[0]),
                enters.select(late, outside).min(outer[1]),
            ];
        }
        Crossing { inner, entry_blocks, outer }
    }
}
