//! One object's samples within the window.

use std::collections::VecDeque;

use bolt_core::{Aabb, Pose};

use super::sample::Sample;

/// Where an object was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PastPose {
    /// The pose, interpolated between the samples around the time.
    pub pose: Pose,
    /// Whether the time lay outside the samples, so that this is the oldest or the latest.
    pub clamped: bool,
}

/// At least one sample, in rising order of time.
#[derive(Clone, Debug)]
pub(super) struct History {
    local_bounds: Aabb,
    samples: VecDeque<Sample>,
    /// The bounds of the motion from each sample to the next. The latest stands still.
    steps: VecDeque<Aabb>,
}

impl History {
    pub fn new(local_bounds: &Aabb, first: Sample) -> Self {
        let mut history =
            Self { local_bounds: *local_bounds, samples: VecDeque::new(), steps: VecDeque::new() };
        history.restart(first);
        history
    }

    pub fn restart(&mut self, first: Sample) {
        self.samples.clear();
        self.samples.push_back(first);
        self.redo_steps_from(0);
    }

    pub fn resize(&mut self, local_bounds: &Aabb) {
        self.local_bounds = *local_bounds;
        self.redo_steps_from(0);
    }

    /// Adds a sample that is no older than the latest.
    pub fn push(&mut self, sample: Sample, window: f64) {
        debug_assert!(self.latest_time() <= sample.time);
        self.samples.pop_back_if(|latest| latest.time == sample.time);
        self.samples.push_back(sample);
        self.redo_steps_from(self.samples.len().saturating_sub(2));
        // One sample at or before the window's start stays, to interpolate from.
        while self.samples.get(1).is_some_and(|second| second.time <= sample.time - window) {
            self.samples.pop_front();
            self.steps.pop_front();
        }
    }

    pub fn latest_time(&self) -> f64 {
        self.samples[self.samples.len() - 1].time
    }

    pub fn bounds(&self) -> Aabb {
        debug_assert_eq!(self.steps.len(), self.samples.len());
        self.steps.iter().fold(Aabb::EMPTY, |all, step| all.union(step))
    }

    pub fn pose_at(&self, time: f64) -> PastPose {
        let index = self.samples.partition_point(|sample| sample.time <= time).saturating_sub(1);
        let sample = &self.samples[index];
        match self.samples.get(index + 1) {
            Some(next) if sample.time < time => {
                PastPose { pose: sample.toward(next, time), clamped: false }
            }
            _ => PastPose { pose: sample.pose, clamped: sample.time != time },
        }
    }

    fn redo_steps_from(&mut self, first: usize) {
        self.steps.truncate(first);
        for index in first..self.samples.len() {
            let sample = &self.samples[index];
            let next = self.samples.get(index + 1).unwrap_or(sample);
            self.steps.push_back(sample.swept_bounds(next, &self.local_bounds));
        }
    }
}
