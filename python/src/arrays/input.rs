//! An argument that holds poses, points or vectors, along any number of leading axes.

use numpy::PyReadonlyArrayDyn;
use numpy::prelude::*;
use pyo3::prelude::*;

use super::source::{Borrowed, Source};
use super::{Float, Item, Numbers, Tuple};
use crate::Object;
use crate::errors::value_error;

const ANY_AXES: &[&str] = &["..."];

pub struct Input<'py, T> {
    pub name: &'static str,
    /// The leading axes.
    pub axes: Vec<usize>,
    held: Held<'py, T>,
}

enum Held<'py, T> {
    One(T),
    Double(PyReadonlyArrayDyn<'py, f64>),
    Single(PyReadonlyArrayDyn<'py, f32>),
}

impl<'py, T: Item> Input<'py, T> {
    pub fn new(name: &'static str, object: &Object<'py>) -> PyResult<Self> {
        Self::with_axes(name, object, ANY_AXES)
    }

    /// Refuses any other number of leading axes than `pattern` names.
    pub fn with_axes(name: &'static str, object: &Object<'py>, pattern: &[&str]) -> PyResult<Self> {
        let numbers = Numbers::new(name, object)?;
        let fits = |axes: &&[usize]| pattern == ANY_AXES || axes.len() == pattern.len();
        let Some(axes) = numbers.shape().strip_suffix(T::AXES).filter(fits).map(Vec::from) else {
            return Err(wrong_shape::<T>(name, numbers.shape(), pattern));
        };
        // To copy one item costs less than to register a borrow of it.
        let held = match numbers {
            Numbers::Double(array) if axes.is_empty() => {
                Held::One(read_one(name, &array.to_vec()?)?)
            }
            Numbers::Single(array) if axes.is_empty() => {
                Held::One(read_one(name, &array.to_vec()?)?)
            }
            Numbers::Double(array) => Held::Double(array.try_into_readonly()?),
            Numbers::Single(array) => Held::Single(array.try_into_readonly()?),
        };
        Ok(Self { name, axes, held })
    }

    /// The item, if there are no leading axes.
    pub fn single(&self) -> Option<T> {
        if let Held::One(item) = self.held { Some(item) } else { None }
    }

    /// The items as they are repeated to fill `batch`, to which the leading axes must broadcast.
    pub fn source(&self, batch: &[usize]) -> PyResult<Source<'_, T>> {
        let numbers = match &self.held {
            Held::One(item) => Borrowed::One(*item),
            Held::Double(array) => Borrowed::Double(array.as_slice()?),
            Held::Single(array) => Borrowed::Single(array.as_slice()?),
        };
        let repeats = (self.axes != batch).then(|| batch.into());
        Ok(Source { name: self.name, axes: &self.axes, numbers, repeats })
    }

    pub fn to_vec(&self) -> PyResult<Vec<T>> {
        self.source(&self.axes)?.read(0..self.axes.iter().product())
    }
}

/// An argument that must be one item.
pub fn one<T: Item>(name: &'static str, object: &Object) -> PyResult<T> {
    Ok(Input::with_axes(name, object, &[])?.to_vec()?[0])
}

/// An argument that must be a list of items.
pub fn list<T: Item>(name: &'static str, object: &Object) -> PyResult<Vec<T>> {
    if object.len().is_ok_and(|length| length == 0) {
        return Ok(Vec::new());
    }
    Input::with_axes(name, object, &["N"])?.to_vec()
}

fn read_one<T: Item, F: Float>(name: &str, numbers: &[F]) -> PyResult<T> {
    T::read(numbers).ok_or_else(|| value_error(format!("{name} {}", T::flaw(numbers))))
}

fn wrong_shape<T: Item>(name: &str, shape: &[usize], leading: &[&str]) -> PyErr {
    let last = T::AXES.iter().map(usize::to_string);
    let expected =
        Tuple(&leading.iter().map(ToString::to_string).chain(last).collect::<Vec<_>>()).to_string();
    value_error(format!("{name} has shape {}, but must be {expected}", Tuple(shape)))
}
