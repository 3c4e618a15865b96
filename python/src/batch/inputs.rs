//! The arguments of a batch: one input, a pair of such arguments, or groups of poses.
//!
//! They are read a chunk at a time. Queries borrow their items from the chunk, since to copy a pose
//! that was just written stalls the processor.

use std::ops::Range;

use bolt::Pose;
use pyo3::prelude::*;

use crate::arrays::{Input, Item};

type EachAxes<'a> = dyn FnMut(&str, &[usize]) -> PyResult<()> + 'a;

/// What a query gets of some arguments.
pub type ItemOf<'a, I> = <<I as Inputs>::Chunk as Chunk>::Item<'a>;

pub trait Inputs {
    type Chunk: Chunk;

    /// Visits the name and the leading axes of each argument.
    fn each_axes(&self, visit: &mut EachAxes) -> PyResult<()>;

    /// The chunk of the one item, if no argument has leading axes.
    fn single(&self) -> PyResult<Option<Self::Chunk>>;

    /// What lets any thread read the chunk at some places of the flattened batch.
    fn reader(
        &self,
        batch: &[usize],
    ) -> PyResult<impl Fn(Range<usize>) -> PyResult<Self::Chunk> + Sync>;
}

pub trait Chunk: Sync + 'static {
    type Item<'a>;

    fn get(&self, at: usize) -> Self::Item<'_>;
}

impl<T: Item> Inputs for Input<'_, T> {
    type Chunk = Items<T>;

    fn each_axes(&self, visit: &mut EachAxes) -> PyResult<()> {
        visit(self.name, &self.axes)
    }

    fn single(&self) -> PyResult<Option<Items<T>>> {
        Ok(Input::single(self).map(Items::Same))
    }

    fn reader(
        &self,
        batch: &[usize],
    ) -> PyResult<impl Fn(Range<usize>) -> PyResult<Items<T>> + Sync> {
        let (same, source) = (Input::single(self), self.source(batch)?);
        Ok(move |places| match same {
            Some(item) => Ok(Items::Same(item)),
            None => source.read(places).map(Items::Each),
        })
    }
}

pub enum Items<T> {
    Same(T),
    Each(Vec<T>),
}

impl<T: Item> Chunk for Items<T> {
    type Item<'a> = &'a T;

    #[inline(always)]
    fn get(&self, at: usize) -> &T {
        match self {
            Self::Same(item) => item,
            Self::Each(items) => &items[at],
        }
    }
}

impl<A: Inputs, B: Inputs> Inputs for (A, B) {
    type Chunk = (A::Chunk, B::Chunk);

    fn each_axes(&self, visit: &mut EachAxes) -> PyResult<()> {
        self.0.each_axes(visit)?;
        self.1.each_axes(visit)
    }

    fn single(&self) -> PyResult<Option<Self::Chunk>> {
        Ok(self.0.single()?.zip(self.1.single()?))
    }

    fn reader(
        &self,
        batch: &[usize],
    ) -> PyResult<impl Fn(Range<usize>) -> PyResult<Self::Chunk> + Sync> {
        let (a, b) = (self.0.reader(batch)?, self.1.reader(batch)?);
        Ok(move |places: Range<usize>| Ok((a(places.clone())?, b(places)?)))
    }
}

impl<A: Chunk, B: Chunk> Chunk for (A, B) {
    type Item<'a> = (A::Item<'a>, B::Item<'a>);

    #[inline(always)]
    fn get(&self, at: usize) -> Self::Item<'_> {
        (self.0.get(at), self.1.get(at))
    }
}

/// Poses whose last leading axes make one item, as those of a configuration do. It must be a batch's
/// only argument.
pub struct Groups<'py> {
    pub poses: Input<'py, Pose>,
    /// How many of the leading axes are the batch's.
    pub batch_axes: usize,
}

impl Inputs for Groups<'_> {
    type Chunk = GroupChunk;

    fn each_axes(&self, visit: &mut EachAxes) -> PyResult<()> {
        visit(self.poses.name, &self.poses.axes[..self.batch_axes])
    }

    fn single(&self) -> PyResult<Option<GroupChunk>> {
        (self.batch_axes == 0).then(|| self.reader(&[])?(0..1)).transpose()
    }

    fn reader(
        &self,
        _: &[usize],
    ) -> PyResult<impl Fn(Range<usize>) -> PyResult<GroupChunk> + Sync> {
        let size = self.poses.axes[self.batch_axes..].iter().product();
        let source = self.poses.source(&self.poses.axes)?;
        Ok(move |places: Range<usize>| {
            Ok(GroupChunk { poses: source.read(places.start * size..places.end * size)?, size })
        })
    }
}

pub struct GroupChunk {
    poses: Vec<Pose>,
    size: usize,
}

impl Chunk for GroupChunk {
    type Item<'a> = &'a [Pose];

    fn get(&self, at: usize) -> &[Pose] {
        &self.poses[at * self.size..][..self.size]
    }
}
