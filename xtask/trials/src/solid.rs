//! Convex shapes in plain `f64`, sharing no query code with the library.

use bolt::nalgebra::{Isometry3, UnitQuaternion, Vector3};
use bolt::prelude::*;

/// A vector at double precision.
pub type VectorF64 = Vector3<f64>;

/// A convex shape where it stands: a core, swept by a sphere.
#[derive(Clone, Debug)]
pub struct Solid {
    core: Core,
    pose: Isometry3<f64>,
    /// The sphere's radius.
    pub radius: f64,
}

#[derive(Clone, Debug)]
enum Core {
    Points(Vec<VectorF64>),
    Ellipsoid(VectorF64),
    /// Two circles around X, each a place and a radius.
    Rims([(f64, f64); 2]),
}

impl Solid {
    /// A built-in shape at a pose.
    pub fn new(shape: &Convex, pose: &Pose) -> Self {
        let corners = |size: Vector, top: &[[f64; 2]]| {
            let base = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]
                .map(|[x, z]| VectorF64::new(x, -1.0, z));
            let all = base.into_iter().chain(top.iter().map(|&[x, z]| VectorF64::new(x, 1.0, z)));
            Core::Points(all.map(|corner| corner.component_mul(&size.cast()) / 2.0).collect())
        };
        let rims = |height: f32, low: f32, high: f32| {
            Core::Rims([(-0.5 * height as f64, low as f64), (0.5 * height as f64, high as f64)])
        };
        let core = match shape {
            Convex::Sphere(_) => rims(0.0, 0.0, 0.0),
            Convex::Capsule(shape) => rims(shape.height(), 0.0, 0.0),
            Convex::Cylinder(shape) => rims(shape.height(), shape.radius(), shape.radius()),
            Convex::Cone(shape) => rims(shape.height(), shape.radius(), 0.0),
            Convex::Ellipsoid(shape) => Core::Ellipsoid(shape.size().cast() / 2.0),
            Convex::Cuboid(shape) => {
                corners(shape.size(), &[[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]])
            }
            Convex::Wedge(shape) => corners(shape.size(), &[[-1.0, 1.0], [1.0, 1.0]]),
            Convex::CornerWedge(shape) => corners(shape.size(), &[[1.0, -1.0]]),
            Convex::Triangle(shape) => {
                Core::Points(shape.corners().map(|corner| corner.coords.cast()).into())
            }
            Convex::Hull(shape) => {
                let vertices = shape.polytope().vertices().iter();
                Core::Points(
                    vertices
                        .map(|vertex| vertex.coords.cast().component_mul(&shape.scale().cast()))
                        .collect(),
                )
            }
            _ => panic!("{shape:?} is not built in"),
        };
        let rotation = UnitQuaternion::new_normalize(pose.rotation.quaternion().cast());
        Self {
            core,
            pose: Isometry3::from_parts(pose.translation.cast(), rotation),
            radius: shape.rounding_radius() as f64,
        }
    }

    /// The core's furthest point along a direction.
    pub fn support(&self, direction: VectorF64) -> VectorF64 {
        let local = self.pose.rotation.inverse_transform_vector(&direction);
        let unit = |vector: VectorF64| vector.try_normalize(0.0).unwrap_or_default();
        let higher = |a: VectorF64, b: VectorF64| if (b - a).dot(&local) > 0.0 { b } else { a };
        let point = match &self.core {
            Core::Points(points) => points.iter().copied().fold(points[0], higher),
            Core::Ellipsoid(half) => unit(local.component_mul(half)).component_mul(half),
            Core::Rims(rims) => {
                let across = unit(VectorF64::new(0.0, local.y, local.z));
                let [low, high] = rims.map(|(x, radius)| VectorF64::x() * x + across * radius);
                higher(low, high)
            }
        };
        self.pose.rotation * point + self.pose.translation.vector
    }

    /// How far the whole shape reaches along a unit vector.
    pub fn extent(&self, direction: VectorF64) -> f64 {
        self.support(direction).dot(&direction) + self.radius
    }

    /// Whether the point is within `slack` of the shape.
    pub fn holds(&self, point: VectorF64, slack: f64) -> bool {
        comes_within(|direction| self.support(direction) - point, self.radius + slack)
    }
}

/// Whether a convex set has a point within `limit` of the origin. True is proved by finding one.
///
/// This is GJK at its plainest: every subset of the simplex is tried.
pub fn comes_within(support: impl Fn(VectorF64) -> VectorF64, limit: f64) -> bool {
    let mut nearest = support(VectorF64::x());
    let (mut simplex, mut count, mut away) = ([nearest; 4], 1, nearest);
    for _ in 0..300 {
        if nearest.norm() <= limit {
            return true;
        }
        let newest = support(-away);
        if count == 4 || newest.dot(&away) > limit * away.norm() {
            return false;
        }
        let mut best = (newest, [newest; 4], 1, newest);
        for subset in 1..1usize << count {
            let (mut face, mut size) = ([newest; 4], 1);
            for index in (0..count).filter(|index| subset >> index & 1 == 1) {
                face[size] = simplex[index];
                size += 1;
            }
            if let Some((point, normal)) =
                foot(&face[..size]).filter(|(point, _)| point.norm() <= best.0.norm())
            {
                best = (point, face, size, normal);
            }
        }
        (nearest, simplex, count, away) = best;
    }
    false
}

/// The origin's projection on a face, if it falls within it, and the direction toward it.
fn foot(face: &[VectorF64]) -> Option<(VectorF64, VectorF64)> {
    let volume = |p: VectorF64, q: VectorF64, r: VectorF64| p.dot(&(q - p).cross(&(r - p)));
    let (weights, normal) = match *face {
        [a, b] => ([b.dot(&(b - a)), a.dot(&(a - b)), 0.0, 0.0], (b - a).cross(&a).cross(&(b - a))),
        [a, b, c] => {
            let normal = (b - a).cross(&(c - a));
            let area = |p: VectorF64, q: VectorF64| normal.dot(&p.cross(&(q - p)));
            ([area(b, c), area(c, a), area(a, b), 0.0], normal * normal.dot(&a))
        }
        [a, b, c, d] => ([volume(b, c, d), volume(a, d, c), volume(a, b, d), volume(a, c, b)], a),
        _ => return None,
    };
    let total: f64 = weights.iter().sum();
    let point = face.iter().zip(weights).map(|(corner, weight)| corner * (weight / total)).sum();
    weights.iter().all(|weight| weight / total >= 0.0).then_some((point, normal))
}
