//! The threads that work runs on, without the GIL.
//!
//! Rayon's global pool would hang in a process that `multiprocessing` has forked, since threads do not
//! survive that. So whatever may use rayon runs in a pool of ours, which each process makes anew.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::callback;
use crate::errors::value_error;
use crate::watch::{self, Watch};

struct Threads {
    /// Zero lets rayon choose.
    count: usize,
    /// With the id of the process that made it.
    pool: Option<(u32, Arc<ThreadPool>)>,
}

/// Locked only with the GIL, so that no fork finds it locked.
static THREADS: Mutex<Threads> = Mutex::new(Threads { count: 0, pool: None });

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Threads {
    fn retire_pool(&mut self) {
        // Dropping a parent's pool would wait on locks that its threads may have held.
        std::mem::forget(self.pool.take().filter(|(owner, _)| *owner != std::process::id()));
    }
}

pub fn pool(_: Python) -> PyResult<Arc<ThreadPool>> {
    let (mut threads, process) = (lock(&THREADS), std::process::id());
    if let Some((_, pool)) = threads.pool.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(pool.clone());
    }
    threads.retire_pool();
    let pool = ThreadPoolBuilder::new().num_threads(threads.count).build();
    let pool = Arc::new(pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
    threads.pool = Some((process, pool.clone()));
    Ok(pool)
}

/// Sets how many threads a call may use. `None` means `RAYON_NUM_THREADS`, or else all cores.
#[pyfunction]
pub fn set_num_threads(count: Option<i64>) -> PyResult<()> {
    const MAX_THREADS: i64 = 4096;
    if let Some(count) = count.filter(|count| !(1..=MAX_THREADS).contains(count)) {
        return Err(value_error(format!("count is {count}, but must be from 1 to {MAX_THREADS}")));
    }
    let mut threads = lock(&THREADS);
    threads.count = count.unwrap_or(0) as usize;
    threads.retire_pool();
    Ok(())
}

/// How many threads a call may use.
#[pyfunction]
pub fn get_num_threads(py: Python) -> PyResult<usize> {
    Ok(pool(py)?.current_num_threads())
}

/// Runs work that may build a tree, and is too short to need Ctrl-C.
pub fn build<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let pool = pool(py)?;
    callback::guard(py, || py.detach(|| pool.install(work)))
}

/// What a long job and the thread that waits for it tell each other.
#[derive(Default)]
pub struct Job {
    share: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Job {
    /// A progress hook for Bolt.
    pub fn report(&self, share: f32) -> ControlFlow<()> {
        // The bits of floats that are not negative order as they do.
        self.share.fetch_max(share.to_bits(), Relaxed);
        if self.is_cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Runs a long job while this thread watches. If it is interrupted this returns at once, and the job
/// ends by itself at its next report.
pub fn run<T: Send + 'static>(
    py: Python,
    watch: &Watch,
    work: impl FnOnce(&Job) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let (job, (sender, receiver)) = (Arc::new(Job::default()), mpsc::channel());
    let shared = job.clone();
    pool(py)?.spawn(move || {
        // Rayon would abort the process on a panic. It drops the sender, which is reported below.
        let _ = catch_unwind(AssertUnwindSafe(move || sender.send(work(&shared)).is_ok()));
    });
    let watched = &job;
    let outcome = py.detach(move || {
        loop {
            match receiver.recv_timeout(watch::PERIOD) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    watch.poll(f32::from_bits(watched.share.load(Relaxed)))?;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the job failed on a fault in Bolt"));
                }
            }
        }
    });
    let value = outcome.inspect_err(|_| {
        job.is_cancelled.store(true, Relaxed);
        // The next call should not wait for the threads that the job still holds.
        lock(&THREADS).retire_pool();
    })??;
    watch.finish(py)?;
    Ok(value)
}
