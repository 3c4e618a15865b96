//! A shape, where it stands, and what it collides with.

use bolt_core::Pose;
use bolt_mesh::{Shape, ShapeRef};

/// A shape at a pose, with its layers and a number of the caller's.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::Collider;
///
/// const PICKUPS: u32 = 1 << 3;
/// let coin = Collider::new(&Pose::translation(0.0, 1.0, 0.0), Sphere::new(0.2)?).with_layers(PICKUPS).with_user_data(7);
/// assert_eq!((coin.layers(), coin.user_data()), (PICKUPS, 7));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collider {
    pub(crate) shape: Shape,
    pub(crate) pose: Pose,
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) user_data: u64,
    pub(crate) is_static: bool,
    pub(crate) is_sensor: bool,
    pub(crate) is_character: bool,
}

impl Collider {
    /// A collider on the first layer, which pairs with every layer and has the user data 0. It is
    /// neither static nor a sensor.
    pub fn new(pose: &Pose, shape: impl Into<Shape>) -> Self {
        Self {
            shape: shape.into(),
            pose: *pose,
            layers: 1,
            mask: u32::MAX,
            user_data: 0,
            is_static: false,
            is_sensor: false,
            is_character: false,
        }
    }

    /// The collider on these layers, one for each set bit. On none, nothing finds it.
    #[must_use]
    pub fn with_layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// The collider with this mask. Two colliders [pair](crate::World::update_pairs) only if each
    /// is on a layer in the other's mask. Queries go by their filter's mask instead.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// The collider with a number that the world keeps and never reads, such as an entity's id.
    #[must_use]
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Whether the collider is part of the level. Static colliders never pair with each other, and
    /// contacts treat them as one surface, so that nothing catches on the seams between them. One
    /// can still be moved.
    #[must_use]
    #[doc(alias("anchored", "fixed"))]
    pub fn with_static(self, is_static: bool) -> Self {
        Self { is_static, ..self }
    }

    /// Whether the collider only reports overlap. A sensor's pairs begin and end, but have no
    /// patches. Queries and characters pass through it, unless their filter
    /// [takes sensors](crate::Filter::with_sensors).
    #[must_use]
    #[doc(alias = "trigger")]
    pub fn with_sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }

    /// Whether the collider is a [character's](crate::Character::collider). Other characters are never
    /// crushed by it, and step aside when they are put in its place.
    #[must_use]
    pub fn with_character(self, is_character: bool) -> Self {
        Self { is_character, ..self }
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Where it stands.
    #[inline]
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// See [`Collider::with_layers`].
    #[inline]
    pub fn layers(&self) -> u32 {
        self.layers
    }

    /// See [`Collider::with_mask`].
    #[inline]
    pub fn mask(&self) -> u32 {
        self.mask
    }

    /// See [`Collider::with_user_data`].
    #[inline]
    pub fn user_data(&self) -> u64 {
        self.user_data
    }

    /// See [`Collider::with_static`].
    #[inline]
    pub fn is_static(&self) -> bool {
        self.is_static
    }

    /// See [`Collider::with_sensor`].
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.is_sensor
    }

    /// See [`Collider::with_character`].
    #[inline]
    pub fn is_character(&self) -> bool {
        self.is_character
    }

    #[inline]
    pub(crate) fn posed(&self) -> (&Pose, ShapeRef<'_>) {
        (&self.pose, (&self.shape).into())
    }

    pub(crate) fn can_pair(&self) -> bool {
        self.layers != 0 && self.mask != 0
    }

    pub(crate) fn pairs_with(&self, other: &Self) -> bool {
        self.layers & other.mask != 0
            && other.layers & self.mask != 0
            && !(self.is_static && other.is_static)
    }
}
