//! Shares a batch among threads. A query may take 10 ns or 10 ms, so the clock sizes the chunks.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::threads::{self, lock};
use crate::watch::{self, Watch};

/// A chunk's items and answers then stay in the first cache.
const MAX_CHUNK: usize = 128;

/// Long enough to hide the cost of taking a chunk, and of waking a thread.
const SLICE: Duration = Duration::from_micros(100);

type Work<'a> = dyn Fn(Range<usize>) -> PyResult<()> + Sync + 'a;

/// Calls `work` on chunks that cover `0..count`, without the GIL. Of several errors it returns the
/// first in that order.
pub fn run(py: Python, count: usize, watch: &Watch, work: &Work) -> PyResult<()> {
    let queue = Queue { work, count, next: AtomicUsize::new(0), failure: Mutex::new(None) };
    let pool = threads::pool(py)?;
    py.detach(|| {
        let (start, mut worker) = (Instant::now(), Worker::new(&queue));
        while worker.step() && worker.now - start < SLICE {}
        let left = count.saturating_sub(queue.next.load(Relaxed));
        if left == 0 {
            return;
        }
        // Only as many threads are woken as there are slices of work left.
        let slices =
            left as f64 / (count - left) as f64 * (worker.now - start).div_duration_f64(SLICE);
        let threads = pool.current_num_threads().min(slices as usize).min(left);
        pool.in_place_scope(|scope| {
            for _ in 1..threads {
                scope.spawn(|_| {
                    let mut worker = Worker::new(&queue);
                    while worker.step() {}
                });
            }
            let mut polled = start;
            while worker.step() {
                if worker.now - polled > watch::PERIOD {
                    let share = queue.next.load(Relaxed) as f32 / count as f32;
                    watch.poll(share).unwrap_or_else(|error| queue.fail(0, error));
                    worker.now = Instant::now();
                    polled = worker.now;
                }
            }
        });
    });
    lock(&queue.failure).take().map_or(Ok(()), |(_, error)| Err(error))
}

struct Queue<'a> {
    work: &'a Work<'a>,
    count: usize,
    next: AtomicUsize,
    /// With the start of its chunk.
    failure: Mutex<Option<(usize, PyErr)>>,
}

impl Queue<'_> {
    fn fail(&self, place: usize, error: PyErr) {
        self.next.fetch_max(self.count, Relaxed);
        let mut failure = lock(&self.failure);
        if failure.as_ref().is_none_or(|(first, _)| place < *first) {
            *failure = Some((place, error));
        }
    }
}

struct Worker<'a> {
    queue: &'a Queue<'a>,
    chunk: usize,
    now: Instant,
}

impl<'a> Worker<'a> {
    fn new(queue: &'a Queue<'a>) -> Self {
        Self { queue, chunk: 1, now: Instant::now() }
    }

    /// Does one chunk, unless none is left.
    fn step(&mut self) -> bool {
        let Queue { work, count, next, .. } = self.queue;
        let start = next.fetch_add(self.chunk, Relaxed);
        if start >= *count {
            return false;
        }
        work(start..(start + self.chunk).min(*count))
            .unwrap_or_else(|error| self.queue.fail(start, error));
        let before = std::mem::replace(&mut self.now, Instant::now());
        let chunk = if self.now - before < SLICE { self.chunk * 4 } else { self.chunk / 2 };
        self.chunk = chunk.clamp(1, MAX_CHUNK);
        true
    }
}
