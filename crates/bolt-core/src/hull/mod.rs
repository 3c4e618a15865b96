//! A polytope laid out for fast queries.

mod aim;
mod incidence;
mod planes;
mod scan;
mod walk;

use std::hash::{DefaultHasher, Hash, Hasher};

pub use aim::Aim;
use aim::Turn;
use fearless_simd::{Level, Simd, dispatch};
use incidence::Incidence;
pub use planes::Clip;
use planes::Planes;
use scan::Scan;
use walk::Walk;

use crate::internal::DVec;
use crate::{Aabb, Point, Polytope, Vector};

/// Up to this many vertices a scan clearly beats a walk. `docs/performance.md` has both curves.
const MOST_SCANNED_VERTICES: usize = 96;

/// The part of a hull that its clones share.
pub struct HullGeometry {
    search: Search,
    center: DVec,
    planes: Option<Planes>,
    bounds: Aabb,
    circumradius: f32,
    fingerprint: u64,
    incidence: Incidence,
    polytope: Polytope,
}

/// The vertex that lies furthest in some direction.
#[derive(Clone, Copy, Debug)]
pub struct Summit {
    /// Its place among the polytope's vertices.
    pub index: usize,
    /// Where it is before scaling.
    pub position: [f32; 3],
}

enum Search {
    Scan(Scan),
    Walk(Walk),
}

impl HullGeometry {
    pub(crate) fn new(polytope: Polytope) -> Self {
        Self::scanning(polytope, MOST_SCANNED_VERTICES)
    }

    /// Scanned if it has no more than `most_scanned` vertices, and walked otherwise.
    pub(crate) fn scanning(polytope: Polytope, most_scanned: usize) -> Self {
        let vertices = polytope.vertices();
        let sum = vertices.iter().fold(DVec::ZERO, |sum, &vertex| sum + vertex.into());
        let center = sum * (1.0 / vertices.len() as f64);
        let (search, planes) = if vertices.len() <= most_scanned {
            (Search::Scan(Scan::new(vertices)), Planes::new(&polytope, center))
        } else {
            (Search::Walk(Walk::new(&polytope)), None)
        };
        let bounds = Aabb::from_points(vertices.iter().copied());
        let circumradius = furthest(vertices, DVec::new(1.0, 1.0, 1.0));
        let mut hasher = DefaultHasher::new();
        for vertex in vertices {
            vertex.coords.map(f32::to_bits).data.0.hash(&mut hasher);
        }
        let (fingerprint, incidence) = (hasher.finish(), Incidence::new(&polytope));
        Self { search, center, planes, bounds, circumradius, fingerprint, incidence, polytope }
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

    /// The mean of the vertices.
    #[inline(always)]
    pub fn center(&self) -> DVec {
        self.center
    }

    /// The vertex furthest along a direction of any length.
    #[inline(always)]
    pub fn support<S: Simd>(&self, simd: S, direction: DVec) -> Summit {
        match &self.search {
            Search::Scan(scan) => scan.support(simd, direction),
            Search::Walk(walk) => walk.support(simd, direction),
        }
    }

    pub(crate) fn scaled_support(&self, direction: Vector, scale: [f32; 3]) -> Point {
        dispatch!(Level::new(), simd => {
            let [x, y, z] = self.support(simd, DVec::from(direction).scaled(scale.into())).position;
            Point::new(x * scale[0], y * scale[1], z * scale[2])
        })
    }

    /// Clips a ray against the face planes.
    #[inline]
    pub fn clip(&self, aim: &Aim<impl Turn>) -> Clip {
        self.planes.as_ref().map_or(Clip::Undecided, |planes| planes.clip(aim))
    }

    pub(crate) fn circumradius(&self, scale: DVec) -> f32 {
        furthest(self.polytope.vertices(), scale)
    }

    /// An upper bound on the circumradius that needs no pass over the vertices.
    pub(crate) fn reach(&self, scale: Vector) -> f32 {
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
