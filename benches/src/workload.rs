//! A row of the speed table, and the two sides' work in it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::random::Random;

/// One row of the speed table. Its ratios are parry's time over Bolt's.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// The query and the inputs, as in `overlap/box`.
    pub name: &'static str,
    /// The ratio below which the feature is unfinished.
    pub floor: f64,
    /// The ratio that tuning aims at.
    pub goal: f64,
    build: fn(&mut Random) -> Workload,
}

impl Row {
    /// A row whose inputs `build` makes.
    pub const fn new(
        name: &'static str,
        floor: f64,
        goal: f64,
        build: fn(&mut Random) -> Workload,
    ) -> Self {
        Self { name, floor, goal, build }
    }

    /// Makes the inputs.
    ///
    /// # Panics
    /// If the two sides disagree on them, which would make their times incomparable.
    pub fn workload(&self, seed: u64) -> Workload {
        (self.build)(&mut Random::new(seed))
    }
}

/// Whose code runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// This library.
    Bolt,
    /// parry3d.
    Parry,
}

impl Side {
    /// The two sides, in the order in which they take turns.
    pub const BOTH: [Self; 2] = [Self::Bolt, Self::Parry];

    /// The side's name in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bolt => "bolt",
            Self::Parry => "parry",
        }
    }
}

/// The same work, ready to be done by either side.
pub struct Workload {
    operations: u32,
    passes: [Box<dyn FnMut()>; 2],
}

impl Workload {
    /// Work in which one call of either closure does `operations` operations.
    pub fn new(
        operations: usize,
        bolt: impl FnMut() + 'static,
        parry: impl FnMut() + 'static,
    ) -> Self {
        Self { operations: operations as u32, passes: [Box::new(bolt), Box::new(parry)] }
    }

    /// One query for each input, which each side holds in its own types.
    ///
    /// # Panics
    /// If `agree` rejects over one answer in a hundred. parry's errors account for a few.
    pub fn of_queries<I: 'static, J: 'static, A: 'static, B: 'static>(
        inputs: impl IntoIterator<Item = (I, J)>,
        bolt: impl Fn(&I) -> A + 'static,
        parry: impl Fn(&J) -> B + 'static,
        agree: impl Fn(&A, &B) -> bool,
    ) -> Self {
        let (ours, theirs): (Vec<I>, Vec<J>) = inputs.into_iter().unzip();
        let count = ours.len();
        let differing =
            ours.iter().zip(&theirs).filter(|(i, j)| !agree(&bolt(i), &parry(j))).count();
        assert!(differing * 100 <= count, "the sides disagree on {differing} of {count} inputs");
        Self::new(count, pass(ours, bolt), pass(theirs, parry))
    }

    /// How many operations one pass does.
    pub fn operations(&self) -> u32 {
        self.operations
    }

    /// Each side's best time for one operation, once they have taken turns for `duration`.
    ///
    /// The best pass is the one least disturbed. A turn is two passes, as the first must undo what
    /// the other side did to the caches.
    pub fn best_nanoseconds(&mut self, duration: Duration) -> [f64; 2] {
        const LEAST_TURNS: usize = 3;
        let (start, mut best, mut turns) = (Instant::now(), [Duration::MAX; 2], 0);
        while turns < LEAST_TURNS || start.elapsed() < duration {
            for (best, side) in best.iter_mut().zip(Side::BOTH) {
                *best = self.time(side).min(self.time(side)).min(*best);
            }
            turns += 1;
        }
        best.map(|pass| pass.as_secs_f64() * 1e9 / f64::from(self.operations))
    }

    /// Times one pass.
    pub fn time(&mut self, side: Side) -> Duration {
        let start = Instant::now();
        self.passes[side as usize]();
        start.elapsed()
    }
}

impl std::fmt::Debug for Workload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workload").field("operations", &self.operations).finish_non_exhaustive()
    }
}

fn pass<I, A>(inputs: Vec<I>, query: impl Fn(&I) -> A) -> impl FnMut() {
    move || {
        for input in &inputs {
            black_box(&query(black_box(input)));
        }
    }
}
