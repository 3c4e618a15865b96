//! Limits on the size of a hull.

use bolt_core::Polytope;
use bolt_import::CookError;
use bolt_import::internal::budget_too_small;

/// The vertices and faces of a tetrahedron, the least that can enclose a solid.
const MIN_COUNT: usize = 4;

/// The most vertices and polygon faces that one hull may have.
///
/// ```
/// use bolt::cook::Budget;
///
/// assert_eq!(Budget::new(64, 64)?, Budget::PHYSX_GPU);
/// assert_eq!(Budget::from_max_vertices(32)?, Budget::MJX_PAIRS);
/// assert!(Budget::from_max_vertices(3).is_err());
/// # Ok::<(), bolt::cook::CookError>(())
/// ```
#[doc(alias = "vertex limit")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    vertices: usize,
    faces: usize,
}

impl Budget {
    /// No limit: hulls are exact.
    pub const UNLIMITED: Self = Self { vertices: usize::MAX, faces: usize::MAX };
    /// What PhysX accepts: 256 vertices and 256 faces.
    pub const PHYSX: Self = Self { vertices: 256, faces: 256 };
    /// What PhysX simulates on a GPU: 64 vertices and 64 faces.
    pub const PHYSX_GPU: Self = Self { vertices: 64, faces: 64 };
    /// What MuJoCo's MJX advises in general: 64 vertices.
    pub const MJX: Self = Self { vertices: 64, faces: usize::MAX };
    /// What MJX advises for hulls that collide with other hulls: 32 vertices.
    pub const MJX_PAIRS: Self = Self { vertices: 32, faces: usize::MAX };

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
        Ok(Self { vertices, faces })
    }

    /// A limit on vertices alone.
    ///
    /// # Errors
    /// If it is below 4.
    pub fn from_max_vertices(vertices: usize) -> Result<Self, CookError> {
        Self::new(vertices, usize::MAX)
    }

    /// The most vertices, or `usize::MAX` for no limit.
    pub fn max_vertices(&self) -> usize {
        self.vertices
    }

    /// The most polygon faces, or `usize::MAX` for no limit.
    pub fn max_faces(&self) -> usize {
        self.faces
    }

    /// Whether the hull is within both limits.
    pub fn admits(&self, hull: &Polytope) -> bool {
        self.admits_counts(hull.vertices().len(), hull.faces().len())
    }

    pub(crate) fn admits_counts(&self, vertices: usize, faces: usize) -> bool {
        vertices <= self.vertices && faces <= self.faces
    }
}
