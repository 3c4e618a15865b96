//! Mass properties of a model.
//!
//! By the divergence theorem, a closed surface's moments are the sum of those of the signed
//! tetrahedra between one point and each triangle.

use bolt_core::MassProperties;
use bolt_core::internal::Moments;

use crate::error::CookError;
use crate::geometry::{UnitFrame, shell_moments};
use crate::model::{Model, corners_about};

/// Where a model's mass is taken to lie. These are MuJoCo's modes of the same names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MassMode {
    /// Evenly through the model's convex hull.
    Convex,
    /// Evenly through the model itself, which must be closed once its seams are stitched.
    Exact,
    /// Evenly over the model's surface. The area stands for the volume, so density is by area.
    Shell,
}

impl Model {
    /// The model's mass properties at a density of 1.
    ///
    /// For [`MassMode::Exact`], a body that is wholly inside out counts as if it were not, unless
    /// it is a cavity in another.
    ///
    /// ```
    /// use bolt::import::{MassMode, Model};
    /// use bolt::Point;
    ///
    /// let corners = vec![Point::origin(), Point::new(3.0, 0.0, 0.0), Point::new(0.0, 2.0, 0.0)];
    /// let sheet = Model::new(corners, vec![[0, 1, 2]])?;
    /// assert_eq!(sheet.mass_properties(MassMode::Shell)?.mass(), 3.0);
    /// assert!(sheet.mass_properties(MassMode::Exact).is_err());
    /// # Ok::<(), bolt::import::CookError>(())
    /// ```
    ///
    /// # Errors
    /// For [`MassMode::Exact`], if the model has holes or is inconsistently wound. T-junctions,
    /// cracks and repeated triangles are forgiven.
    pub fn mass_properties(&self, mode: MassMode) -> Result<MassProperties, CookError> {
        let UnitFrame { origin, unit } = UnitFrame::of(&self.bounds());
        let moments: Moments = match mode {
            MassMode::Convex => return Ok(self.convex_hull().mass_properties()),
            MassMode::Shell => corners_about(self, origin).map(shell_moments).sum(),
            MassMode::Exact => self.enclosure()?.moments.scaled(unit),
        };
        Ok(moments.into_properties(origin))
    }
}
