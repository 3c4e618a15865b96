//! A ray clipped against a small hull's face planes.
//!
//! The plane that it enters last names a face, and that face alone settles the answer. A hit lands
//! well within its outline, and a miss has left one of its neighbors' planes by then. Rounded planes
//! prove no more than that, so what lies between is left to the general cast.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use super::Incidence;
use crate::internal::lanes::{Eight, Vectors};
use crate::internal::quad::{self, Turn};
use crate::internal::{DVec, Pierce, SLOP, larger, smaller};
use crate::{Polytope, Pose};

const LANES: usize = 16;

/// Bounds how far rounding moves a ray on its way into the hull's frame, as a share of the hull's
/// reach and the ray's distance.
const TURNING: f32 = 4.0 * SLOP as f32;

/// A ray that starts further away than this many times the hull's reach is first brought near.
const NEAR: f32 = 4.0;

/// Within this and its inverse, a ray's length and a scale keep every lane in range.
const LARGEST: f32 = 1e12;

/// An entry gives up its low bits to the number of its plane, so that the latest names its plane.
const NUMBER_BITS: i32 = 0xFF;

/// A ray that does not approach a plane counts as doing so at this rate, and so enters it last.
const LEAST_APPROACH: f32 = 1e-36;

/// A ray, and the hull that it is aimed at.
pub(crate) struct Aim<'a> {
    /// From the hull's origin to the ray's.
    pub offset: DVec,
    pub direction: DVec,
    /// No fraction beyond this is of interest.
    pub limit: f64,
    pub pose: &'a Pose,
    pub scale: &'a [f32; 3],
    /// At least the hull's circumradius.
    pub reach: f32,
    /// The distance within which the ray touches.
    pub contact: f32,
}

/// Planes as their normals' X, Y and Z, then their distances from the center.
type Rows<const N: usize> = [[f32; N]; 4];

#[repr(align(64))]
struct Block(Rows<LANES>);

/// Up to four edges of a face. The first four planes stand on them and face away from it, and the
/// other four are those of the faces across them.
#[repr(align(32))]
struct Rim(Rows<8>);

struct Face {
    /// As [`quad::lanes`] has it.
    normal: [f32; 4],
    top: f32,
    /// Its place among all the rims.
    rims: [u32; 2],
}

pub(crate) struct Planes {
    blocks: Box<[Block]>,
    faces: Box<[Face]>,
    rims: Box<[Rim]>,
    center: [f32; 4],
    /// How far a face may lie below its plane, rounding included.
    error: f32,
}

fn rows<const N: usize>(plane_in: impl Fn(usize) -> [f32; 4]) -> Rows<N> {
    std::array::from_fn(|row| std::array::from_fn(|lane| plane_in(lane)[row]))
}

fn plane(normal: DVec, top: f64) -> [f32; 4] {
    [normal.x, normal.y, normal.z, top].map(|value| value as f32)
}

impl Planes {
    /// `None` for a hull with too many faces to number, or too thin to hold a point that is clear
    /// of them all.
    pub(super) fn new(polytope: &Polytope, incidence: &Incidence, center: DVec) -> Option<Self> {
        if !(4..=NUMBER_BITS as usize).contains(&polytope.faces().len()) {
            return None;
        }
        let center = DVec::from(center.to_f32());
        let vertices: Vec<DVec> =
            polytope.vertices().iter().map(|&v| DVec::from(v) - center).collect();
        let radius = vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, larger).sqrt();
        let (mut unevenness, mut planes) = (0.0, Vec::with_capacity(polytope.faces().len()));
        for face in polytope.faces() {
            let normal = DVec::from(face.normal());
            let top = vertices.iter().map(|vertex| vertex.dot(normal)).fold(0.0, larger);
            let corners = face.vertices().iter().map(|&index| vertices[index as usize].dot(normal));
            unevenness = larger(top - corners.fold(top, smaller), unevenness);
            planes.push(plane(normal, top));
        }
        let error = (unevenness + SLOP * radius) as f32;
        if !planes.iter().all(|plane| plane[3] > 2.0 * error) {
            return None;
        }

        let (mut faces, mut rims) =
            (Vec::with_capacity(planes.len()), Vec::with_capacity(planes.len()));
        for (index, face) in (0..).zip(polytope.faces()) {
            let (corners, first) = (face.vertices(), rims.len() as u32);
            let beside = |edge: usize| {
                let [from, to] = [edge, edge + 1].map(|end| corners[end % corners.len()] as usize);
                let outward = (vertices[to] - vertices[from]).cross(face.normal().into());
                let outward = outward.unit().unwrap_or_default();
                let is_across =
                    |other: &&u32| **other != index && incidence.faces_at(to).contains(other);
                let across = incidence.faces_at(from).iter().find(is_across).unwrap_or(&index);
                [plane(outward, outward.dot(vertices[from])), planes[*across as usize]]
            };
            for start in (0..corners.len()).step_by(4) {
                let edges = [0, 1, 2, 3].map(|lane| beside(start + lane));
                rims.push(Rim(rows(|lane| edges[lane % 4][lane / 4])));
            }
            let [x, y, z, top] = planes[index as usize];
            faces.push(Face { normal: [x, y, z, x], top, rims: [first, rims.len() as u32] });
        }
        // Spare lanes face nowhere, and so have every point inside them.
        let block = |chunk: &[[f32; 4]]| {
            Block(rows(|lane| chunk.get(lane).copied().unwrap_or([0.0, 0.0, 0.0, 1.0])))
        };
        let blocks = planes.chunks(LANES).map(block).collect();
        Some(Self {
            blocks,
            faces: faces.into(),
            rims: rims.into(),
            center: plane(center, center.x),
            error,
        })
    }

    #[inline(always)]
    pub fn clip<S: Simd>(&self, simd: S, aim: &Aim) -> Pierce {
        let (mut start, mut skipped) = (quad::lanes(simd, &aim.offset.to_f32()), 0.0);
        let direction = quad::lanes(simd, &aim.direction.to_f32());
        let (length, reach) =
            (quad::dot(direction, direction).sqrt()[0], aim.reach * (1.0 + TURNING) + aim.contact);
        // Undoing the scale keeps fractions of the ray as they are.
        let (turn, shrink) = (Turn::new(simd, aim.pose), quad::lanes(simd, aim.scale).recip());
        let (most_shrink, mut span) = (quad::max(shrink.abs()), quad::max(start.abs()));
        let extremes = f32x4::load_array(simd, [length, most_shrink, reach, turn.weight()]);
        if !(extremes.simd_lt(LARGEST) & extremes.simd_gt(1.0 / LARGEST)).all_true() {
            return Pierce::Undecided;
        } else if span > NEAR * reach {
            // Starting from just short of the hull keeps a distant origin's rounding out of the lanes.
            let beside = -aim.offset.dot(aim.direction) / aim.direction.length_squared();
            let aside = (aim.offset + aim.direction * beside).length_squared();
            // From a million times the hull's size away, even `f64` blurs that.
            if span > LARGEST.sqrt() * reach {
                return Pierce::Undecided;
            } else if beside < 0.0 || aside > reach as f64 * reach as f64 {
                return Pierce::Miss;
            }
            (skipped, span) = (beside - (1.25 * reach / length) as f64, reach);
            start = quad::lanes(simd, &(aim.offset + aim.direction * skipped).to_f32());
        }
        let heading = turn.undo(direction) * shrink;
        let start = turn.undo(start) * shrink - f32x4::load_array_ref(simd, &self.center);
        let error = self.error + TURNING * (reach + span) * most_shrink;
        let margin = error + aim.contact * most_shrink;

        let Some(face) = self.faces.get(self.last_entered(start, heading)) else {
            return Pierce::Undecided;
        };
        let normal = f32x4::load_array_ref(simd, &face.normal);
        let (height, approach) =
            (quad::dot(normal, start)[0] - face.top, -quad::dot(normal, heading)[0]);
        let rate = larger(approach, LEAST_APPROACH);
        let (met, near) = (height / rate, smaller((height - margin) / rate, 2.0));
        let [is_within, has_left] = self.around(face, [start, heading], [met, near], margin);
        let (fraction, is_clear) = (skipped + met as f64, height > margin);
        if is_clear & (has_left | (skipped + near as f64 > aim.limit)) {
            Pierce::Miss
        } else if is_clear
            & is_within
            & (approach * aim.contact >= error * length)
            & (fraction <= 1.0)
        {
            let normal = normal * (shrink / most_shrink);
            let normal = turn.apply(normal) / quad::dot(normal, normal).sqrt();
            Pierce::Hit { fraction, normal: quad::xyz(normal) }
        } else {
            Pierce::Undecided
        }
    }

    /// The number of the plane that the ray enters last, give or take a rounding.
    ///
    /// Entries after the start are positive, and so order as their bits do.
    #[inline(always)]
    fn last_entered<S: Simd>(&self, start: f32x4<S>, heading: f32x4<S>) -> usize {
        let (simd, start, backward) = (start.simd, spread(start), spread(-heading));
        let mut numbers = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut last = S::i32s::splat(simd, -1);
        for Block([x, y, z, tops]) in &self.blocks {
            for first in (0..LANES).step_by(S::f32s::LEN) {
                let lanes = first..first + S::f32s::LEN;
                let x = S::f32s::from_slice(simd, &x[lanes.clone()]);
                let y = S::f32s::from_slice(simd, &y[lanes.clone()]);
                let normals = Vectors { x, y, z: S::f32s::from_slice(simd, &z[lanes.clone()]) };
                let heights = normals.dot(start) - S::f32s::from_slice(simd, &tops[lanes]);
                let entries: S::i32s =
                    (heights / normals.dot(backward).max(LEAST_APPROACH)).bitcast();
                last = last.max(entries & !NUMBER_BITS | numbers);
                numbers += S::f32s::LEN as i32;
            }
        }
        (last.reduce_max() & NUMBER_BITS) as usize
    }

    /// Whether the line is `margin` within a face's outline at the fraction `met`, and whether it is
    /// `margin` past a neighbor's plane for good at `near`.
    #[inline(always)]
    fn around<S: Simd>(
        &self,
        face: &Face,
        [start, heading]: [f32x4<S>; 2],
        [met, near]: [f32; 2],
        margin: f32,
    ) -> [bool; 2] {
        let simd = start.simd;
        let (start, heading) =
            (Eight::splat(simd, quad::xyz(start)), Eight::splat(simd, quad::xyz(heading)));
        let fractions = f32x8::load_array(simd, [met, met, met, met, near, near, near, near]);
        let (mut within, mut left) = (0xF, 0);
        for Rim([x, y, z, tops]) in &self.rims[face.rims[0] as usize..face.rims[1] as usize] {
            let normals = Eight::load(simd, &[*x, *y, *z]);
            let slopes = normals.dot(heading);
            let heights =
                normals.dot(start) - f32x8::load_array_ref(simd, tops) + slopes * fractions;
            within &= heights.simd_le(-margin).to_bitmask();
            left |= (heights.simd_gt(margin) & slopes.simd_ge(0.0)).to_bitmask();
        }
        [within == 0xF, left > 0xF]
    }
}

#[inline(always)]
fn spread<S: Simd>(v: f32x4<S>) -> Vectors<S::f32s> {
    Vectors {
        x: S::f32s::splat(v.simd, v[0]),
        y: S::f32s::splat(v.simd, v[1]),
        z: S::f32s::splat(v.simd, v[2]),
    }
}
