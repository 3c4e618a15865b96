//! Where chosen colliders have been, for lag compensation.

mod past;
mod track;

use std::collections::BTreeMap;

use bolt_bvh::DynamicTree;

use crate::{Handle, World, WorldError};
pub use past::Past;
#[cfg(feature = "serde")]
pub(crate) use track::Sample;
pub(crate) use track::Track;

#[derive(Clone, Debug, Default)]
pub(crate) struct History {
    /// By slot.
    pub tracks: BTreeMap<u32, Track>,
    /// Each slot that has a sample, wherever it has been.
    tree: DynamicTree,
}

impl History {
    pub fn insert(&mut self, slot: u32, track: Track) {
        place(&mut self.tree, slot, &track);
        self.tracks.insert(slot, track);
    }

    pub fn remove(&mut self, slot: u32) {
        if self.tracks.remove(&slot).is_some() {
            self.tree.remove(slot);
        }
    }

    /// Unless it has no sample yet.
    fn track(&self, slot: u32) -> Option<&Track> {
        self.tracks.get(&slot).filter(|track| !track.samples.is_empty())
    }
}

fn place(tree: &mut DynamicTree, slot: u32, track: &Track) {
    let Some(bounds) = track.bounds() else {
        tree.remove(slot);
        return;
    };
    let placed = tree.set_bounds(slot, &bounds).or_else(|_| tree.insert(slot, &bounds));
    debug_assert!(placed.is_ok(), "a track's bounds are finite");
}

pub(crate) fn check_time(time: f64) -> Result<f64, WorldError> {
    time.is_finite().then_some(time).ok_or(WorldError::InvalidTime { time })
}

impl World {
    /// Has [`record`](World::record) keep a collider's past, for `window` back from the latest record.
    /// Calling it again forgets that past, as a teleport should.
    ///
    /// # Errors
    /// If the handle is stale, or the window is negative or not finite.
    pub fn keep_history(&mut self, handle: Handle, window: f64) -> Result<(), WorldError> {
        self.store.get_mut(handle)?;
        self.history.insert(handle.slot, Track::new(window)?);
        Ok(())
    }

    /// Ends a collider's history, if it has one.
    pub fn drop_history(&mut self, handle: Handle) {
        if self.get(handle).is_some() {
            self.history.remove(handle.slot);
        }
    }

    /// Notes the pose and the shape of each collider whose history is kept, as those of `time`. Call
    /// it once a tick. It replaces any records from that time on, so ticks can be run again.
    ///
    /// # Errors
    /// If the time is not finite.
    pub fn record(&mut self, time: f64) -> Result<(), WorldError> {
        let (time, History { tracks, tree }) = (check_time(time)?, &mut self.history);
        for (&slot, track) in tracks {
            track.record(time, &self.store[slot].collider);
            place(tree, slot, track);
        }
        if tree.needs_rebuild() {
            tree.rebuild_partial();
        }
        Ok(())
    }

    /// The world with each recorded collider as it was at `time`, and all others as they are.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// let runner = world.insert(Collider::new(&Pose::identity(), Sphere::new(0.5)?))?;
    /// world.keep_history(runner, 1.0)?;
    /// for tick in 0..=10 {
    ///     world.set_pose(runner, &Pose::translation(tick as f32, 0.0, 0.0))?;
    ///     world.record(tick as f64 * 0.125)?;
    /// }
    ///
    /// let shot = Ray::new(Point::new(7.5, 0.0, -9.0), Vector::z() * 20.0);
    /// let hit = world.rewind(0.9375)?.raycast(&shot, Filter::new(), &Options::default());
    /// assert_eq!(hit.map(|hit| (hit.collider, hit.distance)), Some((runner, 8.5)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the time is not finite.
    #[doc(alias = "lag compensation")]
    pub fn rewind(&self, time: f64) -> Result<Past<'_>, WorldError> {
        Ok(Past { world: self, time: check_time(time)? })
    }
}
