//! A polytope laid out for fast queries.

mod hill_climbing;
mod incidence;
mod planes;
mod scan;

use std::hash::{DefaultHasher, Hasher};

use crate::internal::math::dispatch;
use fearless_simd::{Level, Simd};
use hill_climbing::HillClimbing;
use incidence::Incidence;
pub use planes::FaceHit;
pub(crate) use planes::LocalRay;
use planes::Planes;
use scan::Scan;

use crate::internal::math::DVec;
use crate::{Aabb, Point, Polytope, Vector};

/// Up to this many vertices a scan clearly beats hill climbing. `docs/performance.md` has both curves.
const MAX_SCANNED_VERTICES: usize = 96;

/// Directions within these lengths can neither overflow nor vanish in an `f32` dot product. As
/// bits they take one comparison.
const SAFE_LENGTHS: std::ops::Range<u32> = 1e-18f32.to_bits()..1e18f32.to_bits();

/// The part of a hull that its clones share.
pub struct HullGeometry {
    search: SupportSearch,
    /// The SIMD level, kept because asking for it again would cost a tenth of a ray.
    pub level: Level,
    /// The vertices again, so that no search waits for them to be widened.
    positions: Box<[DVec]>,
    center: DVec,
    planes: Option<Planes>,
    bounds: Aabb,
    circumradius: f32,
    fingerprint: u64,
    incidence: Incidence,
    polytope: Polytope,
}

#[expect(clippy::large_enum_variant, reason = "a box would be one more load to wait for")]
enum SupportSearch {
    Scan(Scan),
    HillClimbing(HillClimbing),
}

impl HullGeometry {
    pub(crate) fn new(polytope: Polytope) -> Self {
        Self::scanning(polytope, MAX_SCANNED_VERTICES)
    }

    /// Scanned if it has no more than `max_scanned` vertices, and hill-climbed otherwise.
    pub(crate) fn scanning(polytope: Polytope, max_scanned: usize) -> Self {
        let vertices = polytope.vertices();
        let sum = vertices.iter().fold(DVec::ZERO, |sum, &vertex| sum + vertex.into());
        let center = sum * (1.0 / vertices.len() as f64);
        let incidence = Incidence::new(&polytope);
        let positions: Box<[DVec]> = vertices.iter().map(|&vertex| vertex.into()).collect();
        let (search, planes) = if vertices.len() <= max_scanned {
            (SupportSearch::Scan(Scan::new(vertices)), Planes::new(&polytope, &positions, center))
        } else {
            (SupportSearch::HillClimbing(HillClimbing::new(&polytope)), None)
        };
        let bounds = Aabb::from_points(vertices.iter().copied());
        let circumradius = furthest(vertices, DVec::new(1.0, 1.0, 1.0));
        let mut hasher = DefaultHasher::new();
        for vertex in vertices {
            let [x, y, z] = [vertex.x, vertex.y, vertex.z].map(|value| value.to_bits() as u128);
            hasher.write(&(x | y << 32 | z << 64).to_le_bytes()[..12]);
        }
        let fingerprint = hasher.finish();
        Self {
            search,
            level: Level::new(),
            positions,
            center,
            planes,
            bounds,
            circumradius,
            fingerprint,
            incidence,
            polytope,
        }
    }

    /// The vertices, triangles and faces.
    pub fn polytope(&self) -> &Polytope {
        &self.polytope
    }

    /// The bounds before scaling.
    pub fn bounds(&self) -> &Aabb {
        &self.bounds
    }

    /// A hash of the vertices, by which caches tell hulls apart. An address would not do: it can
    /// be reused.
    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The faces that have this vertex on their outline. One that lies within a face has none.
    #[inline(always)]
    pub fn faces_at(&self, vertex: usize) -> &[u32] {
        self.incidence.faces_at(vertex)
    }

    /// A face's unit normal before scaling.
    #[inline(always)]
    pub fn normal(&self, face: usize) -> DVec {
        self.polytope.face_normal(face)
    }

    /// The mean of the vertices.
    #[inline(always)]
    pub fn center(&self) -> DVec {
        self.center
    }

    /// The index of the vertex that is furthest along a direction of any length.
    #[inline(always)]
    pub fn support_index<S: Simd>(&self, simd: S, direction: DVec) -> usize {
        let [x, y, z] = direction.to_f32();
        let length = x.abs() + y.abs() + z.abs();
        if SAFE_LENGTHS.contains(&length.to_bits()) {
            self.search(simd, [x, y, z], length)
        } else {
            self.rescaled_support_index(direction.x, direction.y, direction.z)
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, direction: [f32; 3], length: f32) -> usize {
        match &self.search {
            SupportSearch::Scan(scan) => scan.support_index(simd, direction),
            SupportSearch::HillClimbing(walk) => {
                walk.support_index(simd, direction, length, self.polytope.vertices())
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn rescaled_support_index(&self, x: f64, y: f64, z: f64) -> usize {
        let direction = DVec::new(x, y, z);
        let shrunk = direction * (1.0 / direction.abs().sum());
        let direction @ [x, y, z] = shrunk.try_normalize().unwrap_or(DVec::X).to_f32();
        dispatch!(simd => self.search(simd, direction, x.abs() + y.abs() + z.abs()))
    }

    /// A vertex before scaling.
    #[inline(always)]
    pub fn position(&self, vertex: usize) -> DVec {
        self.positions[vertex]
    }

    /// As [`HullGeometry::support_index`], all in `f32`.
    #[inline(always)]
    pub(crate) fn scaled_support(&self, direction: Vector, scale: [f32; 3]) -> Point {
        // Three scalars and not a vector, to avoid a store-forwarding stall.
        let (x, y, z) = (direction.x * scale[0], direction.y * scale[1], direction.z * scale[2]);
        let length = x.abs() + y.abs() + z.abs();
        let support_index = if SAFE_LENGTHS.contains(&length.to_bits()) {
            dispatch!(self.level, simd => self.search(simd, [x, y, z], length))
        } else {
            let DVec { x, y, z } = DVec::from(direction).scaled(scale.into());
            self.rescaled_support_index(x, y, z)
        };
        let [x, y, z] = self.polytope.vertices()[support_index].into();
        Point::new(x * scale[0], y * scale[1], z * scale[2])
    }

    #[inline(always)]
    pub(crate) fn planes(&self) -> Option<&Planes> {
        self.planes.as_ref()
    }

    pub(crate) fn circumradius(&self, scale: DVec) -> f32 {
        furthest(self.polytope.vertices(), scale)
    }

    /// An upper bound on the circumradius that needs no pass over the vertices.
    pub(crate) fn bounding_radius(&self, scale: Vector) -> f32 {
        let corner = self.bounds.min().coords.abs().sup(&self.bounds.max().coords.abs());
        let to_corner = DVec::from(corner).scaled(scale.into()).length() as f32;
        to_corner.min(self.circumradius * scale.amax())
    }
}

fn furthest(vertices: &[Point], scale: DVec) -> f32 {
    let squares = vertices.iter().map(|&vertex| DVec::from(vertex).scaled(scale).length_squared());
    squares.fold(0.0, f64::max).sqrt() as f32
}

impl std::fmt::Debug for HullGeometry {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("HullGeometry")
            .field("vertices", &self.polytope.vertices().len())
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
