//! Exceptions from Python code that Bolt calls.
//!
//! Bolt cannot pass an error up through a query, and may call from any thread. So an exception is left
//! here, and every call that was running at the time raises it, which is safer than a wrong answer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use pyo3::prelude::*;

use crate::threads::lock;

static COUNT: AtomicUsize = AtomicUsize::new(0);
static LATEST: Mutex<Option<PyErr>> = Mutex::new(None);

pub fn fail(error: PyErr) {
    // Dropped outside the lock, since that may run Python code.
    let _earlier = lock(&LATEST).replace(error);
    COUNT.fetch_add(1, SeqCst);
}

/// The start of a call that may reach Python code.
pub struct Checkpoint(usize);

impl Default for Checkpoint {
    fn default() -> Self {
        Self(COUNT.load(SeqCst))
    }
}

impl Checkpoint {
    pub fn check(&self, py: Python) -> PyResult<()> {
        if COUNT.load(SeqCst) == self.0 {
            return Ok(());
        }
        lock(&LATEST).as_ref().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }
}

pub fn guard<T>(py: Python, work: impl FnOnce() -> T) -> PyResult<T> {
    let (start, value) = (Checkpoint::default(), work());
    start.check(py).map(|()| value)
}
