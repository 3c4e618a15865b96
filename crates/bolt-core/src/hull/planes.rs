//! A ray clipped against a small hull's face planes, sixteen at a time.
//!
//! Rounded planes can bound far more than the hull does, beyond a sharp edge. So a hit must also
//! enter the planes pushed in by their error, and a miss must also miss them pushed out by the
//! tolerance. What lies between is left to the general cast.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u32x16};

use crate::Polytope;
use crate::internal::results::Motion;
use crate::internal::{DVec, SLOP, Thresholds, larger, smaller};

const LANES: usize = 16;

/// Stands in for a slope of zero, so that a ray along a plane meets it very far away.
const LEAST_SLOPE: f32 = 1e-18;

/// What the planes can tell about a ray.
#[derive(Clone, Copy, Debug)]
pub enum Clip {
    /// It passes further away than the tolerance.
    Miss,
    /// It starts clear and enters through a face.
    Hit {
        /// How far it gets.
        distance: f64,
        /// The face's unit normal.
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
    center: DVec,
    /// From the center to the furthest vertex.
    radius: f64,
    /// How far a face may lie below its plane, and rounding move a point.
    error: f64,
}

/// Where a ray is within all the planes.
struct Crossing {
    /// The last plane that it enters, and when it is inside all of them by the error.
    face: usize,
    inner: [f32; 2],
    /// When it is within the tolerance of all of them.
    outer: [f32; 2],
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
        let error = unevenness + 2.0 * SLOP * radius;
        let is_solid =
            planes.len() >= 4 && planes.iter().all(|plane| plane[3] as f64 > 2.0 * error);
        let block = |chunk: &[[f32; 4]]| {
            let value = |row: usize, lane| chunk.get(lane).unwrap_or(&planes[0])[row];
            Block(std::array::from_fn(|row| std::array::from_fn(|lane| value(row, lane))))
        };
        is_solid.then(|| Self {
            blocks: planes.chunks(LANES).map(block).collect(),
            center,
            radius,
            error,
        })
    }

    pub(super) fn clip(
        &self,
        scale: DVec,
        origin: DVec,
        motion: Motion,
        thresholds: &Thresholds,
    ) -> Clip {
        dispatch!(Level::new(), simd => self.clip_with(simd, scale, origin, motion, thresholds))
    }

    #[inline(always)]
    fn clip_with<S: Simd>(
        &self,
        simd: S,
        scale: DVec,
        origin: DVec,
        motion: Motion,
        thresholds: &Thresholds,
    ) -> Clip {
        // Undoing the scale keeps distances along the ray, measured in its own heading.
        let shrink = DVec::new(1.0 / scale.x, 1.0 / scale.y, 1.0 / scale.z);
        let (origin, heading) =
            (origin.scaled(shrink) - self.center, motion.heading.scaled(shrink));
        let largest_shrink = larger(larger(shrink.x.abs(), shrink.y.abs()), shrink.z.abs());
        let margin = thresholds.contact * largest_shrink + self.error;

        // Starting from beside the center keeps a distant origin's rounding out of the lanes.
        let beside = -origin.dot(heading) / heading.length_squared();
        let start = origin + heading * beside;
        let reach = self.radius + margin;
        match start.length_squared().partial_cmp(&(reach * reach)) {
            Some(std::cmp::Ordering::Greater) => return Clip::Miss,
            None => return Clip::Undecided,
            _ => {}
        }

        let Crossing { face, inner, outer } =
            self.cross(simd, start.to_f32(), heading.to_f32(), margin as f32);
        let (near, far) = (beside + outer[0] as f64, beside + outer[1] as f64);
        if (outer[0] > outer[1]) | (far < 0.0) | (near > motion.limit) {
            return Clip::Miss;
        }
        let [xs, ys, zs, tops] = &self.blocks[face / LANES].0;
        let lane = face % LANES;
        let normal = DVec::from([xs[lane], ys[lane], zs[lane]]);
        let distance = (tops[lane] as f64 - normal.dot(origin)) / normal.dot(heading);
        let doubt = beside + inner[0] as f64 - distance;
        let is_sure = (inner[0] <= inner[1]) & (doubt <= thresholds.contact) & (near > 0.0);
        match normal.scaled(shrink).unit() {
            Some(normal) if is_sure & (distance <= motion.length) => Clip::Hit { distance, normal },
            _ => Clip::Undecided,
        }
    }

    #[inline(always)]
    fn cross<S: Simd>(&self, simd: S, start: [f32; 3], heading: [f32; 3], margin: f32) -> Crossing {
        let (early, late) = (f32x16::splat(simd, f32::MIN), f32x16::splat(simd, f32::MAX));
        let (mut inner, mut outer) = ([early, late], [early, late]);
        let mut last_block = u32x16::splat(simd, 0);
        for (index, Block([xs, ys, zs, tops])) in self.blocks.iter().enumerate() {
            let xs = f32x16::load_array_ref(simd, xs);
            let ys = f32x16::load_array_ref(simd, ys);
            let zs = f32x16::load_array_ref(simd, zs);
            let slope = xs * heading[0] + ys * heading[1] + zs * heading[2];
            let depth = f32x16::load_array_ref(simd, tops)
                - (xs * start[0] + ys * start[1] + zs * start[2]);
            let run = f32x16::splat(simd, 1.0) / slope.abs().max(LEAST_SLOPE);
            // Toward a plane that the ray enters, these are the negated times.
            let (inside, outside) = ((depth - self.error as f32) * run, (depth + margin) * run);
            let enters = slope.simd_lt(0.0);
            let is_last = enters & (-inside).simd_gt(inner[0]);
            last_block = is_last.select(u32x16::splat(simd, index as u32), last_block);
            inner =
                [is_last.select(-inside, inner[0]), enters.select(inner[1], inner[1].min(inside))];
            outer = [
                enters.select(outer[0].max(-outside), outer[0]),
                enters.select(outer[1], outer[1].min(outside)),
            ];
        }
        let entry = inner[0].reduce_max();
        let lane = inner[0].simd_eq(entry).to_bitmask().trailing_zeros() as usize % LANES;
        Crossing {
            face: last_block[lane] as usize * LANES + lane,
            inner: [entry, inner[1].reduce_min()],
            outer: [outer[0].reduce_max(), outer[1].reduce_min()],
        }
    }
}
