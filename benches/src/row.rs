//! A row of the speed table, and its figures.

use std::time::Duration;

use crate::random::Random;
use crate::{Job, Workload};

const TIME_PER_ROW: Duration = Duration::from_millis(800);

/// One row of the speed table. Its ratios are the other side's time over Bolt's.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The query and the inputs, as in `overlap/box`.
    pub name: &'static str,
    /// The ratio below which the feature is unfinished.
    pub floor: f64,
    /// The ratio that tuning aims at.
    pub goal: f64,
    inputs: Inputs,
}

#[derive(Clone, Copy, Debug)]
enum Inputs {
    Workload(fn(&mut Random) -> Workload),
    Job(fn(&mut Random) -> Job),
}

impl Row {
    /// A row whose inputs and sides `build` makes.
    pub const fn new(
        name: &'static str,
        floor: f64,
        goal: f64,
        build: fn(&mut Random) -> Workload,
    ) -> Self {
        Self { name, floor, goal, inputs: Inputs::Workload(build) }
    }

    /// A row that any peer can take part in. The floor is the fastest peer's speed over parry, and
    /// the goal is half as much again.
    pub const fn of_job(name: &'static str, floor: f64, build: fn(&mut Random) -> Job) -> Self {
        Self { name, floor, goal: 1.5 * floor, inputs: Inputs::Job(build) }
    }

    /// With another goal.
    #[must_use]
    pub const fn with_goal(self, goal: f64) -> Self {
        Self { goal, ..self }
    }

    /// Makes the inputs, with Bolt's side and parry's.
    ///
    /// # Panics
    /// If the two disagree on them, which would make their times incomparable.
    pub fn workload(&self, seed: u64) -> Workload {
        self.workload_with(seed, |_, workload| workload)
    }

    /// As [`Row::workload`], but `add_peers` may add sides to a row that has a job.
    pub fn workload_with(
        &self,
        seed: u64,
        add_peers: impl FnOnce(&Job, Workload) -> Workload,
    ) -> Workload {
        match self.inputs {
            Inputs::Workload(build) => build(&mut Random::new(seed)),
            Inputs::Job(build) => {
                let job = build(&mut Random::new(seed));
                add_peers(&job, job.workload().unwrap_or_else(|why| panic!("{}: {why}", self.name)))
            }
        }
    }
}

/// A row's figures, in nanoseconds.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The mean for Bolt.
    pub bolt: f64,
    /// Bolt's median query and its slowest, if the row has many.
    pub spread: Option<[f64; 2]>,
    /// The mean for each other side, the fastest first.
    pub others: Vec<(&'static str, f64)>,
}

impl Timing {
    /// Times all sides.
    pub fn of(mut workload: Workload) -> Self {
        let times = workload.best_nanoseconds(TIME_PER_ROW);
        let mut others: Vec<_> = workload.names().zip(times.iter().copied()).skip(1).collect();
        others.sort_by(|a, b| a.1.total_cmp(&b.1));
        Self { bolt: times[0], spread: workload.median_and_slowest(), others }
    }

    /// The time of the fastest side of this name.
    pub fn of_side(&self, name: &str) -> Option<f64> {
        self.others.iter().find(|side| side.0 == name).map(|side| side.1)
    }

    /// The fastest other side's time over Bolt's.
    pub fn ratio(&self) -> Option<f64> {
        self.others.first().map(|side| side.1 / self.bolt)
    }
}
