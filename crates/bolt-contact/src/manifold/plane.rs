//! A convex shape over a half-space. One support point answers every query but the manifold, which
//! is the corners of the shape's lowest feature and needs no clipping.

use bolt_core::internal::results::{Distance, Impact, Motion};
use bolt_core::internal::{Core, DVec, PosedRef, Thresholds, Witness, dispatch, smaller};
use fearless_simd::Level;

use super::clip::{Candidate, Candidates, DEEPEST, INSIDE};
use super::feature::{Corner, Feature};
use super::reduce::reduce_with_spares;
use super::round::corner_id;
use super::{FeatureId, Manifold, ManifoldPoint, SpareCorners};
use crate::analytic::greatest_axis;

/// A half-space has no size of its own, and counts as having this toward the thresholds.
const PLANE_SIZE: f64 = 0.11;

/// A convex shape as A, and a half-space as B. If either's pose is not finite they touch nowhere.
#[derive(Clone, Copy, Debug)]
pub struct OverPlane<'a> {
    shape: PosedRef<'a>,
    normal: DVec,
    /// That of the shape's origin.
    height: f64,
    /// Those of a query, at the shape's size.
    pub thresholds: Thresholds,
}

impl<'a> OverPlane<'a> {
    /// For a shape whose origin is at this height along the plane's unit normal.
    #[inline(always)]
    pub fn new(shape: PosedRef<'a>, normal: DVec, height: f64, tolerance: f32) -> Self {
        let size = shape.proxy.bounding_radius() as f64 + PLANE_SIZE;
        // This makes the height NaN for any pose that is not finite.
        let height = height + 0.0 * (height + shape.frame.axes[0].y);
        Self { shape, normal, height, thresholds: Thresholds::new(size, height.abs(), tolerance) }
    }

    /// The shape's lowest point, and its foot on the plane.
    #[inline(always)]
    pub fn deepest(&self) -> Witness {
        let (PosedRef { proxy, frame }, normal) = (self.shape, self.normal);
        let down = || frame.inverse_rotate(-normal);
        let lowest = match proxy.core {
            Core::Point => DVec::ZERO,
            Core::Cuboid { half_size } => frame.rotate(DVec::from(half_size).copysign(down())),
            Core::Hull { .. } => frame.rotate(dispatch!(simd => proxy.core.support(simd, down()))),
            // Wider lanes are of no use to these, and reaching them takes a call.
            _ => frame.rotate(fearless_simd::dispatch!(Level::baseline(), simd => proxy.core.support(simd, down()))),
        };
        let separation = self.height + lowest.dot(normal) - proxy.radius as f64;
        let point_a = frame.origin + (lowest - normal * proxy.radius as f64);
        Witness { point_a, point_b: point_a - normal * separation, normal, separation }
    }

    /// Whether the lowest point is within `distance` of contact.
    #[inline(always)]
    pub fn is_within(&self, deepest: &Witness, distance: f64) -> bool {
        deepest.separation <= self.thresholds.contact + distance
    }

    /// The distance, given the lowest point.
    #[inline(always)]
    pub fn distance(&self, deepest: &Witness) -> Distance {
        match deepest.separation {
            separation if separation <= self.thresholds.contact => {
                Distance::Touching(deepest.point_a)
            }
            separation if separation.is_nan() => Distance::Beyond,
            _ => Distance::Apart(*deepest),
        }
    }

    /// Moves the shape by `motion`, given its lowest point.
    #[inline(always)]
    pub fn cast(&self, deepest: &Witness, motion: &Motion) -> Option<Impact> {
        let approach = -self.normal.dot(motion.heading);
        if self.is_within(deepest, 0.0) {
            return Some(Impact::at_start(deepest.point_a));
        }
        self.is_within(deepest, approach * motion.length).then(|| {
            let distance = smaller(deepest.separation / approach, motion.length);
            let point = deepest.point_b + (motion.heading + self.normal * approach) * distance;
            Impact { distance, point, normal: Some(self.normal) }
        })
    }

    /// Leaves in `manifold` the points within the prediction, given the lowest, which is.
    pub fn manifold(
        &self,
        deepest: &Witness,
        prediction: f64,
        spares: Option<&SpareCorners>,
        manifold: &mut Manifold,
    ) {
        let (PosedRef { proxy, frame }, normal) = (self.shape, self.normal);
        let (up, radius) = (frame.inverse_rotate(normal), proxy.radius as f64);
        let mut feature = Feature::default();
        match proxy.core {
            Core::Cuboid { half_size } => feature.corners.extend(lowest_face(half_size.into(), up)),
            _ => feature.fill(self.shape, -up),
        }
        // Candidates lie in the plane's frame, around the shape's origin.
        let [x, y] = up.basis();
        let (mut candidates, mut least) = (Candidates::new(), f64::INFINITY);
        for &Corner { position, id } in &feature.corners {
            let separation = self.height + position.dot(up) - radius;
            if separation <= self.thresholds.contact + prediction {
                let on_b = DVec::new(position.dot(x), position.dot(y), 0.0);
                candidates.push(Candidate { on_b, separation, id: FeatureId([id, INSIDE]) });
                least = smaller(separation, least);
            }
        }
        // The corners can miss the lowest point, as where a rim touches.
        if deepest.separation + self.thresholds.accuracy < least {
            let position = frame.inverse_transform_point(deepest.point_a);
            let on_b = DVec::new(position.dot(x), position.dot(y), 0.0);
            least = deepest.separation;
            candidates.push(Candidate { on_b, separation: least, id: DEEPEST });
        }
        let (x, y, foot) = (frame.rotate(x), frame.rotate(y), frame.origin - normal * self.height);
        let point = |&Candidate { on_b, separation, id }: &Candidate| {
            let on_plane = foot + (x * on_b.x + y * on_b.y);
            let point_a = (on_plane + normal * separation).to_point();
            ManifoldPoint {
                point_a,
                point_b: on_plane.to_point(),
                depth: (0.0 - separation) as f32,
                id,
            }
        };
        if candidates.len() > 1 {
            reduce_with_spares(&mut candidates, least, self.thresholds.accuracy, |corner| {
                _ = spares.map(|spares| spares.borrow_mut().try_push(point(corner)));
            });
        }
        *manifold = Manifold::new(normal);
        for candidate in &candidates {
            manifold.points.push(point(candidate));
        }
    }
}

/// The corners of a box's face that looks most nearly down.
#[inline(always)]
fn lowest_face(half_size: DVec, up: DVec) -> [Corner; 4] {
    let (face, _) = greatest_axis(up.abs());
    let (u, v) = (DVec::new(face.z, face.x, face.y), DVec::new(face.y, face.z, face.x));
    let middle = face * 1f64.copysign(-face.dot(up));
    let corner = |signs: DVec| Corner { position: signs.scaled(half_size), id: corner_id(signs) };
    [corner(middle - u - v), corner(middle + u - v), corner(middle + u + v), corner(middle - u + v)]
}
