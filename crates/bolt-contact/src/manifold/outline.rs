//! A feature as seen along the contact normal, in a frame whose Z axis is that normal.

use bolt_core::internal::{DVec, Frame, larger};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::feature::{Feature, MOST_CORNERS};

pub(super) const LANES: usize = 4;

/// A face steeper than this cosine is too near edge-on to count as one.
const STEEPEST_FACE: f64 = 0.05;

pub(super) struct Outline<'f> {
    pub feature: &'f Feature,
    /// The shape's frame in the normal's.
    pub frame: Frame,
    /// The corners' X, Y and Z. The first comes again after the last.
    coordinates: [[f64; MOST_CORNERS + LANES]; 3],
    ids: [u32; MOST_CORNERS + LANES],
    /// 1 if the corners run anticlockwise, and -1 if clockwise.
    pub turn: f64,
    /// The face's normal, divided by its Z.
    slope: DVec,
    /// The cosine between the face and the contact normal. It is 0 if there is no usable face.
    pub squareness: f64,
}

impl<'f> Outline<'f> {
    #[inline(always)]
    pub fn blank(feature: &'f Feature, frame: Frame) -> Self {
        Self {
            feature,
            frame,
            coordinates: [[0.0; MOST_CORNERS + LANES]; 3],
            ids: [0; MOST_CORNERS + LANES],
            turn: 1.0,
            slope: DVec::Z,
            squareness: 0.0,
        }
    }

    /// Places the corners. A face no wider than `least_width` is none: the sides of its edges are in doubt.
    #[inline(always)]
    pub fn trace(&mut self, least_width: f64) {
        let Some(first) = self.feature.corners.first() else { return };
        let (first_id, first) = (first.id, self.frame.place(first.position));
        let (mut previous, mut winding, mut size) = (DVec::ZERO, 0.0, 0.0);
        for (index, corner) in self.feature.corners.iter().enumerate() {
            let position = self.frame.place(corner.position);
            self.set(index, position, corner.id);
            let spoke = position - first;
            (previous, winding, size) =
                (spoke, winding + area(previous, spoke), larger(spoke.length_squared(), size));
        }
        self.set(self.len(), first, first_id);
        if let Some(normal) = self.feature.normal {
            let normal = self.frame.rotate(normal);
            let is_usable = (normal.z.abs() >= STEEPEST_FACE)
                & (winding * winding > least_width * least_width * size);
            self.squareness = if is_usable { normal.z.abs() } else { 0.0 };
            (self.turn, self.slope) = (1f64.copysign(winding), normal * (1.0 / normal.z));
        }
    }

    #[inline(always)]
    fn set(&mut self, index: usize, position: DVec, id: u32) {
        self.ids[index] = id;
        let [xs, ys, zs] = &mut self.coordinates;
        (xs[index], ys[index], zs[index]) = (position.x, position.y, position.z);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.feature.corners.len()
    }

    /// A corner. The one after the last is the first.
    #[inline(always)]
    pub fn corner(&self, index: usize) -> DVec {
        let [xs, ys, zs] = &self.coordinates;
        DVec::new(xs[index], ys[index], zs[index])
    }

    #[inline(always)]
    pub fn corner_id(&self, index: usize) -> u32 {
        self.ids[index]
    }

    /// The same for the edge from this corner to the next whichever way it runs, and never a corner's id.
    #[inline(always)]
    pub fn edge_id(&self, index: usize) -> u32 {
        let (from, to) = (self.corner_id(index), self.corner_id(index + 1));
        let mixed = from.min(to).wrapping_mul(0x9E37_79B1).wrapping_add(from.max(to));
        (mixed | 1 << 31) & !(1 << 30)
    }

    /// Four corners, from `first` on.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, first: usize) -> [f64x4<S>; 3] {
        let ([xs, ys, zs], range) = (&self.coordinates, first..first + LANES);
        [
            f64x4::from_slice(simd, &xs[range.clone()]),
            f64x4::from_slice(simd, &ys[range.clone()]),
            f64x4::from_slice(simd, &zs[range]),
        ]
    }

    /// A bit for each of those four that is a corner.
    #[inline(always)]
    pub fn lanes_used(&self, first: usize) -> u64 {
        (1 << (self.len() - first).min(LANES)) - 1
    }

    /// How far points lie inside one edge of the face, times that edge's length.
    #[inline(always)]
    pub fn inset<S: Simd>(&self, edge: usize, [xs, ys, _]: [f64x4<S>; 3]) -> f64x4<S> {
        let start = self.corner(edge);
        let along = (self.corner(edge + 1) - start) * self.turn;
        (ys - start.y) * along.x - (xs - start.x) * along.y
    }

    /// How far points lie above the face's plane, along Z.
    #[inline(always)]
    pub fn height<S: Simd>(&self, [xs, ys, zs]: [f64x4<S>; 3]) -> f64x4<S> {
        let start = self.corner(0);
        (xs - start.x) * self.slope.x + (ys - start.y) * self.slope.y + (zs - start.z)
    }
}

/// Twice the signed area between two vectors, seen along Z.
#[inline(always)]
pub(super) fn area(a: DVec, b: DVec) -> f64 {
    a.x * b.y - a.y * b.x
}

#[inline(always)]
pub(super) fn flat(vector: DVec) -> DVec {
    DVec { z: 0.0, ..vector }
}
