//! What the calling thread does during a long call: it shows progress, and listens for Ctrl-C.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::Object;
use crate::callback::Checkpoint;
use crate::errors::type_error;

/// Often enough to feel immediate, and seldom enough that waiting for the GIL costs little.
pub const PERIOD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Watch {
    progress: Option<Py<PyAny>>,
    start: Checkpoint,
}

impl Watch {
    /// `progress` is a function of the share that is done, or says whether to show a bar.
    pub fn new(progress: Option<&Object>) -> PyResult<Self> {
        let Some(progress) = progress else { return Ok(Self::default()) };
        let progress = match progress.cast::<PyBool>() {
            Ok(is_shown) if !is_shown.is_true() => return Ok(Self::default()),
            Ok(_) => progress.py().import("bolt3d._progress")?.getattr("show")?,
            Err(_) if progress.is_callable() => progress.clone(),
            Err(_) => return Err(type_error("progress", "a bool or a function", progress)),
        };
        Ok(Self { progress: Some(progress.unbind()), ..Self::default() })
    }

    /// Fails with whatever a signal's handler, a custom shape or the progress function has raised.
    pub fn poll(&self, share: f32) -> PyResult<()> {
        Python::attach(|py| {
            py.check_signals()?;
            // Only the end reports all of it.
            self.show(py, share.min(0.99))
        })
    }

    pub fn finish(&self, py: Python) -> PyResult<()> {
        self.show(py, 1.0)
    }

    fn show(&self, py: Python, share: f32) -> PyResult<()> {
        self.start.check(py)?;
        self.progress.iter().try_for_each(|progress| progress.call1(py, (share,)).map(drop))
    }
}
