//! A row of the speed table, and the two sides' work in it.

use std::hint::black_box;
use std::ops::Range;
use std::time::Duration;

use crate::clock;
use crate::random::Random;

/// A pass is timed in slices of about this length, as a short one is more often undisturbed.
const SLICE: Duration = Duration::from_micros(500);

/// Does the work for a range of the inputs. A whole pass takes the ranges in order.
type Pass = Box<dyn FnMut(Range<usize>)>;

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
    inputs: usize,
    passes: [Pass; 2],
}

impl Workload {
    /// Work in which one call of either closure does `operations` operations.
    pub fn new(
        operations: usize,
        mut bolt: impl FnMut() + 'static,
        mut parry: impl FnMut() + 'static,
    ) -> Self {
        let passes: [Pass; 2] = [Box::new(move |_| bolt()), Box::new(move |_| parry())];
        Self { operations: operations as u32, inputs: 1, passes }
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
        let passes = [pass(ours, bolt), pass(theirs, parry)];
        Self { operations: count as u32, inputs: count, passes }
    }

    /// Of two workloads that differ in parry's route alone, the one where that is faster.
    #[must_use]
    pub fn or_faster_peer(mut self, mut other: Self) -> Self {
        let time = |workload: &mut Self| workload.best_nanoseconds(Duration::ZERO)[1];
        if time(&mut self) <= time(&mut other) { self } else { other }
    }

    /// How many operations one pass does.
    pub fn operations(&self) -> u32 {
        self.operations
    }

    /// Each side's best processor time for one operation, once they have taken turns for `duration`.
    ///
    /// Each slice keeps its best time, as the least disturbed. A turn is two passes, as the first
    /// must undo what the other side did to the caches.
    pub fn best_nanoseconds(&mut self, duration: Duration) -> [f64; 2] {
        const MIN_TURNS: usize = 3;
        let mut best = Side::BOTH.map(|side| {
            let slices = self.time(side).div_duration_f64(SLICE) as usize;
            vec![Duration::MAX; slices.clamp(1, self.inputs)]
        });
        let (mut spent, mut turns) = (Duration::ZERO, 0);
        while turns < MIN_TURNS || spent < duration {
            for (best, side) in best.iter_mut().zip(Side::BOTH) {
                spent += self.improve(side, best) + self.improve(side, best);
            }
            turns += 1;
        }
        best.map(|slices| {
            slices.iter().sum::<Duration>().as_nanos() as f64 / f64::from(self.operations)
        })
    }

    /// The processor time of one pass.
    pub fn time(&mut self, side: Side) -> Duration {
        self.improve(side, &mut [Duration::MAX])
    }

    /// Times one pass, in as many slices as `best` has, and lowers those that it beats.
    fn improve(&mut self, side: Side, best: &mut [Duration]) -> Duration {
        let (inputs, slices) = (self.inputs, best.len());
        let time_slice = |(slice, best): (usize, &mut Duration)| {
            let range = slice * inputs / slices..(slice + 1) * inputs / slices;
            let time = clock::time(|| self.passes[side as usize](range));
            *best = time.min(*best);
            time
        };
        best.iter_mut().enumerate().map(time_slice).sum()
    }
}

impl std::fmt::Debug for Workload {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Workload").field("operations", &self.operations).finish_non_exhaustive()
    }
}

fn pass<I: 'static, A>(inputs: Vec<I>, query: impl Fn(&I) -> A + 'static) -> Pass {
    Box::new(move |range| {
        for input in &inputs[range] {
            black_box(&query(black_box(input)));
        }
    })
}
