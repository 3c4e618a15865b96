//! Asks one question for each item of arguments that are broadcast against each other.

mod inputs;
mod schedule;

use std::ops::Range;
use std::sync::Mutex;

use inputs::{Chunk, ItemOf};
pub use inputs::{Groups, Inputs};
use pyo3::prelude::*;

use crate::Object;
use crate::answers::{self, Answer, Columns, Listed};
use crate::arrays::Tuple;
use crate::errors::value_error;
use crate::threads::lock;
use crate::watch::Watch;

pub struct Batch<'py, I> {
    py: Python<'py>,
    inputs: I,
    axes: Vec<usize>,
    watch: Watch,
    is_quick: bool,
}

impl<'py, I: Inputs> Batch<'py, I> {
    pub fn new(py: Python<'py>, inputs: I) -> PyResult<Self> {
        let mut axes = Vec::new();
        inputs.each_axes(&mut |name, own| broadcast(&mut axes, name, own))?;
        Ok(Self { py, inputs, axes, watch: Watch::default(), is_quick: false })
    }

    /// Says that one query takes less time than it would to get the GIL back.
    pub fn quick_if(self, is_quick: bool) -> Self {
        Self { is_quick, ..self }
    }

    pub fn with_progress(self, progress: Option<&Object>) -> PyResult<Self> {
        Ok(Self { watch: Watch::new(progress)?, ..self })
    }

    pub fn is_single(&self) -> bool {
        self.axes.is_empty()
    }

    /// One answer for each item.
    pub fn map<A: Answer>(self, query: impl Fn(ItemOf<I>) -> A + Sync) -> PyResult<Object<'py>> {
        let Some(chunk) = self.inputs.single()? else {
            return self.fill(None, |chunk, count| {
                Ok((0..count).map(|at| query(chunk.get(at))).collect())
            });
        };
        let ask = || query(chunk.get(0));
        let answer = if self.is_quick { ask() } else { self.py.detach(ask) };
        self.watch.finish(self.py)?;
        answers::single(self.py, &answer)
    }

    /// As `map`, for a query that may fail.
    pub fn try_map<A: Answer>(
        self,
        query: impl Fn(ItemOf<I>) -> PyResult<A> + Sync,
    ) -> PyResult<Object<'py>> {
        let Some(chunk) = self.inputs.single()? else {
            return self
                .fill(None, |chunk, count| (0..count).map(|at| query(chunk.get(at))).collect());
        };
        let answer = self.py.detach(|| query(chunk.get(0)))?;
        self.watch.finish(self.py)?;
        answers::single(self.py, &answer)
    }

    /// Each item's answers along one more axis of this length. `query` changes those that are not `blank`.
    pub fn rows<A: Answer + Clone + Sync>(
        self,
        length: usize,
        blank: A,
        query: impl Fn(ItemOf<I>, &mut [A]) -> PyResult<()> + Sync,
    ) -> PyResult<Object<'py>> {
        self.fill(Some(length), |chunk, count| {
            let mut rows = vec![blank.clone(); count * length];
            (0..count)
                .try_for_each(|at| query(chunk.get(at), &mut rows[at * length..][..length]))?;
            Ok(rows)
        })
    }

    /// Any number of answers for each item, all in one list. `query` fills an empty buffer.
    pub fn list<A: Answer>(
        self,
        query: impl Fn(ItemOf<I>, &mut Vec<A>) + Sync,
    ) -> PyResult<Object<'py>> {
        let (read, chunks) = (self.inputs.reader(&self.axes)?, Mutex::new(Vec::new()));
        self.run(&|places| {
            let (mut rows, mut found) = (Vec::new(), Vec::new());
            let chunk = read(places.clone())?;
            for (at, index) in places.clone().enumerate() {
                query(chunk.get(at), &mut found);
                rows.extend(found.drain(..).map(|answer| Listed { index, answer }));
            }
            lock(&chunks).push((places.start, rows));
            Ok(())
        })?;
        let mut chunks = lock(&chunks);
        chunks.sort_unstable_by_key(|(start, _)| *start);
        let rows: Vec<_> = chunks.drain(..).flat_map(|(_, rows)| rows).collect();
        answers::from_rows(self.py, &rows)
    }

    /// `answer` gets a chunk and how many items it has.
    fn fill<A: Answer>(
        &self,
        length: Option<usize>,
        answer: impl Fn(&I::Chunk, usize) -> PyResult<Vec<A>> + Sync,
    ) -> PyResult<Object<'py>> {
        let axes: Vec<_> = self.axes.iter().copied().chain(length).collect();
        let read = self.inputs.reader(&self.axes)?;
        Columns::fill(self.py, &axes, |columns| {
            self.run(&|places| {
                let rows = answer(&read(places.clone())?, places.len())?;
                columns.write(places.start * length.unwrap_or(1), &rows);
                Ok(())
            })
        })
    }

    fn run(&self, work: &(dyn Fn(Range<usize>) -> PyResult<()> + Sync)) -> PyResult<()> {
        let count = self.axes.iter().try_fold(1usize, |all, &length| all.checked_mul(length));
        let count = count.ok_or_else(|| value_error("the batch is too large"))?;
        schedule::run(self.py, count, &self.watch, work)?;
        self.watch.finish(self.py)
    }
}

/// Widens `axes` to hold an argument's, by NumPy's rule.
fn broadcast(axes: &mut Vec<usize>, name: &str, own: &[usize]) -> PyResult<()> {
    if axes.iter().rev().zip(own.iter().rev()).any(|(&a, &b)| a != b && a != 1 && b != 1) {
        return Err(value_error(format!(
            "the leading axes of {name} are {}, which do not broadcast with the {} before it",
            Tuple(own),
            Tuple(axes)
        )));
    }
    while axes.len() < own.len() {
        axes.insert(0, 1);
    }
    for (length, &own) in axes.iter_mut().rev().zip(own.iter().rev()) {
        *length = if own == 1 { *length } else { own };
    }
    Ok(())
}
