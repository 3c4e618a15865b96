//! Closed forms for a sphere, a capsule and a box against four triangles at once, in `f64`.
//!
//! The closest points follow Ericson, "Real-Time Collision Detection" (2005), 5.1.9 and 5.1.10. The
//! box's thirteen axes are those of Akenine-Möller, "Fast 3D Triangle-Box Overlap Testing" (2001).

use bolt_core::internal::DVec;
use bolt_core::internal::lanes::Four;
use fearless_simd::prelude::*;
use fearless_simd::{f64x4, mask64x4};

use super::lanes::clamped;

/// Edges nearer to parallel than this sine give no axis: their cross product would be noise.
const MIN_SINE: f64 = 1e-7;

/// Four triangles, measured from the origin of the convex shape that they are tested against.
#[derive(Clone, Copy)]
pub(crate) struct TriangleLanes<S: Simd> {
    pub corners: [Four<S>; 3],
    /// Edge `i` runs from corner `i` to the next.
    edges: [Four<S>; 3],
    /// The unit normal around which the corners run anticlockwise.
    pub normal: Four<S>,
}

/// The closest points of a core and of each triangle.
pub(crate) struct ClosestPoints<S: Simd> {
    pub on_triangle: Four<S>,
    /// From there to the core.
    pub offset: Four<S>,
    /// Whether the point lies within the face, so that the offset is along its normal.
    pub is_on_face: mask64x4<S>,
    /// Whether the core goes through the triangle's plane. The points then only bound the distance.
    pub is_crossing: mask64x4<S>,
}

/// The axis on which a box and each triangle are best separated.
pub(crate) struct SeparatingAxes<S: Simd> {
    /// A unit vector toward the box.
    pub axis: Four<S>,
    pub separation: f64x4<S>,
    /// Whether that is the triangle's own normal.
    pub is_face: mask64x4<S>,
}

impl<S: Simd> TriangleLanes<S> {
    #[inline(always)]
    pub fn new(corners @ [a, b, c]: [Four<S>; 3]) -> Self {
        let edges = [b - a, c - b, a - c];
        let across = edges[2].cross(edges[0]);
        Self { corners, edges, normal: across * across.dot(across).sqrt().recip() }
    }

    /// The distance from each first corner to the further of the others.
    #[inline(always)]
    pub fn sizes(&self) -> f64x4<S> {
        let [first, _, last] = self.edges;
        first.dot(first).max(last.dot(last)).sqrt()
    }

    #[inline(always)]
    fn splat(&self, vector: DVec) -> Four<S> {
        Four::zip(self.normal.x.simd, [vector; 4])
    }

    /// Whether each point lies over its triangle, at least `inset` from every edge.
    #[inline(always)]
    pub fn is_under(&self, points: Four<S>, inset: f64x4<S>) -> mask64x4<S> {
        self.is_within(0, points, inset)
            & self.is_within(1, points, inset)
            & self.is_within(2, points, inset)
    }

    #[inline(always)]
    fn is_within(&self, index: usize, points: Four<S>, inset: f64x4<S>) -> mask64x4<S> {
        let edge = self.edges[index];
        let inward = edge.cross(points - self.corners[index]).dot(self.normal);
        (inward * inward.abs()).simd_ge(inset * inset * edge.dot(edge))
    }

    /// For the core of a sphere.
    #[inline(always)]
    pub fn closest_to_point(&self, point: DVec) -> ClosestPoints<S> {
        let (center, zero) = (self.splat(point), f64x4::splat(self.normal.x.simd, 0.0));
        let mut on_edge = self.edge_point_nearest(0, center);
        for other in [self.edge_point_nearest(1, center), self.edge_point_nearest(2, center)] {
            let (new, old) = (center - other, center - on_edge);
            on_edge = other.or_else(new.dot(new).simd_lt(old.dot(old)), on_edge);
        }
        let is_on_face = self.is_under(center, zero);
        let on_triangle = (center + self.normal * (self.corners[0] - center).dot(self.normal))
            .or_else(is_on_face, on_edge);
        let is_crossing = mask64x4::splat(zero.simd, false);
        ClosestPoints { on_triangle, offset: center - on_triangle, is_on_face, is_crossing }
    }

    /// For the core of a capsule, which goes `spine` to either side of the origin.
    #[inline(always)]
    pub fn closest_to_segment(&self, spine: DVec) -> ClosestPoints<S> {
        let (per_length_squared, spine) = (1.0 / spine.length_squared(), self.splat(spine));
        let [mut on_edge, mut offset] = self.edge_to_segment(0, spine, per_length_squared);
        for [other, apart] in [
            self.edge_to_segment(1, spine, per_length_squared),
            self.edge_to_segment(2, spine, per_length_squared),
        ] {
            let is_nearer = apart.dot(apart).simd_lt(offset.dot(offset));
            (on_edge, offset) =
                (other.or_else(is_nearer, on_edge), apart.or_else(is_nearer, offset));
        }
        // Only the end that is nearer to the plane can beat the edges.
        let (height, tilt) = (-self.corners[0].dot(self.normal), spine.dot(self.normal));
        let (zero, one) = (f64x4::splat(tilt.simd, 0.0), f64x4::splat(tilt.simd, 1.0));
        let sign = one.copysign(-(height * tilt));
        let (end, above) = (spine * sign, self.normal * (height + tilt * sign));
        let is_on_face = self.is_under(end, zero);
        ClosestPoints {
            on_triangle: (end - above).or_else(is_on_face, on_edge),
            offset: above.or_else(is_on_face, offset),
            is_on_face,
            is_crossing: height.abs().simd_le(tilt.abs()),
        }
    }

    #[inline(always)]
    fn edge_point_nearest(&self, index: usize, point: Four<S>) -> Four<S> {
        let (from, edge) = (self.corners[index], self.edges[index]);
        from + edge * clamped((point - from).dot(edge) / edge.dot(edge), 0.0)
    }

    /// The closest point of an edge, and the way from there to the segment.
    #[inline(always)]
    fn edge_to_segment(
        &self,
        index: usize,
        spine: Four<S>,
        per_length_squared: f64,
    ) -> [Four<S>; 2] {
        let (from, edge) = (self.corners[index], self.edges[index]);
        // Cross products keep their precision where the two are nearly parallel.
        let across = spine.cross(edge);
        let free = from.cross(edge).dot(across) / across.dot(across);
        let on_edge = self.edge_point_nearest(index, spine * clamped(free, -1.0));
        [on_edge, spine * clamped(on_edge.dot(spine) * per_length_squared, -1.0) - on_edge]
    }

    /// SAT for a box with these axes and half extents. Another axis must beat the triangle's normal
    /// by `bias`.
    #[inline(always)]
    pub fn separate_from_box(
        &self,
        axes: &[DVec; 3],
        half: DVec,
        bias: f64x4<S>,
    ) -> SeparatingAxes<S> {
        let frame = [self.splat(axes[0]), self.splat(axes[1]), self.splat(axes[2])];
        let corners @ [a, b, c] = [
            self.corners[0].along(&frame),
            self.corners[1].along(&frame),
            self.corners[2].along(&frame),
        ];
        let (simd, normal) = (bias.simd, self.normal.along(&frame));
        let (zero, one) = (f64x4::splat(simd, 0.0), f64x4::splat(simd, 1.0));
        let of_face = a.dot(normal).abs()
            - (normal.x.abs() * half.x + normal.y.abs() * half.y + normal.z.abs() * half.z);

        let mut best = BestAxis { axis: normal, separation: of_face + bias };
        best.offer(
            self.splat(DVec::X),
            [a.x.min(b.x).min(c.x), a.x.max(b.x).max(c.x)],
            one * half.x,
            one,
        );
        best.offer(
            self.splat(DVec::Y),
            [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)],
            one * half.y,
            one,
        );
        best.offer(
            self.splat(DVec::Z),
            [a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z)],
            one * half.z,
            one,
        );
        for index in 0..3 {
            let (from, apex) = (corners[index], corners[(index + 2) % 3]);
            let edge = corners[(index + 1) % 3] - from;
            let shortest = edge.dot(edge) * (MIN_SINE * MIN_SINE);
            // The edge crossed with one axis of the box, which leaves the coordinates `u` and `v`.
            macro_rules! cross {
                ($u:ident, $v:ident, $axis:expr) => {{
                    let (near, far) = (
                        from.$u * edge.$v - from.$v * edge.$u,
                        apex.$u * edge.$v - apex.$v * edge.$u,
                    );
                    let squared = edge.$u * edge.$u + edge.$v * edge.$v;
                    let scale =
                        squared.simd_gt(shortest).select(squared.sqrt().recip(), one * f64::NAN);
                    let extent = edge.$v.abs() * half.$u + edge.$u.abs() * half.$v;
                    best.offer($axis, [near.min(far), near.max(far)], extent, scale);
                }};
            }
            cross!(y, z, Four { x: zero, y: edge.z, z: -edge.y });
            cross!(z, x, Four { x: -edge.z, y: zero, z: edge.x });
            cross!(x, y, Four { x: edge.y, y: -edge.x, z: zero });
        }
        let is_face = best.separation.simd_le(of_face + bias);
        let turned = frame[0] * best.axis.x + frame[1] * best.axis.y + frame[2] * best.axis.z;
        SeparatingAxes {
            axis: (self.normal * one.copysign(-a.dot(normal))).or_else(is_face, turned),
            separation: is_face.select(of_face, best.separation),
            is_face,
        }
    }
}

struct BestAxis<S: Simd> {
    axis: Four<S>,
    separation: f64x4<S>,
}

impl<S: Simd> BestAxis<S> {
    /// The triangles span `low..high` on the axis, and the box `extent` each way. `scale` makes the
    /// axis a unit vector, or is NaN for one that does not count.
    #[inline(always)]
    fn offer(
        &mut self,
        axis: Four<S>,
        [low, high]: [f64x4<S>; 2],
        extent: f64x4<S>,
        scale: f64x4<S>,
    ) {
        let is_ahead = low.simd_gt(-high);
        let separation = (is_ahead.select(low, -high) - extent) * scale;
        let is_better = separation.simd_gt(self.separation);
        self.axis = (axis * is_ahead.select(-scale, scale)).or_else(is_better, self.axis);
        self.separation = is_better.select(separation, self.separation);
    }
}
