//! The sides' work in one row, and how it is timed.

use std::hint::black_box;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::clock;

/// A pass is timed in slices of about this length, as a short one is more often undisturbed.
const SLICE: Duration = Duration::from_micros(500);

/// Does the work for a range of the inputs. A whole pass takes the ranges in order.
pub type Pass = Box<dyn FnMut(Range<usize>)>;

/// The name of the peer that every build has.
pub const PARRY: &str = "parry";

/// One library's way to do a row's work.
struct Side {
    name: &'static str,
    pass: Pass,
}

/// The same work, ready to be done by each side. Bolt's is the first.
pub struct Workload {
    operations: u32,
    inputs: usize,
    sides: Vec<Side>,
}

impl Workload {
    /// Work on so many inputs, with no peer yet.
    pub fn of_pass(inputs: usize, bolt: Pass) -> Self {
        Self { operations: inputs as u32, inputs, sides: vec![Side { name: "Bolt", pass: bolt }] }
    }

    /// Work in which one call of either closure does `operations` operations.
    pub fn new(
        operations: usize,
        mut bolt: impl FnMut() + 'static,
        mut parry: impl FnMut() + 'static,
    ) -> Self {
        let alone = Self::of_pass(1, Box::new(move |_| bolt()));
        Self { operations: operations as u32, ..alone }.with(PARRY, Box::new(move |_| parry()))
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
        Self::of_pass(count, pass(ours, bolt)).with(PARRY, pass(theirs, parry))
    }

    /// With one more side. A peer may come with several routes, and is judged by the fastest.
    #[must_use]
    pub fn with(mut self, name: &'static str, pass: Pass) -> Self {
        self.sides.push(Side { name, pass });
        self
    }

    /// The name of each side.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.sides.iter().map(|side| side.name)
    }

    /// How many operations one pass does.
    pub fn operations(&self) -> u32 {
        self.operations
    }

    /// Each side's best processor time for one operation, once they have taken turns for `duration`.
    ///
    /// Each slice keeps its best time, as the least disturbed. A turn is two passes, as the first
    /// must undo what the other sides did to the caches.
    pub fn best_nanoseconds(&mut self, duration: Duration) -> Vec<f64> {
        const MIN_TURNS: usize = 3;
        let count = self.sides.len();
        let slices = |side: usize| {
            let slices = self.time(side).div_duration_f64(SLICE) as usize;
            vec![Duration::MAX; slices.clamp(1, self.inputs)]
        };
        let mut best: Vec<_> = (0..count).map(slices).collect();
        let (mut spent, mut turns) = (Duration::ZERO, 0);
        while turns < MIN_TURNS || spent < duration {
            for (side, best) in best.iter_mut().enumerate() {
                spent += self.improve(side, best) + self.improve(side, best);
            }
            turns += 1;
        }
        let each = |slices: &Vec<Duration>| {
            slices.iter().sum::<Duration>().as_nanos() as f64 / f64::from(self.operations)
        };
        best.iter().map(each).collect()
    }

    /// The nanoseconds of Bolt's median query and of its slowest, if a pass has many.
    ///
    /// Processor time takes longer to read than most queries do, so this goes by the wall clock.
    /// Each query keeps its best of a few passes, less what reading the clock takes.
    pub fn median_and_slowest(&mut self) -> Option<[f64; 2]> {
        const PASSES: usize = 5;
        const MIN_INPUTS: usize = 16;
        let timed = |work: &mut dyn FnMut()| {
            let start = Instant::now();
            work();
            start.elapsed()
        };
        let mut best = vec![Duration::MAX; Some(self.inputs).filter(|&it| it >= MIN_INPUTS)?];
        for _ in 0..PASSES {
            for (input, best) in best.iter_mut().enumerate() {
                *best = timed(&mut || (self.sides[0].pass)(input..input + 1)).min(*best);
            }
        }
        best.sort_unstable();
        let idle = (0..PASSES).map(|_| timed(&mut || {})).min()?;
        Some(
            [best.len() / 2, best.len() - 1]
                .map(|at| best[at].saturating_sub(idle).as_nanos() as f64),
        )
    }

    /// The processor time of one side's pass.
    pub fn time(&mut self, side: usize) -> Duration {
        self.improve(side, &mut [Duration::MAX])
    }

    /// Times one pass, in as many slices as `best` has, and lowers those that it beats.
    fn improve(&mut self, side: usize, best: &mut [Duration]) -> Duration {
        let (inputs, slices) = (self.inputs, best.len());
        let time_slice = |(slice, best): (usize, &mut Duration)| {
            let range = slice * inputs / slices..(slice + 1) * inputs / slices;
            let time = clock::time(|| (self.sides[side].pass)(range));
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

pub(crate) fn pass<I: 'static, A>(inputs: Vec<I>, query: impl Fn(&I) -> A + 'static) -> Pass {
    Box::new(move |range| {
        for input in &inputs[range] {
            black_box(&query(black_box(input)));
        }
    })
}
