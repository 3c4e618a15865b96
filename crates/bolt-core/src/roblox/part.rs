//! Roblox parts as plain records: what files yield, and what shapes are made from.

use std::sync::Arc;

use crate::error::check_size;
use crate::{
    Convex, CornerWedge, Cuboid, Cylinder, Ellipsoid, HullData, PartPath, Pose, ShapeError, Sphere,
    Vector, Wedge,
};

/// The shape of a Roblox part that is not a mesh, as in `Enum.PartType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PartKind {
    /// A sphere, or an ellipsoid if the sizes differ.
    Ball,
    /// A box.
    Block,
    /// A cylinder along X. Its diameter is the smaller of the sizes along Y and Z.
    Cylinder,
    /// A wedge.
    Wedge,
    /// A corner wedge.
    CornerWedge,
}

impl PartKind {
    /// The shape of such a part with this `Size`.
    ///
    /// ```
    /// use bolt::PartKind;
    /// use bolt::prelude::*;
    ///
    /// assert!(matches!(PartKind::Ball.shape(Vector::repeat(2.0))?, Convex::Sphere(_)));
    /// assert!(matches!(PartKind::Ball.shape(Vector::new(2.0, 1.0, 2.0))?, Convex::Ellipsoid(_)));
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    ///
    /// # Errors
    /// If a component of `size` is negative or not finite.
    pub fn shape(self, size: Vector) -> Result<Convex, ShapeError> {
        check_size("size", size)?;
        Ok(match self {
            Self::Ball if size.min() == size.max() => Sphere::new(size.x / 2.0)?.into(),
            Self::Ball => Ellipsoid::new(size)?.into(),
            Self::Block => Cuboid::new(size)?.into(),
            Self::Cylinder => Cylinder::new(size.y.min(size.z) / 2.0, size.x)?.into(),
            Self::Wedge => Wedge::new(size)?.into(),
            Self::CornerWedge => CornerWedge::new(size)?.into(),
        })
    }
}

/// What a part collides as, in its own frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum PartGeometry {
    /// A primitive, at the part's size.
    Convex(Convex),
    /// The hulls of a MeshPart or union.
    Hulls {
        /// The hulls at their reference size. Parts with equal data share them.
        data: Arc<HullData>,
        /// The size to scale them to.
        size: Vector,
    },
}

/// One part of a model or place.
#[derive(Clone, Debug)]
pub struct PartRecord {
    path: PartPath,
    pose: Pose,
    can_collide: bool,
    geometry: PartGeometry,
}

impl PartRecord {
    /// A part at `pose` in the world.
    pub fn new(path: PartPath, pose: &Pose, can_collide: bool, geometry: PartGeometry) -> Self {
        Self { path, pose: *pose, can_collide, geometry }
    }

    /// The names from the file's root down to the part.
    pub fn path(&self) -> &PartPath {
        &self.path
    }

    /// Where it stands in the world.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Its `CanCollide` property.
    pub fn can_collide(&self) -> bool {
        self.can_collide
    }

    /// What it collides as.
    pub fn geometry(&self) -> &PartGeometry {
        &self.geometry
    }
}
