//! A triangle mesh as it comes from a file, and its figures.

mod topology;
mod weld;

use bolt_core::internal::{Wide, check_mesh, gather, hull_of, widen};
use bolt_core::{Aabb, Point, Polytope};
pub use topology::Topology;
pub(crate) use topology::{Groups, Side, by_edge, sorted_sides};

use crate::CookError;
use crate::geometry::{area, cone_volume};

/// Points this close, relative to the diagonal, differ only by how an exporter rounded them.
const LOOSE_WELD: f32 = 1e-6;

/// Triangles to be cooked. They may be open, unwelded, wrongly wound or self-intersecting.
///
/// ```
/// use bolt_cook::Model;
/// use bolt_core::Point;
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
/// let triangles = vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
/// let model = Model::new(corners.map(Point::from).to_vec(), triangles)?;
/// assert!(model.topology().is_watertight());
/// assert_eq!(model.volume(), Some(1.0));
/// # Ok::<(), bolt_cook::CookError>(())
/// ```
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
    pub fn positions(&self) -> &[Point] {
        &self.positions
    }

    /// The triangles, as given.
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
        self.corners_about(Wide::zeros()).map(area).sum::<f64>() as f32
    }

    /// The enclosed volume, if the model is watertight once [loosely welded](Self::loosely_welded).
    ///
    /// A model that is wholly inside out has the same volume.
    pub fn volume(&self) -> Option<f32> {
        let cones = self.corners_about(widen(self.bounds().center())).map(cone_volume);
        self.check_watertight().is_ok().then(|| cones.sum::<f64>().abs() as f32)
    }

    /// The exact convex hull of the triangles.
    pub fn convex_hull(&self) -> Polytope {
        // Built from its own vertices, it is the one that `Polytope::new` gives.
        hull_of(hull_of(&self.welded(0.0).positions).vertices())
    }

    /// How the triangles connect, once equal positions are one vertex.
    pub fn topology(&self) -> Topology {
        Topology::of(&self.welded(0.0))
    }

    /// The model with one vertex for all positions that lie within `distance` of it.
    ///
    /// Unused positions go, and the rest are sorted. Every triangle stays, even if it collapses.
    /// A distance that is not positive welds equal positions only.
    #[must_use]
    pub fn welded(&self, distance: f32) -> Self {
        weld::weld(self, distance)
    }

    /// The model, welded within a millionth of its diagonal.
    #[must_use]
    pub fn loosely_welded(&self) -> Self {
        self.welded(LOOSE_WELD * self.diagonal() as f32)
    }

    /// Accepts a model that is watertight under either kind of welding.
    pub(crate) fn check_watertight(&self) -> Result<(), CookError> {
        if self.topology().is_watertight() {
            return Ok(());
        }
        let Topology { open_edges, overused_edges, miswound_edges, .. } =
            self.loosely_welded().topology();
        match (open_edges + overused_edges, miswound_edges) {
            (0, 0) => Ok(()),
            (0, _) => Err(CookError::WronglyWound { miswound_edges }),
            _ => Err(CookError::NotClosed { open_edges, overused_edges }),
        }
    }

    pub(crate) fn diagonal(&self) -> f64 {
        let bounds = self.bounds();
        (widen(bounds.max()) - widen(bounds.min())).norm()
    }

    /// Each triangle's corners, relative to `origin`.
    pub(crate) fn corners_about(&self, origin: Wide) -> impl Iterator<Item = [Wide; 3]> {
        let relative = move |corner| widen(corner) - origin;
        self.triangles.iter().map(move |&corners| gather(&self.positions, corners).map(relative))
    }
}
