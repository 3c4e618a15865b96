//! Limits on the size of a hull.

use bolt_core::Polytope;
use bolt_import::CookError;
use bolt_import::internal::budget_too_small;

use super::measures::{max_corners, radii};

/// The vertices and faces of a tetrahedron, the least that can enclose a solid.
const MIN_COUNT: usize = 4;

/// MJX warns of a face with over 20 corners, and silently drops every other corner of one with 20.
const MJX_CORNERS: usize = 19;

/// The most vertices and polygon faces that one hull may have. A simulator's preset may also limit
/// the corners of a face, and how thin a hull is.
///
/// Faces within 0.9° of each other count their corners as one, since MJX joins them. Thinness is the
/// distance from a hull's center to its nearest face, over that to its furthest vertex, and a hull
/// that is too thin is thickened. Below 8 vertices or 6 faces, a hull is cut from a tetrahedron and
/// is several times too large.
///
/// ```
/// use bolt::cook::Budget;
///
/// assert_eq!(Budget::new(255, 255)?, Budget::PHYSX);
/// assert_eq!(Budget::MJX.with_max_vertices(32)?, Budget::MJX_PAIRS);
/// assert!(Budget::from_max_vertices(3).is_err());
/// # Ok::<(), bolt::cook::CookError>(())
/// ```
#[doc(alias = "vertex limit")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    vertices: usize,
    faces: usize,
    corners: usize,
    /// The distance from the center to the furthest vertex, over that to the nearest face.
    aspect: Option<u8>,
}

impl Budget {
    /// No limit: hulls are exact.
    pub const UNLIMITED: Self =
        Self { vertices: usize::MAX, faces: usize::MAX, corners: usize::MAX, aspect: None };
    /// What PhysX accepts: 255 vertices and 255 faces.
    pub const PHYSX: Self = Self { vertices: 255, faces: 255, ..Self::UNLIMITED };
    /// What PhysX simulates on a GPU: 64 vertices, 64 faces, 32 corners to a face, and no hull
    /// thinner than 1 in 100.
    pub const PHYSX_GPU: Self = Self { vertices: 64, faces: 64, corners: 32, aspect: Some(100) };
    /// What MuJoCo's MJX advises in general: 64 vertices, and under 20 corners to a face.
    pub const MJX: Self = Self { vertices: 64, corners: MJX_CORNERS, ..Self::UNLIMITED };
    /// What MJX advises for hulls that collide with other hulls: the same, with 32 vertices.
    pub const MJX_PAIRS: Self = Self { vertices: 32, ..Self::MJX };

    /// A limit on both vertices and faces.
    ///
    /// # Errors
    /// If either is below 4.
    pub fn new(vertices: usize, faces: usize) -> Result<Self, CookError> {
        for (name, value) in [("vertex budget", vertices), ("face budget", faces)] {
            if value < MIN_COUNT {
                return Err(budget_too_small(name, value, MIN_COUNT));
            }
        }
        Ok(Self { vertices, faces, ..Self::UNLIMITED })
    }

    /// A limit on vertices alone.
    ///
    /// # Errors
    /// If it is below 4.
    pub fn from_max_vertices(vertices: usize) -> Result<Self, CookError> {
        Self::new(vertices, usize::MAX)
    }

    /// The same budget with another limit on vertices.
    ///
    /// # Errors
    /// If it is below 4.
    pub fn with_max_vertices(self, vertices: usize) -> Result<Self, CookError> {
        Self::from_max_vertices(vertices).map(|_| Self { vertices, ..self })
    }

    /// The most vertices, or `usize::MAX` for no limit.
    pub fn max_vertices(&self) -> usize {
        self.vertices
    }

    /// The most polygon faces, or `usize::MAX` for no limit.
    pub fn max_faces(&self) -> usize {
        self.faces
    }

    /// Whether the hull is within every limit.
    pub fn admits(&self, hull: &Polytope) -> bool {
        self.admits_layout(hull)
            && self.max_aspect().is_none_or(|aspect| {
                let [inner, outer] = radii(hull);
                outer <= aspect * inner
            })
    }

    /// Whether the hull's vertices, faces and corners are few enough.
    pub(super) fn admits_layout(&self, hull: &Polytope) -> bool {
        let vertices = hull.vertices().len();
        self.admits_counts(vertices, hull.faces().len(), 0)
            && (vertices <= self.corners || max_corners(hull) <= self.corners)
    }

    pub(super) fn admits_counts(&self, vertices: usize, faces: usize, corners: usize) -> bool {
        vertices <= self.vertices && faces <= self.faces && corners <= self.corners
    }

    pub(super) fn max_aspect(&self) -> Option<f64> {
        self.aspect.map(f64::from)
    }

    /// About the most that a hull within the budget stands out from a ball, over the diagonal of
    /// its bounds. Other shapes fit closer.
    pub(crate) fn coarseness(&self) -> f64 {
        3.0 / self.vertices.min(self.faces.saturating_mul(2)) as f64
    }
}
