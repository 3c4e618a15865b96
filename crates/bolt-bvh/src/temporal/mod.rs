//! A tree that remembers where things were, for lag compensation.

mod history;
mod sample;

use std::ops::Deref;

use bolt_core::{Aabb, Pose, Support};
use rustc_hash::FxHashMap;

use crate::dynamic::DynamicTree;
use crate::error::{TreeError, check_bounds};
use crate::tree::Tree;
use history::History;
pub use history::PastPose;
use sample::Sample;

/// A tree that keeps each object's recent poses. Its queries are [`Tree`]'s, and find an object
/// wherever it has been within the window; [`pose_at`](Self::pose_at) then rewinds it.
///
/// ```
/// use bolt::bvh::TemporalTree;
/// use bolt::{Aabb, Point, Pose, Ray, Vector};
///
/// let body = Aabb::from_center_size(Point::origin(), Vector::repeat(1.0));
/// let mut tree = TemporalTree::new(1.0)?;
/// tree.insert(7, &body, 0.0, &Pose::identity())?;
/// tree.record(7, 0.5, &Pose::translation(10.0, 0.0, 0.0))?;
///
/// let shot = Ray::new(Point::new(5.0, 0.0, 9.0), Vector::z() * -20.0);
/// assert!(tree.any(&shot, |id| {
///     tree.pose_at(id, 0.25).is_some_and(|past| past.pose.translation.x == 5.0)
/// }));
/// # Ok::<(), bolt::bvh::TreeError>(())
/// ```
#[doc(alias("lag compensation", "rewind"))]
#[derive(Clone, Debug)]
pub struct TemporalTree {
    tree: DynamicTree,
    /// Only ever looked up, so its order reaches no result.
    histories: FxHashMap<u32, History>,
    window: f64,
}

impl TemporalTree {
    /// An empty tree that remembers `window` back from each object's latest sample.
    ///
    /// # Errors
    /// If the window is negative or not finite.
    pub fn new(window: f64) -> Result<Self, TreeError> {
        if !(0.0..=f64::MAX).contains(&window) {
            return Err(TreeError::InvalidWindow { window });
        }
        Ok(Self { tree: DynamicTree::new(), histories: FxHashMap::default(), window })
    }

    /// Adds an object, given its bounds in its own frame and its first sample.
    ///
    /// # Errors
    /// If the id is taken, or the bounds, the time or the pose is invalid.
    pub fn insert(
        &mut self,
        id: u32,
        local_bounds: &Aabb,
        time: f64,
        pose: &Pose,
    ) -> Result<(), TreeError> {
        check_bounds(id, local_bounds)?;
        let history = History::new(local_bounds, Sample::new(id, time, pose)?);
        self.tree.insert(id, &history.bounds())?;
        self.histories.insert(id, history);
        Ok(())
    }

    /// Adds an object that has the bounds of a shape.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    pub fn insert_shape(
        &mut self,
        id: u32,
        shape: &dyn Support,
        time: f64,
        pose: &Pose,
    ) -> Result<(), TreeError> {
        self.insert(id, &shape.bounds(&Pose::identity()), time, pose)
    }

    /// Adds a sample, and drops those that the window no longer needs. One at the latest sample's
    /// time replaces it.
    ///
    /// # Errors
    /// If the id is unknown, the time runs backwards, or the time or the pose is invalid.
    pub fn record(&mut self, id: u32, time: f64, pose: &Pose) -> Result<(), TreeError> {
        let sample = Sample::new(id, time, pose)?;
        let latest = self.histories.get(&id).map_or(time, History::latest_time);
        if time < latest {
            return Err(TreeError::TimeRunsBackwards { id, time, latest });
        }
        let window = self.window;
        self.update(id, |history| history.push(sample, window))
    }

    /// Forgets an object's past, as after a teleport, and starts again from one sample.
    ///
    /// # Errors
    /// If the id is unknown, or the time or the pose is invalid.
    pub fn reset(&mut self, id: u32, time: f64, pose: &Pose) -> Result<(), TreeError> {
        let sample = Sample::new(id, time, pose)?;
        self.update(id, |history| history.restart(sample))
    }

    /// Gives an object new bounds in its own frame, for its past as well.
    ///
    /// # Errors
    /// If the id is unknown, or the bounds are not finite or are inside out.
    pub fn resize(&mut self, id: u32, local_bounds: &Aabb) -> Result<(), TreeError> {
        check_bounds(id, local_bounds)?;
        self.update(id, |history| history.resize(local_bounds))
    }

    /// Removes an object, and says whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        self.histories.remove(&id);
        self.tree.remove(id)
    }

    /// Removes every object.
    pub fn clear(&mut self) {
        self.histories.clear();
        self.tree.clear();
    }

    /// Where an object was at `time`. `None` if the id is unknown or the time is NaN.
    pub fn pose_at(&self, id: u32, time: f64) -> Option<PastPose> {
        Some(self.histories.get(&id).filter(|_| !time.is_nan())?.pose_at(time))
    }

    /// Bounds that hold an object at every pose that [`pose_at`](Self::pose_at) can return.
    pub fn bounds_of(&self, id: u32) -> Option<Aabb> {
        self.tree.bounds_of(id)
    }

    /// As [`DynamicTree::needs_rebuild`].
    pub fn needs_rebuild(&self) -> bool {
        self.tree.needs_rebuild()
    }

    /// As [`DynamicTree::rebuild`].
    pub fn rebuild(&mut self) {
        self.tree.rebuild();
    }

    /// As [`DynamicTree::rebuild_partial`].
    pub fn rebuild_partial(&mut self) {
        self.tree.rebuild_partial();
    }

    fn update(&mut self, id: u32, change: impl FnOnce(&mut History)) -> Result<(), TreeError> {
        let history = self.histories.get_mut(&id).ok_or(TreeError::UnknownId { id })?;
        change(history);
        // A history's bounds are always valid, so the tree cannot refuse them.
        self.tree.set_bounds(id, &history.bounds())
    }
}

impl Deref for TemporalTree {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        &self.tree
    }
}
