//! A triangle mesh as it comes from a file, and its figures.

mod disjoint_sets;
mod topology;
mod weld;

use bolt_core::internal::{VectorF64, check_mesh, gather, hull_of, to_f64};
use bolt_core::{Aabb, Point, Polytope};
pub use disjoint_sets::DisjointSets;
pub use topology::{HalfEdge, Topology, by_edge, sorted_half_edges};

use crate::error::CookError;
use crate::geometry::{area, cone_volume};

/// Points this close, relative to the diagonal, differ only by how an exporter rounded them.
const LOOSE_WELD: f32 = 1e-6;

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
        Ok(Self { positions, triangles })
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

    /// The enclosed volume, if the model is watertight once [loosely welded](Self::loosely_welded).
    ///
    /// A model that is wholly inside out has the same volume.
    pub fn volume(&self) -> Option<f32> {
        let cones = corners_about(self, to_f64(self.bounds().center())).map(cone_volume);
        check_watertight(self).is_ok().then(|| cones.sum::<f64>().abs() as f32)
    }

    /// The exact convex hull of the triangles.
    pub fn convex_hull(&self) -> Polytope {
        // Built from its own vertices, it is the one that `Polytope::new` gives.
        hull_of(hull_of(&self.welded(0.0).positions).vertices())
    }

    /// How the triangles connect, once equal positions are one vertex.
    pub fn topology(&self) -> Topology {
        let welded = self.welded(0.0);
        Topology::of(welded.positions.len(), &welded.triangles)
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
        Self { positions, triangles }
    }

    /// The model, welded within a millionth of its diagonal.
    #[must_use]
    pub fn loosely_welded(&self) -> Self {
        self.welded(LOOSE_WELD * diagonal(self) as f32)
    }
}

/// Accepts a model that is watertight under either kind of welding.
pub fn check_watertight(model: &Model) -> Result<(), CookError> {
    if model.topology().is_watertight() {
        return Ok(());
    }
    let Topology { open_edges, overused_edges, miswound_edges, .. } =
        model.loosely_welded().topology();
    match (open_edges + overused_edges, miswound_edges) {
        (0, 0) => Ok(()),
        (0, _) => Err(CookError::WronglyWound { miswound_edges }),
        _ => Err(CookError::NotClosed { open_edges, overused_edges }),
    }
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
