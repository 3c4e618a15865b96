//! Manifolds of one convex shape against many triangles, by Sutherland and Hodgman, "Reentrant
//! Polygon Clipping" (1974).
//!
//! The triangles of a floor share one contact normal, and so one incident face. That face is found
//! once, and each triangle is then a reference face that clips it with three planes.

use arrayvec::ArrayVec;
use bolt_core::internal::{
    Core, DVec, Frame, PosedRef, Shortcut, Thresholds, Witness, dispatch, smaller,
};

use super::clip::{Candidate, Candidates, DEEPEST, INSIDE};
use super::feature::{Feature, MAX_CORNERS};
use super::reduce::reduce_with_spares;
use super::{FeatureId, Manifold, ManifoldPoint, SpareCorners};

/// A triangle steeper than this cosine is too near edge-on to be the reference face.
const STEEPEST: f64 = 0.05;

/// How far a side is moved out, as a share of the resolution: far more than `f64` rounds by.
const OUTSET: f64 = 1e-3;

/// Set in the id of an edge, and never in that of a corner.
const EDGE: u32 = 1 << 31;

/// A triangle in the world.
#[derive(Clone, Copy, Debug)]
pub struct ReferenceTriangle {
    /// The corners of its core.
    pub corners: [DVec; 3],
    /// The convex radius.
    pub radius: f64,
}

/// The feature of a convex A that faces against a contact normal.
#[derive(Debug)]
pub struct IncidentFace {
    /// Its Z axis is the normal, and its origin is A's.
    frame: Frame,
    polygon: Polygon,
    /// The core's lowest point, which on a curved shape is no corner of the polygon.
    lowest: Option<DVec>,
    radius: f64,
}

/// Each side of a triangle adds at most one vertex.
type Polygon = ArrayVec<Vertex, { MAX_CORNERS + 3 }>;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    position: DVec,
    id: FeatureId,
    /// The edge that leads to the next vertex: one of A's, or the number of a side of the triangle.
    edge: u32,
}

/// One side of a triangle, seen along the normal.
#[derive(Clone, Copy)]
struct Side {
    inward: DVec,
    offset: f64,
}

impl Side {
    /// In proportion to how far inside a point is.
    #[inline(always)]
    fn height(&self, point: DVec) -> f64 {
        self.inward.xy_dot(point) - self.offset
    }
}

impl IncidentFace {
    /// One that has no points yet. It is large, and so is [found](IncidentFace::find) in place.
    #[inline(always)]
    pub fn blank() -> Self {
        Self { frame: Frame::at(DVec::ZERO), polygon: Polygon::new(), lowest: None, radius: 0.0 }
    }

    /// `normal` is a unit vector from the triangles toward the shape.
    pub fn find(&mut self, shape: PosedRef, normal: DVec) {
        let [x, y] = normal.basis();
        let frame = Frame { axes: [x, y, normal], origin: shape.frame.origin };
        let turned = Frame { origin: DVec::ZERO, ..frame.inverse_transform_frame(shape.frame) };
        let (core, downward) = (&shape.proxy.core, -shape.frame.inverse_rotate(normal));
        let polygon = &mut self.polygon;
        polygon.clear();
        let mut push = |position: DVec, id: u32| {
            polygon.push(Vertex {
                position: turned.rotate(position),
                id: FeatureId([id, INSIDE]),
                edge: EDGE | id,
            });
        };
        match core {
            Core::Cuboid { .. } => {
                cuboid_face(downward).into_iter().for_each(|id| push(core.vertex(id), id as u32))
            }
            _ => {
                let mut feature = Feature::default();
                feature.fill(shape, downward);
                feature.corners.iter().for_each(|corner| push(corner.position, corner.id));
            }
        }
        self.lowest = match core {
            Core::Cuboid { .. } | Core::Segment { .. } | Core::Point => None,
            _ => Some(turned.rotate(dispatch!(simd => core.support(simd, downward)))),
        };
        (self.frame, self.radius) = (frame, shape.proxy.radius as f64);
    }

    /// The contact normal.
    #[inline]
    pub fn normal(&self) -> DVec {
        self.frame.axes[2]
    }

    /// The points over the triangle that are within `prediction` of contact. `deepest` is added if
    /// they miss it. It declines for a triangle that is edge-on, or a sliver.
    pub fn manifold(
        &self,
        triangle: &ReferenceTriangle,
        thresholds: &Thresholds,
        prediction: f64,
        deepest: Option<&Witness>,
        spares: &SpareCorners,
    ) -> Shortcut<Manifold> {
        let (mut candidates, radius) = (Candidates::new(), self.radius + triangle.radius);
        if !self.clip(
            triangle,
            thresholds,
            radius + thresholds.contact + prediction,
            &mut candidates,
        ) {
            return Shortcut::Undecided;
        }
        let mut least =
            candidates.iter().fold(f64::INFINITY, |least, point| smaller(point.separation, least));
        if let Some(deepest) = deepest
            && deepest.separation + radius + thresholds.accuracy < least
        {
            least = deepest.separation + radius;
            let on_b =
                self.frame.inverse_transform_point(deepest.point_b) - DVec::Z * triangle.radius;
            candidates.retain(|point| point.id != DEEPEST);
            candidates.push(Candidate { on_b, separation: least, id: DEEPEST });
        }
        if candidates.is_empty() {
            return Shortcut::Miss;
        }
        reduce_with_spares(&mut candidates, least, thresholds.accuracy, |corner| {
            _ = spares.borrow_mut().try_push(self.point(corner, triangle));
        });
        let mut manifold = Manifold::new(self.normal());
        for candidate in &candidates {
            manifold.points.push(self.point(candidate, triangle));
        }
        Shortcut::Hit(manifold)
    }

    /// The deepest of the points over the triangle, however far it is.
    pub fn deepest(
        &self,
        triangle: &ReferenceTriangle,
        thresholds: &Thresholds,
    ) -> Option<Witness> {
        let mut candidates = Candidates::new();
        self.clip(triangle, thresholds, f64::INFINITY, &mut candidates);
        let deepest = candidates
            .iter()
            .reduce(|best, next| if next.separation < best.separation { next } else { best });
        deepest.map(|point| self.witness(point, triangle))
    }

    #[inline(always)]
    fn point(&self, candidate: &Candidate, triangle: &ReferenceTriangle) -> ManifoldPoint {
        let Witness { point_a, point_b, separation, .. } = self.witness(candidate, triangle);
        ManifoldPoint {
            point_a: point_a.to_point(),
            point_b: point_b.to_point(),
            depth: -separation as f32,
            id: candidate.id,
        }
    }

    #[inline(always)]
    fn witness(&self, point: &Candidate, triangle: &ReferenceTriangle) -> Witness {
        let (on_b, normal) = (self.frame.transform_point(point.on_b), self.normal());
        Witness {
            point_a: on_b + normal * (point.separation - self.radius),
            point_b: on_b + normal * triangle.radius,
            normal,
            separation: point.separation - (self.radius + triangle.radius),
        }
    }

    /// Lists the points of the cores that are no further apart than `max_separation`, and says
    /// whether the triangle faces the normal well enough for that.
    fn clip(
        &self,
        triangle: &ReferenceTriangle,
        thresholds: &Thresholds,
        max_separation: f64,
        found: &mut Candidates,
    ) -> bool {
        let local = |index: usize| self.frame.inverse_transform_point(triangle.corners[index]);
        let corners @ [a, b, c] = [local(0), local(1), local(2)];
        let across = (b - a).cross(c - a);
        // Moving the sides of a sliver out would move its tip by more than the resolution.
        let is_sliver =
            across.z.abs() <= OUTSET * ((b - a).length_squared() + (c - a).length_squared());
        if is_sliver || across.z * across.z <= STEEPEST * STEEPEST * across.length_squared() {
            return false;
        }
        // Each side is moved out by a rounding, so that a point on a shared edge is in both triangles.
        let side = |index: usize| {
            let edge = (corners[(index + 1) % 3] - corners[index]) * 1f64.copysign(across.z);
            let inward = DVec::new(-edge.y, edge.x, 0.0);
            Side {
                inward,
                offset: inward.xy_dot(corners[index])
                    - OUTSET * thresholds.resolution * inward.abs().sum(),
            }
        };
        let (sides, slope) = ([side(0), side(1), side(2)], across * (1.0 / across.z));
        let candidate = |position: DVec, id: FeatureId| {
            let separation = (position - a).dot(slope);
            Candidate { on_b: position - DVec::Z * separation, separation, id }
        };

        // Most triangles lie wholly beside the face, or wholly under it.
        let outside = |point: DVec| {
            (0..3)
                .fold(0, |bits, index| bits | u32::from(sides[index].height(point) < 0.0) << index)
        };
        let codes = self.polygon.iter().map(|vertex| outside(vertex.position));
        let (all, any) = codes.fold((7, 0), |(all, any), code| (all & code, any | code));
        let (mut first, mut second) = (&mut Polygon::new(), &mut Polygon::new());
        let mut is_clipped = all != 0;
        for (number, side) in
            (0..).zip(&sides).filter(|(number, _)| all == 0 && any >> number & 1 == 1)
        {
            clip_side(if is_clipped { first } else { &self.polygon }, side, number, second);
            (first, second, is_clipped) = (second, first, true);
        }
        let polygon = if is_clipped { &*first } else { &self.polygon };
        let mut least = f64::INFINITY;
        for vertex in polygon {
            let point = candidate(vertex.position, vertex.id);
            least = smaller(point.separation, least);
            if point.separation <= max_separation {
                found.push(point);
            }
        }
        if let Some(lowest) = self.lowest
            && sides.iter().all(|side| side.height(lowest) >= 0.0)
        {
            let point = candidate(lowest, DEEPEST);
            if point.separation <= smaller(max_separation, least - thresholds.accuracy) {
                found.push(point);
            }
        }
        true
    }
}

/// Replaces `clipped` with what is inside one side of the triangle.
#[inline(always)]
fn clip_side(polygon: &Polygon, side: &Side, number: u32, clipped: &mut Polygon) {
    clipped.clear();
    // A lone edge is crossed once, and not again on the way back.
    let edges = if polygon.len() == 2 { 1 } else { polygon.len() };
    for (index, from) in polygon.iter().enumerate() {
        let to = &polygon[if index + 1 == polygon.len() { 0 } else { index + 1 }];
        let (here, there) = (side.height(from.position), side.height(to.position));
        if here >= 0.0 {
            _ = clipped.try_push(*from);
        }
        if index < edges && (here >= 0.0) != (there >= 0.0) {
            let position = from.position + (to.position - from.position) * (here / (here - there));
            // An edge of A crosses this side, or two sides meet in a corner of the triangle.
            let id = match from.edge {
                other @ 0..3 => [INSIDE, if (other + 1) % 3 == number { number } else { other }],
                edge => [edge, EDGE | number],
            };
            let edge = if here >= 0.0 && edges > 1 { number } else { from.edge };
            _ = clipped.try_push(Vertex { position, id: FeatureId(id), edge });
        }
    }
}

/// The corners of the face of a cuboid that looks along a direction, in order.
#[inline(always)]
fn cuboid_face(direction: DVec) -> [usize; 4] {
    let DVec { x, y, z } = direction.abs();
    let axis = if (z > x) & (z > y) { 2 } else { usize::from(y > x) };
    let base = usize::from(direction.to_array()[axis] > 0.0) << axis;
    let (next, last) = ([2, 4, 1][axis], [4, 1, 2][axis]);
    [base, base | next, base | next | last, base | last]
}

/// The outward unit normal of the face of a shape's core that looks most nearly along a unit
/// direction, if it has a flat face there.
pub fn facing_normal(shape: PosedRef, direction: DVec) -> Option<DVec> {
    let local = shape.frame.inverse_rotate(direction);
    if let Core::Cuboid { .. } = shape.proxy.core {
        let [first, _, third, _] = cuboid_face(local);
        let axis = (7 & !(first ^ third)).trailing_zeros() as usize;
        return Some(shape.frame.axes[axis] * 1f64.copysign(local.to_array()[axis]));
    }
    let mut feature = Feature::default();
    feature.fill(shape, local);
    feature.normal.map(|normal| shape.frame.rotate(normal))
}
