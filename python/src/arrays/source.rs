//! An input as any thread can read it, repeated to fill a batch.

use std::ops::Range;

use pyo3::prelude::*;

use super::{Float, Item};
use crate::errors::value_error;

pub struct Source<'a, T> {
    pub name: &'static str,
    pub axes: &'a [usize],
    pub numbers: Borrowed<'a, T>,
    /// The batch's axes, if they are not the input's own.
    pub repeats: Option<Vec<usize>>,
}

pub enum Borrowed<'a, T> {
    One(T),
    Double(&'a [f64]),
    Single(&'a [f32]),
}

impl<T: Item> Source<'_, T> {
    /// The items at these places of the flattened batch.
    #[inline(never)]
    pub fn read(&self, places: Range<usize>) -> PyResult<Vec<T>> {
        match self.numbers {
            Borrowed::One(item) => Ok(vec![item; places.len()]),
            Borrowed::Double(numbers) => self.convert(numbers, places),
            Borrowed::Single(numbers) => self.convert(numbers, places),
        }
    }

    fn convert<F: Float>(&self, numbers: &[F], places: Range<usize>) -> PyResult<Vec<T>> {
        let width: usize = T::AXES.iter().product();
        let mut items = Vec::with_capacity(places.len());
        if self.repeats.is_none() {
            T::read_run(&numbers[places.start * width..places.end * width], &mut items);
        }
        for place in places.skip(items.len()) {
            let own = self.repeats.as_ref().map_or(place, |batch| self.own_place(batch, place));
            let numbers = &numbers[own * width..][..width];
            items.push(T::read(numbers).ok_or_else(|| self.refusal(own, T::flaw(numbers)))?);
        }
        Ok(items)
    }

    fn own_place(&self, batch: &[usize], mut place: usize) -> usize {
        let (mut own, mut stride) = (0, 1);
        for (&length, &whole) in self.axes.iter().rev().zip(batch.iter().rev()) {
            own += if length == 1 { 0 } else { place % whole * stride };
            place /= whole;
            stride *= length;
        }
        own
    }

    #[cold]
    fn refusal(&self, mut own: usize, flaw: String) -> PyErr {
        let mut index = vec![0; self.axes.len()];
        for (at, length) in index.iter_mut().zip(self.axes).rev() {
            (own, *at) = (own / length, own % length);
        }
        value_error(format!("{}{index:?} {flaw}", self.name))
    }
}
