//! The world, and every way to change it.

use bolt_bvh::Tree;
use bolt_core::Pose;
use bolt_mesh::Shape;
use bolt_mesh::query::Options;

use crate::broad_phase::{BroadPhase, Change};
use crate::error::check_pose;
use crate::history::History;
use crate::moves::Moves;
use crate::store::Store;
use crate::{Collider, ContactPairs, Handle, Pairs, WorldError};

/// Colliders of any shape, and the queries over them all.
///
/// A change shows in the next query: there is no step to call. Queries take `&self`, so many
/// threads can ask at once. Of colliders that tie, the one that was inserted first answers.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::{Collider, Filter, World};
///
/// let mut world = World::new();
/// world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y())?))?;
/// let ball = world.insert(Collider::new(&Pose::translation(0.0, 1.0, 0.0), Sphere::new(1.0)?))?;
///
/// let down = Ray::new(Point::new(0.0, 10.0, 0.0), Vector::y() * -20.0);
/// let hit = world.raycast(&down, Filter::new(), &Options::default()).unwrap();
/// assert_eq!((hit.collider, hit.distance), (ball, 8.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct World {
    pub(crate) store: Store,
    pub(crate) broad_phase: BroadPhase,
    pub(crate) moves: Moves,
    pub(crate) history: History,
    pub(crate) pairs: Pairs,
    pub(crate) pair_options: Options,
    pub(crate) contact_pairs: ContactPairs,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty world whose colliders [pair](World::update_pairs) when they are within `tolerance`
    /// of each other, in place of the default 1e-4. A negative or NaN one counts as zero.
    pub fn with_pair_tolerance(tolerance: f32) -> Self {
        Self { pair_options: Options::new().with_tolerance(tolerance), ..Self::default() }
    }

    /// Adds a collider.
    ///
    /// # Errors
    /// If its pose is not finite.
    pub fn insert(&mut self, collider: Collider) -> Result<Handle, WorldError> {
        check_pose(&collider.pose)?;
        let handle = self.add(collider);
        self.broad_phase.maintain();
        Ok(handle)
    }

    /// Adds all the colliders or none, and returns their handles in order. The tree is built
    /// anew once at most, after the last, which leaves the queries on a new level at their fastest.
    ///
    /// # Errors
    /// If a pose is not finite.
    pub fn insert_all(
        &mut self,
        colliders: impl IntoIterator<Item = Collider>,
    ) -> Result<Vec<Handle>, WorldError> {
        let colliders: Vec<_> = colliders.into_iter().collect();
        colliders.iter().try_for_each(|collider| check_pose(&collider.pose))?;
        let handles: Vec<_> = colliders.into_iter().map(|collider| self.add(collider)).collect();
        self.broad_phase.maintain_in_bulk(handles.len());
        Ok(handles)
    }

    /// Takes a collider out, if it is there.
    pub fn remove(&mut self, handle: Handle) -> Option<Collider> {
        let collider = self.store.remove(handle)?;
        self.history.remove(handle.slot);
        self.broad_phase.remove(handle.slot);
        self.broad_phase.maintain();
        self.note(handle, Change::Edited);
        Some(collider)
    }

    /// Moves a collider.
    ///
    /// # Errors
    /// If the handle is stale, or the pose is not finite.
    pub fn set_pose(&mut self, handle: Handle, pose: &Pose) -> Result<(), WorldError> {
        check_pose(pose)?;
        let entry = self.store.get_mut(handle)?;
        let from = &entry.collider.pose;
        let has_moved =
            from.translation != pose.translation || from.rotation.coords != pose.rotation.coords;
        // A collider that trembles in place touches no tree.
        let is_within_bounds = !has_moved || self.broad_phase.follow(handle.slot, from, pose);
        if has_moved {
            self.moves.note(handle.slot, from);
        }
        entry.collider.pose = *pose;
        if !is_within_bounds {
            let change = self.broad_phase.displace(entry, self.pair_options.tolerance());
            self.broad_phase.maintain();
            self.note(handle, change);
        } else if has_moved {
            self.note(handle, Change::Moved);
        }
        Ok(())
    }

    /// Lets `edit` change or replace a collider's shape, and returns what it does.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, World};
    ///
    /// let mut world = World::new();
    /// let ball = world.insert(Collider::new(&Pose::identity(), Sphere::new(1.0)?))?;
    /// world.edit_shape(ball, |shape| shape.set_margin(0.5))?;
    /// assert_eq!(world.get(ball).unwrap().shape().circumradius(), 1.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn edit_shape<T>(
        &mut self,
        handle: Handle,
        edit: impl FnOnce(&mut Shape) -> T,
    ) -> Result<T, WorldError> {
        self.edit(handle, |collider| edit(&mut collider.shape))
    }

    /// Replaces a collider's [layers](Collider::with_layers).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_layers(&mut self, handle: Handle, layers: u32) -> Result<(), WorldError> {
        self.edit(handle, |collider| collider.layers = layers)
    }

    /// Replaces a collider's [mask](Collider::with_mask).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_mask(&mut self, handle: Handle, mask: u32) -> Result<(), WorldError> {
        self.edit(handle, |collider| collider.mask = mask)
    }

    /// Makes a collider [static](Collider::with_static), or lets it go.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_static(&mut self, handle: Handle, is_static: bool) -> Result<(), WorldError> {
        self.edit(handle, |collider| collider.is_static = is_static)
    }

    /// Makes a collider a [sensor](Collider::with_sensor), or solid.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_sensor(&mut self, handle: Handle, is_sensor: bool) -> Result<(), WorldError> {
        self.edit(handle, |collider| collider.is_sensor = is_sensor)
    }

    /// Replaces a collider's [user data](Collider::with_user_data).
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn set_user_data(&mut self, handle: Handle, user_data: u64) -> Result<(), WorldError> {
        self.store.get_mut(handle)?.collider.user_data = user_data;
        // Its contact pairs hold a copy.
        self.contact_pairs.graph.note(handle.slot, Change::Moved);
        Ok(())
    }

    /// A collider, unless it has been removed.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&Collider> {
        self.store.get(handle).map(|entry| &entry.collider)
    }

    /// Every collider, in an order that follows from the calls made so far alone.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &Collider)> {
        self.store.iter().map(|entry| (entry.handle, &entry.collider))
    }

    /// How many colliders there are.
    pub fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether there is no collider.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The tree over all but half-spaces and empty shapes, to draw or measure. Its ids are the
    /// world's own affair.
    pub fn tree(&self) -> &Tree {
        &self.broad_phase.tree
    }

    fn add(&mut self, collider: Collider) -> Handle {
        let handle = self.store.insert(collider);
        self.moves.enter(handle.slot);
        self.broad_phase.enter(&self.store[handle.slot], self.pair_options.tolerance());
        self.note(handle, Change::Edited);
        handle
    }

    fn edit<T>(
        &mut self,
        handle: Handle,
        edit: impl FnOnce(&mut Collider) -> T,
    ) -> Result<T, WorldError> {
        let entry = self.store.get_mut(handle)?;
        let result = edit(&mut entry.collider);
        self.broad_phase.enter(entry, self.pair_options.tolerance());
        self.broad_phase.maintain();
        self.note(handle, Change::Edited);
        Ok(result)
    }

    #[inline]
    fn note(&mut self, handle: Handle, change: Change) {
        self.pairs.graph.note(handle.slot, change);
        self.contact_pairs.graph.note(handle.slot, change);
    }
}
