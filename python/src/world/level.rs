//! A world whose colliders have small numbers, which can index an array where a handle cannot.
//!
//! A collider's number is its user data.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::Arc;

use bolt::world::{Collider, Filter, Handle, Hit, World};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::answers::Found;
use crate::arrays::indices;
use crate::errors::value_error;
use crate::keywords::Keywords;

#[derive(Clone)]
pub struct Level {
    pub world: World,
    handles: BTreeMap<usize, Handle>,
    /// The number of the next collider.
    pub next: usize,
}

impl Level {
    pub fn new(world: World, next: usize) -> Self {
        let handles = world.iter().map(|(handle, it)| (it.user_data() as usize, handle)).collect();
        Self { world, handles, next }
    }

    pub fn insert(&mut self, collider: Collider) -> PyResult<usize> {
        let number = self.next;
        let handle =
            self.world.insert(collider.with_user_data(number as u64)).map_err(value_error)?;
        self.handles.insert(number, handle);
        self.next += 1;
        Ok(number)
    }

    pub fn insert_all(&mut self, colliders: Vec<Collider>) -> PyResult<Range<usize>> {
        let numbers = self.next..self.next + colliders.len();
        let numbered = numbers.clone().zip(colliders).map(|(at, it)| it.with_user_data(at as u64));
        let handles = self.world.insert_all(numbered).map_err(value_error)?;
        self.handles.extend(numbers.clone().zip(handles));
        self.next = numbers.end;
        Ok(numbers)
    }

    pub fn remove(&mut self, number: i64) -> PyResult<()> {
        self.world.remove(self.handle(number)?);
        self.handles.remove(&(number as usize));
        Ok(())
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> {
        self.handles.keys().copied()
    }

    pub fn handle(&self, number: i64) -> PyResult<Handle> {
        let handle = usize::try_from(number).ok().and_then(|number| self.handles.get(&number));
        handle.copied().ok_or_else(|| missing(number))
    }

    pub fn get(&self, number: i64) -> PyResult<&Collider> {
        self.world.get(self.handle(number)?).ok_or_else(|| missing(number))
    }

    pub fn number(&self, handle: Handle) -> usize {
        self.world.get(handle).map_or(usize::MAX, |collider| collider.user_data() as usize)
    }

    pub fn pairs(&mut self) -> Vec<[usize; 2]> {
        let pairs = self.world.update_pairs().current().to_vec();
        let mut pairs: Vec<_> = pairs.iter().map(|pair| pair.map(|it| self.number(it))).collect();
        pairs.iter_mut().for_each(|pair| pair.sort_unstable());
        pairs.sort_unstable();
        pairs
    }

    pub fn view(self: Arc<Self>, filter: Option<&Bound<PyDict>>) -> PyResult<View> {
        Keywords::read(filter, |keywords| {
            let mask = keywords.get("mask")?.unwrap_or(ALL_LAYERS);
            let filter = Filter::new().with_mask(layer_bits("mask", mask)?);
            let filter = keywords.apply("sensors", filter, Filter::with_sensors)?;
            let numbers = keywords.object("exclude")?.map(|it| indices::<1>("exclude", &it));
            let numbers = numbers.transpose()?.unwrap_or_default();
            let excluded =
                numbers.iter().map(|&[it]| self.handle(it.into())).collect::<PyResult<_>>()?;
            Ok(View { level: self, filter, excluded })
        })
    }
}

const ALL_LAYERS: i64 = -1;

/// Python's integers have no width, so `~bits` is negative.
pub fn layer_bits(name: &str, bits: i64) -> PyResult<u32> {
    u32::try_from(if bits < 0 { !bits } else { bits })
        .map(|_| bits as u32)
        .map_err(|_| value_error(format!("{name} is {bits:#x}, but there are only 32 layers")))
}

fn missing(number: i64) -> PyErr {
    PyKeyError::new_err(format!("collider {number} is not in the world"))
}

/// A level, as a query's filter sees it.
pub struct View {
    level: Arc<Level>,
    filter: Filter<'static>,
    excluded: Vec<Handle>,
}

impl View {
    pub fn filter(&self) -> Filter<'_> {
        self.filter.excluding_all(&self.excluded)
    }

    pub fn about<A>(&self, handle: Handle, answer: A) -> Found<A> {
        Found { collider: self.number(handle), answer }
    }

    pub fn found<A: Copy>(&self, hit: Hit<A>) -> Found<A> {
        self.about(hit.collider, *hit)
    }
}

impl Deref for View {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.level
    }
}
