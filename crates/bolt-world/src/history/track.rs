//! One collider's records.

use std::collections::VecDeque;
use std::sync::Arc;

use bolt_core::internal::{Frame, larger};
use bolt_core::{Aabb, Convex, Point, Pose, Support};
use bolt_mesh::query::Sweep;
use bolt_mesh::{Child, Shape};

use crate::{Collider, WorldError};

/// Covers the rounding of a pose between two samples, as a share of its distance and its size.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub time: f64,
    pub pose: Pose,
    /// Shared with the sample before, unless it has changed.
    pub shape: Arc<Shape>,
    /// No point of it is further from its origin, even on the way to another sample.
    radius: f32,
}

impl Sample {
    /// Without a shape, it has that of the sample `before`.
    pub fn new(
        time: f64,
        pose: &Pose,
        shape: Option<Shape>,
        before: Option<&Self>,
    ) -> Option<Self> {
        let Some(shape) = shape else { return Some(Self { time, pose: *pose, ..before?.clone() }) };
        // A limb can swing about its origin.
        let reach =
            |limb: &Child| limb.pose().translation.vector.norm() + limb.shape().circumradius();
        let radius = match &shape {
            Shape::DynamicComposite(rig) => rig.children().iter().map(reach).fold(0.0, larger),
            _ => shape.circumradius(),
        };
        Some(Self { time, pose: *pose, shape: Arc::new(shape), radius })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Track {
    pub window: f64,
    /// In rising order of time.
    pub samples: VecDeque<Sample>,
}

impl Track {
    pub fn new(window: f64) -> Result<Self, WorldError> {
        if !(0.0..=f64::MAX).contains(&window) {
            return Err(WorldError::InvalidWindow { window });
        }
        Ok(Self { window, samples: VecDeque::new() })
    }

    pub(super) fn record(&mut self, time: f64, collider: &Collider) {
        let samples = &mut self.samples;
        samples.truncate(samples.partition_point(|sample| sample.time < time));
        let is_known = samples.back().is_some_and(|last| *last.shape == collider.shape);
        let shape = (!is_known).then(|| collider.shape.clone());
        samples.extend(Sample::new(time, &collider.pose, shape, samples.back()));
        // One sample at or before the window's start stays, to interpolate from.
        while samples.get(1).is_some_and(|second| second.time <= time - self.window) {
            samples.pop_front();
        }
    }

    /// Finite bounds that hold it at any time, unless it has no sample.
    pub(super) fn bounds(&self) -> Option<Aabb> {
        let origins = self.samples.iter().map(|sample| Point::from(sample.pose.translation.vector));
        let path = origins.map(|at| Aabb::new(at, at)).reduce(|all, one| all.union(&one))?;
        let radius = self.samples.iter().map(|sample| sample.radius).fold(0.0, larger);
        let distance = larger(path.min().coords.amax(), path.max().coords.amax());
        let room = radius + ROUNDING * (radius + distance);
        let corner = |at: Point, room: f32| at.map(|part| (part + room).clamp(f32::MIN, f32::MAX));
        Some(Aabb::new(corner(path.min(), -room), corner(path.max(), room)))
    }

    /// Outside its samples, it is as at the nearest. It must have one.
    pub(super) fn at(&self, time: f64) -> Moment<'_> {
        let index = self.samples.partition_point(|sample| sample.time <= time).saturating_sub(1);
        let from = &self.samples[index];
        match self.samples.get(index + 1).filter(|_| from.time < time) {
            Some(to) => {
                let share = ((time - from.time) / (to.time - from.time)) as f32;
                Moment { from, to, share }
            }
            None => Moment { from, to: from, share: 0.0 },
        }
    }
}

/// A collider on its way from one sample to the next.
pub(super) struct Moment<'a> {
    from: &'a Sample,
    to: &'a Sample,
    share: f32,
}

impl<'a> Moment<'a> {
    pub fn pose(&self) -> Pose {
        self.between(&self.from.pose, &self.to.pose)
    }

    pub fn shape(&self) -> &'a Shape {
        &self.from.shape
    }

    /// Each child and its pose in the world, if the shape is a rig whose children are on their way.
    pub fn limbs(&self) -> Option<impl Iterator<Item = (Pose, &'a Convex)>> {
        let (Shape::DynamicComposite(from), Shape::DynamicComposite(to)) =
            (self.shape(), &*self.to.shape)
        else {
            return None;
        };
        let (from, to, root) = (from.children(), to.children(), Frame::new(&self.pose()));
        let is_moving = !Arc::ptr_eq(&self.from.shape, &self.to.shape)
            && from.iter().map(Child::shape).eq(to.iter().map(Child::shape));
        is_moving.then(|| {
            from.iter().zip(to).map(move |(from, to)| {
                let local = Frame::new(&self.between(from.pose(), to.pose()));
                (root.transform_frame(&local).to_pose(), from.shape())
            })
        })
    }

    fn between(&self, from: &Pose, to: &Pose) -> Pose {
        if from == to { *from } else { Sweep::new(from, to).pose_at(self.share) }
    }
}
