//! Roblox parts as plain records: what files yield, and what shapes are made from.

use std::sync::Arc;

use crate::error::check_size;
use crate::{
    Convex, CornerWedge, Cuboid, Cylinder, Ellipsoid, HullData, Material, PartPath, Pose,
    ShapeError, Sphere, Terrain, Vector, Wedge,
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
    /// The voxels of a `Terrain`, which collide as their surface.
    Terrain(Arc<Terrain>),
}

/// A part's class, and those of its properties that bear on collision. The default is that of a
/// new `Part` in Roblox.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartProperties {
    /// Its class, such as `SpawnLocation`.
    pub class: Arc<str>,
    /// `Anchored`: whether physics leaves it where it is.
    pub anchored: bool,
    /// `CanCollide`: whether it stops bodies, and rays too.
    pub can_collide: bool,
    /// `CanQuery`: whether rays hit it even though it does not collide.
    pub can_query: bool,
    /// `CanTouch`: whether it fires touch events.
    pub can_touch: bool,
    /// `Material`. Terrain has one for each voxel instead.
    pub material: Material,
}

impl Default for PartProperties {
    fn default() -> Self {
        Self {
            class: "Part".into(),
            anchored: false,
            can_collide: true,
            can_query: true,
            can_touch: true,
            material: Material::PLASTIC,
        }
    }
}

/// One part of a model or place.
#[derive(Clone, Debug)]
pub struct PartRecord {
    path: PartPath,
    pose: Pose,
    properties: PartProperties,
    geometry: PartGeometry,
}

impl PartRecord {
    /// A part at `pose` in the world, whose other properties are the default.
    pub fn new(path: PartPath, pose: &Pose, can_collide: bool, geometry: PartGeometry) -> Self {
        let properties = PartProperties { can_collide, ..PartProperties::default() };
        Self { path, pose: *pose, properties, geometry }
    }

    /// The part with these properties, `CanCollide` among them.
    #[must_use]
    pub fn with_properties(self, properties: PartProperties) -> Self {
        Self { properties, ..self }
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
        self.properties.can_collide
    }

    /// Whether Roblox's rays hit it, which they do if `CanCollide` or `CanQuery` is on.
    pub fn stops_rays(&self) -> bool {
        self.properties.can_collide || self.properties.can_query
    }

    /// Its class, its material and its flags.
    pub fn properties(&self) -> &PartProperties {
        &self.properties
    }

    /// What it collides as.
    pub fn geometry(&self) -> &PartGeometry {
        &self.geometry
    }
}
