//! A user's own shape, held so that it can enter composites and worlds.

use std::sync::Arc;

use crate::error::check_length;
use crate::internal::convex::{ConvexProxy, Core};
use crate::{ShapeError, Support, Vector};

/// Any [`Support`], shared and given a margin.
///
/// Queries take a `&dyn Support` as it is. Wrap it in this to store it in a [`Convex`](crate::Convex).
#[derive(Clone)]
pub struct CustomShape {
    shape: Arc<dyn Support + Send + Sync>,
    radius: f32,
    core_bounding_radius: f32,
    margin: f32,
}

impl CustomShape {
    /// Wraps a shape, whose answers must not change afterwards.
    ///
    /// # Errors
    /// If its circumradius is not finite.
    pub fn new(shape: impl Support + Send + Sync + 'static) -> Result<Self, ShapeError> {
        check_length("circumradius of the custom shape", shape.circumradius())?;
        let ConvexProxy { radius, core_bounding_radius, .. } = ConvexProxy::custom(&shape);
        Ok(Self { shape: Arc::new(shape), radius, core_bounding_radius, margin: 0.0 })
    }

    /// The shape that was wrapped.
    pub fn shape(&self) -> &(dyn Support + Send + Sync) {
        &*self.shape
    }

    pub(super) fn scaled(&self, scale: Vector) -> Result<Self, ShapeError> {
        if scale == Vector::repeat(1.0) {
            return Ok(self.clone());
        }
        Err(ShapeError::UnsupportedScale { shape: "custom shape", scale: scale.into() })
    }

    #[inline(always)]
    fn bare_proxy(&self) -> ConvexProxy<'_> {
        ConvexProxy::new(Core::Custom(&*self.shape), self.core_bounding_radius)
            .inflated(self.radius)
    }
}

convex_shape!(CustomShape);

/// A user's shape cannot be looked into, so it equals only its clones.
impl PartialEq for CustomShape {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape) && self.margin == other.margin
    }
}

impl std::fmt::Debug for CustomShape {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shape: &dyn Support = &*self.shape;
        f.debug_struct("CustomShape").field("shape", &shape).field("margin", &self.margin).finish()
    }
}
