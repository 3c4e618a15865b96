//! Which colliders a query considers.

use std::fmt;

use crate::{Collider, Handle};

type Predicate<'a> = dyn Fn(Handle, &Collider) -> bool + Sync + 'a;

/// Which colliders a query considers. The default takes every collider that is on any layer and
/// is not a sensor.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::{Collider, Filter, World};
///
/// let mut world = World::new();
/// let ball = Collider::new(&Pose::identity(), Sphere::new(1.0)?);
/// let me = world.insert(ball.clone())?;
/// world.insert(ball.clone().with_user_data(13))?;
/// let other = world.insert(ball)?;
///
/// let filter = Filter::new().excluding(me).with_predicate(&|_, collider| collider.user_data() != 13);
/// let mut found = Vec::new();
/// world.for_each_near(Point::origin(), filter, |handle, _| found.push(handle));
/// assert_eq!(found, [other]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Filter<'a> {
    mask: u32,
    takes_sensors: bool,
    excluded: Option<Handle>,
    excluded_list: &'a [Handle],
    predicate: Option<&'a Predicate<'a>>,
}

impl<'a> Filter<'a> {
    /// The filter that takes every collider that is on any layer and is not a sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            takes_sensors: false,
            excluded: None,
            excluded_list: &[],
            predicate: None,
        }
    }

    /// Takes only colliders on one of these layers.
    #[must_use]
    pub const fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Whether to take [sensors](Collider::with_sensor) too, as if they were solid.
    #[must_use]
    pub const fn with_sensors(self, takes_sensors: bool) -> Self {
        Self { takes_sensors, ..self }
    }

    /// Leaves out one collider, such as the asker's own. It replaces any that was left out before.
    #[must_use]
    pub const fn excluding(self, collider: Handle) -> Self {
        Self { excluded: Some(collider), ..self }
    }

    /// Leaves out each of these colliders, such as the limbs of one body, as well as the one given
    /// to [`Filter::excluding`]. It replaces any list that was given before.
    #[must_use]
    pub const fn excluding_all(self, colliders: &'a [Handle]) -> Self {
        Self { excluded_list: colliders, ..self }
    }

    /// Takes only colliders for which `predicate` is true. It is asked after the mask, and before
    /// any exact test.
    #[must_use]
    pub const fn with_predicate(
        self,
        predicate: &'a (dyn Fn(Handle, &Collider) -> bool + Sync + 'a),
    ) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// Whether a query would consider this collider.
    #[inline]
    pub fn accepts(&self, handle: Handle, collider: &Collider) -> bool {
        collider.layers & self.mask != 0
            && (!collider.is_sensor || self.takes_sensors)
            && self.excluded != Some(handle)
            && !self.excluded_list.contains(&handle)
            && self.predicate.is_none_or(|predicate| predicate(handle, collider))
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filter")
            .field("mask", &self.mask)
            .field("takes_sensors", &self.takes_sensors)
            .field("excluded", &self.excluded)
            .field("excluded_list", &self.excluded_list)
            .field("has_predicate", &self.predicate.is_some())
            .finish()
    }
}
