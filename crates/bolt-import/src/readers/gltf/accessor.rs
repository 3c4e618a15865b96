//! Typed values in buffers, with every range checked before anything is allocated.

use std::borrow::Cow;

use super::buffers::Buffers;
use super::schema::{Accessor, Document, Index};
use crate::file_error::{Result, malformed};
use crate::parse::scalar::{Scalar, index_below};

pub struct Accessors<'a> {
    pub document: &'a Document,
    pub buffers: Buffers<'a>,
}

/// An accessor's elements of `N` numbers each.
pub struct Elements<'a, const N: usize> {
    pub count: usize,
    /// Without it, every element that is not among the changes is zero.
    dense: Option<Strided<'a>>,
    /// The elements that differ, in rising order, and their values.
    changes: Option<(Vec<u32>, Strided<'a>)>,
    /// The value that stands for 1, if they are normalized.
    full_scale: Option<f64>,
}

struct Strided<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
    scalar: Scalar,
}

impl Strided<'_> {
    #[inline]
    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        std::array::from_fn(|component| {
            let bytes = &self.bytes[index * self.stride + component * self.scalar.size()..];
            self.scalar.read(bytes, false).unwrap_or_default()
        })
    }
}

impl<const N: usize> Elements<'_, N> {
    /// Values that were decompressed for an accessor.
    pub fn decoded(values: &[f32], accessor: Option<&Accessor>) -> Self {
        let bytes = values.iter().flat_map(|it| it.to_le_bytes()).collect();
        let dense = Some(Strided { bytes, stride: N * size_of::<f32>(), scalar: Scalar::F32 });
        Self {
            count: values.len() / N,
            dense,
            changes: None,
            full_scale: accessor.and_then(full_scale),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> [f64; N] {
        let changed = self.changes.as_ref().and_then(|(indices, values)| {
            Some((values, indices.binary_search(&(index as u32)).ok()?))
        });
        let Some((run, index)) = changed.or(self.dense.as_ref().map(|run| (run, index))) else {
            return [0.0; N];
        };
        run.get(index).map(|value| self.full_scale.map_or(value, |one| (value / one).max(-1.0)))
    }

    pub fn has_data(&self) -> bool {
        self.dense.is_some() || self.changes.is_some()
    }
}

impl Accessors<'_> {
    pub fn count(&self, index: Index) -> Result<usize> {
        Ok(index.of(&self.document.accessors, "accessor")?.count.get())
    }

    pub fn elements<const N: usize>(&self, index: Index) -> Result<Elements<'_, N>> {
        let accessor = index.of(&self.document.accessors, "accessor")?;
        let expected = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).copied().unwrap_or("MAT4");
        if accessor.kind != expected {
            let (index, kind) = (index.0, bolt_hulls::internal::excerpt(&accessor.kind));
            return Err(malformed(format!("accessor {index} must be {expected}, but is {kind}")));
        }
        let count = accessor.count.get();
        let run = |view| self.run::<N>(view, accessor.byte_offset, accessor.component_type, count);
        Ok(Elements {
            count,
            dense: accessor.buffer_view.map(run).transpose()?,
            changes: self.changes::<N>(accessor)?,
            full_scale: full_scale(accessor),
        })
    }

    fn changes<const N: usize>(
        &self,
        accessor: &Accessor,
    ) -> Result<Option<(Vec<u32>, Strided<'_>)>> {
        let Some(sparse) = &accessor.sparse else { return Ok(None) };
        let (count, indices, values) = (sparse.count.get(), &sparse.indices, &sparse.values);
        let kind = indices.component_type.unwrap_or_default();
        let run = self.run::<1>(indices.buffer_view, indices.byte_offset, kind, count)?;
        let mut last = None;
        let rising = (0..count).map(|at| {
            let [value] = run.get(at);
            last = index_below(value, accessor.count.get()).filter(|&index| Some(index) > last);
            last.ok_or_else(|| {
                malformed(format!("the sparse index {value} is out of order or range"))
            })
        });
        let kind = accessor.component_type;
        let values = self.run::<N>(values.buffer_view, values.byte_offset, kind, count)?;
        Ok(Some((rising.collect::<Result<_>>()?, values)))
    }

    fn run<const N: usize>(
        &self,
        index: Index,
        offset: Index,
        kind: Index,
        count: usize,
    ) -> Result<Strided<'_>> {
        let view = index.of(&self.document.buffer_views, "buffer view")?;
        let (bytes, index, scalar) = (self.buffers.view(index)?, index.0, scalar(kind)?);
        let size = N * scalar.size();
        let stride = view.byte_stride.map(Index::get).filter(|&it| it > 0).unwrap_or(size);
        let length =
            count.checked_sub(1).map_or(0, |it| it.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset.get()..).and_then(|it| it.get(..length));
        let bytes = bytes.filter(|_| stride >= size).ok_or_else(|| {
            malformed(format!(
                "{count} elements of {size} bytes, {stride} apart, do not fit in buffer view {index}"
            ))
        })?;
        Ok(Strided { bytes: bytes.into(), stride, scalar })
    }
}

fn full_scale(accessor: &Accessor) -> Option<f64> {
    Some(match scalar(accessor.component_type).ok().filter(|_| accessor.normalized)? {
        Scalar::I8 => i8::MAX.into(),
        Scalar::U8 => u8::MAX.into(),
        Scalar::I16 => i16::MAX.into(),
        Scalar::U16 => u16::MAX.into(),
        _ => return None,
    })
}

fn scalar(component_type: Index) -> Result<Scalar> {
    Ok(match component_type.0 {
        5120 => Scalar::I8,
        5121 => Scalar::U8,
        5122 => Scalar::I16,
        5123 => Scalar::U16,
        5124 => Scalar::I32,
        5125 => Scalar::U32,
        5126 => Scalar::F32,
        other => return Err(malformed(format!("{other} is no glTF component type"))),
    })
}
