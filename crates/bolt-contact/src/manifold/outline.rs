//! Measures of a clip polygon's outline, as it is seen along the normal.

use bolt_core::internal::DVec;
use bolt_core::internal::lanes::Four;
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::polygon::{ClipPolygon, LANES};

impl ClipPolygon {
    /// The id of the first corner whose squared distance from the point is at most `close`.
    #[inline(always)]
    pub fn corner_near<S: Simd>(&self, simd: S, point: DVec, close: f64) -> Option<u32> {
        for quad in &self.quads {
            let [corners, _] = quad.load(simd);
            let (x, y) = (corners.x - point.x, corners.y - point.y);
            let near = (x * x + y * y).simd_le(close).to_bitmask() & quad.used;
            if near != 0 {
                return Some(quad.corner_ids[near.trailing_zeros() as usize % LANES]);
            }
        }
        None
    }

    /// How far the corners can move before one of them crosses the other's outline.
    #[inline(always)]
    pub fn room<S: Simd>(&self, simd: S, other: &Self) -> f64 {
        let mut room = f64x4::splat(simd, f64::INFINITY);
        for quad in &self.quads {
            room = room.min(other.insets(quad.load(simd)[0]).abs());
        }
        room.reduce_min()
    }

    /// How far a point lies within the outline.
    #[inline(always)]
    pub fn inset<S: Simd>(&self, simd: S, point: DVec) -> f64 {
        self.insets(Four::zip(simd, [point; LANES]))[0]
    }

    /// How far points lie within the outline. Outside it this is negative, and may fall short.
    #[inline(always)]
    fn insets<S: Simd>(&self, points: Four<S>) -> f64x4<S> {
        let simd = points.x.simd;
        if self.rim_radius > 0.0 {
            let spokes = self.on_plane(points - Four::zip(simd, [self.center(); LANES]));
            return (f64x4::splat(simd, self.rim_radius) - spokes.dot(spokes).sqrt())
                * self.alignment;
        }
        let mut insets = f64x4::splat(simd, f64::INFINITY);
        for quad in &self.quads {
            let [_, edges] = quad.load(simd);
            let lengths = (edges.x * edges.x + edges.y * edges.y).sqrt();
            let factors = f64x4::splat(simd, self.turn) / lengths;
            for edge in 0..LANES {
                if lengths[edge] > 0.0 {
                    insets = insets.min(quad.left_of(edge, points) * factors[edge]);
                }
            }
        }
        insets
    }

    /// The direction of the edge with this id, or of a cap's rim, at a point of it.
    pub fn tangent(&self, edge_id: u32, point: DVec) -> Option<DVec> {
        if self.rim_radius > 0.0 {
            // The rim is seen as an ellipse, whose normal is the gradient of a spoke's squared length.
            let (spoke, slope) = ((point - self.center()).xy(), self.slope.xy());
            return Some(DVec::Z.cross(spoke + slope * spoke.dot(slope)));
        }
        let index =
            self.quads.iter().flat_map(|quad| quad.edge_ids).position(|id| id == edge_id)?;
        Some(self.corner(index + 1) - self.corner(index))
    }

    /// How the face, or the lone edge, rises along X and Y.
    pub fn gradient(&self) -> DVec {
        if self.alignment > 0.0 {
            return -self.slope.xy();
        }
        let edge = if self.len() == 2 { self.corner(1) - self.corner(0) } else { DVec::ZERO };
        let run = edge.xy().length_squared();
        if run > 0.0 { edge.xy() * (edge.z / run) } else { DVec::ZERO }
    }

    /// The center of a cap, which lies between its opposite corners.
    #[inline(always)]
    pub fn center(&self) -> DVec {
        (self.corner(0) + self.corner(self.len() / 2)) * 0.5
    }

    /// The vectors in the face's plane that look like these along the normal.
    #[inline(always)]
    pub fn on_plane<S: Simd>(&self, Four { x, y, .. }: Four<S>) -> Four<S> {
        Four { x, y, z: -(x * self.slope.x + y * self.slope.y) }
    }
}
