//! The supporting feature: the face, edge or vertex of a core that faces a direction.

use arrayvec::ArrayVec;
use bolt_core::internal::dispatch;
use bolt_core::internal::{Core, DVec, HullGeometry, PosedRef, larger};

/// A larger face keeps every few of its corners, which still lie on the shape.
pub(super) const MAX_CORNERS: usize = 16;

/// A round cap bears on the corners of a regular octagon.
const RING: [[f64; 2]; 8] = {
    const HALF: f64 = std::f64::consts::FRAC_1_SQRT_2;
    [
        [1.0, 0.0],
        [HALF, HALF],
        [0.0, 1.0],
        [-HALF, HALF],
        [-1.0, 0.0],
        [-HALF, -HALF],
        [0.0, -1.0],
        [HALF, -HALF],
    ]
};

/// A scale that stretches a hull's thin side this many times more than its bulk is very uneven.
const UNEVEN_SCALE: f64 = 100.0;

/// A custom shape's face is found by tilting the direction this far, in radians, to each side.
const PROBING_TILT: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    /// In the shape's own frame.
    pub position: DVec,
    /// The same for this corner, whichever face it is found through.
    pub id: u32,
}

#[derive(Debug, Default)]
pub(super) struct Feature {
    /// In order around the polygon, either way. A smooth shape has none.
    pub corners: ArrayVec<Corner, MAX_CORNERS>,
    /// A polygon's unit normal, on the side that was asked for.
    pub normal: Option<DVec>,
    /// The radius by which the surface curves away on both sides of an edge.
    pub roundness: f64,
    /// The radius of a round cap, whose corners are only some points of its rim.
    pub rim_radius: f64,
}

impl Feature {
    /// `direction` is a unit vector in the shape's frame.
    #[inline(never)]
    pub fn fill(&mut self, shape: PosedRef, direction: DVec) {
        let core = &shape.proxy.core;
        match *core {
            Core::Point => self.push_vertices(core, [0]),
            Core::Segment { .. } => self.push_vertices(core, [0, 1]),
            Core::Triangle(_) => {
                self.push_vertices(core, [0, 1, 2]);
                self.find_normal(direction);
            }
            Core::Hull { geometry, scale } => {
                self.hull_face(core, geometry, scale.into(), direction);
            }
            Core::Cylinder { half_height, radius } => {
                let (half_height, radius) = (half_height as f64, radius as f64);
                if direction.x * direction.x > 0.5 {
                    self.cap(half_height, radius, direction.x);
                } else {
                    self.side([(-half_height, radius), (half_height, radius)], direction);
                    self.roundness = radius;
                }
            }
            Core::Cone { half_height, radius } => {
                let (half_height, radius) = (half_height as f64, radius as f64);
                let across = (1.0 - direction.x * direction.x).abs().sqrt();
                let slant =
                    DVec::new(radius, 2.0 * half_height, 0.0).try_normalize().unwrap_or(DVec::X);
                if -direction.x > slant.x * direction.x + slant.y * across {
                    self.cap(half_height, radius, -1.0);
                } else {
                    self.side([(-half_height, radius), (half_height, 0.0)], direction);
                }
            }
            Core::Custom(_) => self.probe(shape, direction),
            // An outline finds a cuboid's face by itself.
            Core::Ellipsoid { .. } | Core::Cuboid { .. } => {}
        }
    }

    #[inline(always)]
    fn push_vertices(&mut self, core: &Core, indices: impl IntoIterator<Item = u32>) {
        for id in indices {
            self.corners.push(Corner { position: core.vertex(id as usize), id });
        }
    }

    fn find_normal(&mut self, direction: DVec) {
        let (first, mut area) = (self.corners[0].position, DVec::ZERO);
        for pair in self.corners[1..].windows(2) {
            area = area + (pair[0].position - first).cross(pair[1].position - first);
        }
        self.normal = (area * area.dot(direction)).try_normalize();
    }

    /// Of the faces around the furthest vertex, the one that faces most nearly along `direction`.
    fn hull_face(&mut self, core: &Core, geometry: &HullGeometry, scale: DVec, direction: DVec) {
        let polytope = geometry.polytope();
        if polytope.faces().len() == 0 {
            return self.push_vertices(core, 0..polytope.vertices().len() as u32);
        }
        let support_index =
            dispatch!(simd => geometry.support_index(simd, direction.scaled(scale)));
        let stretch = scale.cofactors();
        let best = match geometry.faces_at(support_index) {
            [] => most_facing(geometry, 0..polytope.faces().len(), stretch, direction),
            faces => {
                most_facing(geometry, faces.iter().map(|&face| face as usize), stretch, direction)
            }
        };
        let face = polytope.face(best);
        let stride = face.vertices().len().div_ceil(MAX_CORNERS);
        self.push_vertices(core, face.vertices().iter().copied().step_by(stride));
        // On a hull that is scaled flat, all the faces at a vertex can look the other way.
        let normal = DVec::from(face.normal()).scaled(stretch);
        self.normal = (normal * 1f64.copysign(normal.dot(direction))).try_normalize();
        // A face is flat within rounding, which a very uneven scale can magnify. Three corners always are.
        let size = DVec::from(geometry.bounds().size());
        if self.corners.len() > 3
            && scale.abs().sum() * size.sum() > UNEVEN_SCALE * scale.abs().dot(size)
        {
            self.corners.truncate(3);
            self.find_normal(direction);
        }
    }

    /// The round end on the side of X that `sign` gives.
    fn cap(&mut self, half_height: f64, radius: f64, sign: f64) {
        let first_id = if sign > 0.0 { 2 } else { 2 + RING.len() as u32 };
        for (id, [y, z]) in (first_id..).zip(RING) {
            self.corners.push(Corner {
                position: DVec::new(half_height.copysign(sign), y * radius, z * radius),
                id,
            });
        }
        self.normal = Some(DVec::X * 1f64.copysign(sign));
        self.rim_radius = radius;
    }

    /// The line along a round side, between two rims that are each given as a place and a radius.
    fn side(&mut self, rims: [(f64, f64); 2], direction: DVec) {
        let across = DVec { x: 0.0, ..direction }.try_normalize().unwrap_or(DVec::Y);
        for (id, (x, radius)) in (0..).zip(rims) {
            self.corners.push(Corner { position: DVec::X * x + across * radius, id });
        }
    }

    fn probe(&mut self, shape: PosedRef, direction: DVec) {
        let ([u, v], close) = (direction.basis(), shape.proxy.core_bounding_radius as f64 * 1e-5);
        for (id, [along_u, along_v]) in (0..).zip(RING) {
            let tilted = direction + (u * along_u + v * along_v) * PROBING_TILT;
            let position = DVec::from(shape.proxy.support(tilted.to_vector()));
            if self.corners.iter().all(|corner| (corner.position - position).length() > close) {
                self.corners.push(Corner { position, id });
            }
        }
        self.find_normal(direction);
        let first = self.corners[0].position;
        let is_flat = |normal: DVec| {
            self.corners.iter().all(|corner| (corner.position - first).dot(normal).abs() <= close)
        };
        if !self.normal.is_none_or(is_flat) {
            *self = Self::default();
        }
    }
}

/// The face whose normal, once stretched, is nearest `direction`.
#[inline(always)]
fn most_facing(
    geometry: &HullGeometry,
    faces: impl Iterator<Item = usize>,
    stretch: DVec,
    direction: DVec,
) -> usize {
    let (mut best, mut best_score) = (0, f64::NEG_INFINITY);
    for face in faces {
        let normal = geometry.normal(face).scaled(stretch);
        let along = normal.dot(direction);
        let score = along * along.abs() / normal.length_squared();
        best = std::hint::select_unpredictable(score > best_score, face, best);
        best_score = larger(score, best_score);
    }
    best
}
