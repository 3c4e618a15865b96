//! The answers of a batch, as an array for each field.

use std::marker::PhantomData;
use std::sync::Mutex;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDescr, PyUntypedArray};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::field::{Cell, Field};
use super::{Answer, Visitor};
use crate::Object;
use crate::threads::lock;

pub fn from_rows<'py, A: Answer>(py: Python<'py>, rows: &[A]) -> PyResult<Object<'py>> {
    Columns::fill(py, &[rows.len()], |columns| {
        columns.write(0, rows);
        Ok(())
    })
}

/// The bytes of each field's array, which any thread may write to.
pub struct Columns<'a, A> {
    bytes: Vec<Mutex<&'a mut [u8]>>,
    answer: PhantomData<fn(A)>,
}

impl<A: Answer> Columns<'_, A> {
    /// Answers along these axes, every one of which `fill` must write.
    pub fn fill<'py>(
        py: Python<'py>,
        axes: &[usize],
        fill: impl FnOnce(&Columns<A>) -> PyResult<()>,
    ) -> PyResult<Object<'py>> {
        let mut layout = Layout { py, fields: Vec::new() };
        A::fields(&mut layout);
        let (mut arrays, mut borrows) = (Vec::new(), Vec::new());
        for (name, dtype, width) in layout.fields {
            let (array, bytes) = allocate(dtype, axes, width)?;
            arrays.push((name, array));
            borrows.push(bytes.try_into_readwrite()?);
        }
        let bytes = borrows.iter_mut().map(|array| Ok(Mutex::new(array.as_slice_mut()?)));
        fill(&Columns { bytes: bytes.collect::<PyResult<_>>()?, answer: PhantomData })?;

        let Some(class) = A::class(py)? else { return Ok(arrays.remove(0).1) };
        let object = class.call0()?;
        arrays.into_iter().try_for_each(|(name, array)| object.setattr(name, array))?;
        Ok(object)
    }

    pub fn write(&self, start: usize, rows: &[A]) {
        // Whole answers go first and partial ones last, or each column would mispredict which is which.
        let (mut order, mut whole) = (vec![0; rows.len()], 0);
        for (at, row) in rows.iter().enumerate() {
            order[at] = order[whole];
            order[whole] = at;
            whole += usize::from(!row.is_partial());
        }
        A::fields(&mut Writer { columns: &self.bytes, start, rows, order: &order });
    }
}

/// The name, the type and the width of each field.
struct Layout<'py> {
    py: Python<'py>,
    fields: Vec<(&'static str, Bound<'py, PyArrayDescr>, usize)>,
}

impl<A> Visitor<A> for Layout<'_> {
    fn field<F: Field>(&mut self, name: &'static str, _: impl Fn(&A) -> F) {
        self.fields.push((name, F::Cell::get_dtype(self.py), F::WIDTH));
    }
}

/// An array and its bytes. NumPy allocates, since it raises `MemoryError` where Rust would abort.
fn allocate<'py>(
    dtype: Bound<'py, PyArrayDescr>,
    axes: &[usize],
    width: usize,
) -> PyResult<(Object<'py>, Bound<'py, PyArray1<u8>>)> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = dtype.py();
    let size = axes.iter().try_fold(width * dtype.itemsize(), |all, &it| all.checked_mul(it));
    let size = size.ok_or_else(|| PyMemoryError::new_err("the batch is too large"))?;
    let bytes = EMPTY.import(py, "numpy", "empty")?.call1((size, u8::get_dtype(py)))?;
    let shape: Vec<_> = axes.iter().copied().chain((width > 1).then_some(width)).collect();
    let array = py.get_type::<PyUntypedArray>().call1((shape, dtype, &bytes))?;
    Ok((array, bytes.cast_into()?))
}

struct Writer<'a, 'c, A> {
    /// Those that are still to be written.
    columns: &'a [Mutex<&'c mut [u8]>],
    start: usize,
    rows: &'a [A],
    order: &'a [usize],
}

impl<A> Visitor<A> for Writer<'_, '_, A> {
    fn field<F: Field>(&mut self, _: &'static str, get: impl Fn(&A) -> F) {
        let (cell_size, mut column) = (size_of::<F::Cell>(), lock(&self.columns[0]));
        self.columns = &self.columns[1..];
        let size = F::WIDTH * cell_size;
        let column = &mut column[self.start * size..];
        for &row in self.order {
            let (field, bytes) = (get(&self.rows[row]), &mut column[row * size..][..size]);
            for (at, bytes) in bytes.chunks_exact_mut(cell_size).enumerate() {
                field.cell(at).write(bytes);
            }
        }
    }
}
