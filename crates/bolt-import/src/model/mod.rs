//! A triangle mesh as it comes from a file, and its figures.

mod derived;
mod disjoint_sets;
mod topology;
mod weld;

use bolt_core::internal::{VectorF64, check_mesh, gather, hull_of, to_f64};
use bolt_core::{Aabb, Point, Polytope};
use bolt_hulls::Limits;
use derived::Derived;
pub use disjoint_sets::DisjointSets;
pub use topology::{HalfEdge, Topology, by_edge, sorted_half_edges};

use crate::error::CookError;
use crate::file_error::{FileError, check_limit};
use crate::geometry::area;

/// Points this close, relative to the diagonal, differ only by how an exporter rounded them.
const LOOSE_WELD: f32 = 1e-6;

/// The most memory that welding, repair and the hull take for each triangle and each position.
const MEASURING_BYTES: [usize; 2] = [200, 200];

/// Triangles to be cooked. They may be open, unwelded, wrongly wound or self-intersecting.
///
/// ```
/// use bolt::import::Model;
/// use bolt::Point;
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
/// let triangles = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
/// let model = Model::new(corners.map(Point::from).to_vec(), triangles)?;
/// assert!(model.topology().is_watertight());
/// assert_eq!(model.volume(), Some(1.0));
/// # Ok::<(), bolt::import::CookError>(())
/// ```
#[doc(alias("triangle soup", "mesh"))]
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    positions: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    derived: Derived,
}

impl Model {
    /// A model of `triangles`, which index `positions` from zero.
    ///
    /// Positions that no triangle uses are kept, but count in no figure and no hull.
    ///
    /// # Errors
    /// If there is no triangle, a position is not finite, or an index is out of range.
    pub fn new(positions: Vec<Point>, triangles: Vec<[u32; 3]>) -> Result<Self, CookError> {
        if triangles.is_empty() {
            return Err(CookError::NoTriangles);
        }
        check_mesh(&positions, &triangles)?;
        Ok(Self { positions, triangles, derived: Derived::default() })
    }

    /// The positions, as given.
    #[inline]
    pub fn positions(&self) -> &[Point] {
        &self.positions
    }

    /// The triangles, as given.
    #[inline]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The bounds of the triangles.
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(
            self.triangles.iter().flat_map(|&corners| gather(&self.positions, corners)),
        )
    }

    /// The summed area of the triangles.
    pub fn area(&self) -> f32 {
        corners_about(self, VectorF64::zeros()).map(area).sum::<f64>() as f32
    }

    /// The enclosed volume, if the model is watertight but for rounding, T-junctions and repeated
    /// triangles.
    ///
    /// A body that is wholly inside out has the same volume, unless it is a cavity in another.
    pub fn volume(&self) -> Option<f32> {
        let enclosure = self.enclosure().ok().filter(|enclosure| !enclosure.has_cracks)?;
        Some(enclosure.moments.scaled(diagonal(self)).measure as f32)
    }

    /// The exact convex hull of the triangles.
    pub fn convex_hull(&self) -> Polytope {
        // Built from its own vertices, it is the one that `Polytope::new` gives.
        hull_of(hull_of(&self.exactly_welded().positions).vertices())
    }

    /// How the triangles connect, once equal positions are one vertex.
    pub fn topology(&self) -> Topology {
        self.exactly_welded().topology
    }

    /// Makes sure that the model's topology, hull, volume and mass can be worked out within the
    /// limit `memory_bytes`.
    ///
    /// # Errors
    /// If, by a cautious estimate, they cannot.
    pub fn check_memory(&self, limits: &Limits) -> Result<(), FileError> {
        check_work(self, limits, MEASURING_BYTES)
    }

    /// The model with one vertex for all positions that lie within `distance` of it.
    ///
    /// Unused positions go, and the rest are sorted. Every triangle stays, even if it collapses.
    /// A distance that is not positive welds equal positions only.
    #[must_use]
    pub fn welded(&self, distance: f32) -> Self {
        let grid = (distance > 0.0)
            .then(|| weld::Grid::new(to_f64(self.bounds().min()), diagonal(self), distance.into()));
        let (positions, triangles) = weld::weld(&self.positions, &self.triangles, grid);
        Self { positions, triangles, derived: Derived::default() }
    }

    /// The model, welded within a millionth of its diagonal.
    #[must_use]
    pub fn loosely_welded(&self) -> Self {
        self.welded(LOOSE_WELD * diagonal(self) as f32)
    }
}

/// Accepts a model that is closed and consistently wound once it is stitched.
pub fn check_watertight(model: &Model) -> Result<(), CookError> {
    model.enclosure().map(drop)
}

/// Refuses work that takes too much memory, at so many bytes for each triangle and each position.
pub fn check_work(model: &Model, limits: &Limits, bytes: [usize; 2]) -> Result<(), FileError> {
    let triangles = model.triangles.len().saturating_mul(bytes[0]);
    let total = triangles.saturating_add(model.positions.len().saturating_mul(bytes[1]));
    check_limit("memory_bytes", limits.memory_bytes(), total)
}

/// The diagonal of the model's bounds.
pub fn diagonal(model: &Model) -> f64 {
    let bounds = model.bounds();
    (to_f64(bounds.max()) - to_f64(bounds.min())).norm()
}

/// Each triangle's corners, relative to `origin`.
pub fn corners_about(model: &Model, origin: VectorF64) -> impl Iterator<Item = [VectorF64; 3]> {
    let relative = move |corner| to_f64(corner) - origin;
    model.triangles.iter().map(move |&corners| gather(&model.positions, corners).map(relative))
}
