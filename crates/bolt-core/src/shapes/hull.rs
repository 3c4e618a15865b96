//! The convex hull of a set of points.

use std::sync::Arc;

use crate::error::{check_scale, check_size, scale_between};
use crate::hull::HullGeometry;
use crate::internal::convex::{ConvexProxy, Core};
use crate::{Point, Polytope, ShapeError, Vector};

/// The convex hull of any points: repeated, interior, flat or in a line.
///
/// The hull is always built from the points, so there is no edge graph to get wrong. Clones share
/// its geometry, and resizing only changes a scale.
///
/// ```
/// use bolt::prelude::*;
///
/// let corners = [Point::origin(), Vector::x().into(), Vector::y().into(), Vector::z().into()];
/// let mut hull = Hull::new(&corners)?;
/// hull.resize(Vector::new(4.0, 1.0, 1.0))?;
/// assert_eq!(hull.support(Vector::x()), Point::new(4.0, 0.0, 0.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hull {
    geometry: Arc<HullGeometry>,
    scale: Vector,
    pub(crate) reference_size: Vector,
    bounding_radius: f32,
    margin: f32,
}

impl Hull {
    /// The hull of the points, where they are. Its size is that of their bounds.
    ///
    /// # Errors
    /// If there is no point, or one is not finite.
    pub fn new(points: &[Point]) -> Result<Self, ShapeError> {
        Polytope::new(points).map(Self::from)
    }

    /// The hull of points that are expressed at `reference_size`, scaled to `size`.
    ///
    /// # Errors
    /// As for [`Hull::new`] and [`Hull::resize`].
    pub fn with_size(
        points: &[Point],
        reference_size: Vector,
        size: Vector,
    ) -> Result<Self, ShapeError> {
        let reference_size = check_size("reference size", reference_size)?;
        let mut hull = Self { reference_size, ..Self::new(points)? };
        hull.resize(size)?;
        Ok(hull)
    }

    /// Scales the original points about the origin, from the reference size to `size`.
    ///
    /// # Errors
    /// If a component is negative or not finite, or is positive where the reference size is zero.
    /// The hull then stays as it was.
    pub fn resize(&mut self, size: Vector) -> Result<(), ShapeError> {
        self.set_scale(scale_between(self.reference_size, size)?)
    }

    /// Scales the original points about the origin. A negative component mirrors them.
    ///
    /// # Errors
    /// If a component is not finite. The hull then stays as it was.
    pub fn set_scale(&mut self, scale: Vector) -> Result<(), ShapeError> {
        self.scale = check_scale(scale, self.geometry.bounds())?;
        self.bounding_radius = self.geometry.bounding_radius(scale);
        Ok(())
    }

    /// The factors on the original points.
    pub fn scale(&self) -> Vector {
        self.scale
    }

    /// The present size, without the margin.
    pub fn size(&self) -> Vector {
        self.reference_size.component_mul(&self.scale.abs())
    }

    /// The vertices at the present size.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Point> + '_ {
        let vertices = self.polytope().vertices().iter();
        vertices.map(|vertex| vertex.coords.component_mul(&self.scale).into())
    }

    /// The vertices, triangles and faces before scaling.
    pub fn polytope(&self) -> &Polytope {
        self.geometry.polytope()
    }

    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        let mut hull = self.clone();
        hull.set_scale(self.scale.component_mul(&scale))?;
        Ok(hull)
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        ConvexProxy::new(
            Core::Hull { geometry: &self.geometry, scale: self.scale.data.0[0] },
            self.bounding_radius,
        )
    }
}

convex_shape!(Hull);

impl PartialEq for Hull {
    fn eq(&self, other: &Self) -> bool {
        (self.scale, self.reference_size, self.margin)
            == (other.scale, other.reference_size, other.margin)
            && self.polytope().vertices() == other.polytope().vertices()
    }
}

impl From<Polytope> for Hull {
    fn from(polytope: Polytope) -> Self {
        Self::of(HullGeometry::new(polytope))
    }
}

/// A hull that is scanned up to `max_scanned` vertices, for measuring where that should end.
pub fn hull_scanning(polytope: Polytope, max_scanned: usize) -> Hull {
    Hull::of(HullGeometry::scanning(polytope, max_scanned))
}

impl Hull {
    fn of(geometry: HullGeometry) -> Self {
        let geometry = Arc::new(geometry);
        let scale = Vector::repeat(1.0);
        let (reference_size, bounding_radius) =
            (geometry.bounds().size(), geometry.bounding_radius(scale));
        Self { geometry, scale, reference_size, bounding_radius, margin: 0.0 }
    }
}
