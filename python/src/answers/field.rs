//! The values that fields have, and what stands for one that is missing.

use bolt::{ChildId, Point, Vector};
use numpy::Element;

/// A field of a single answer.
#[derive(Clone, Copy)]
pub enum Value {
    Flag(bool),
    Float(f32),
    Index(i64),
    Vector([f32; 3]),
}

/// An element of an array.
pub trait Cell: Element + Copy {
    fn value<F: Field<Cell = Self>>(field: &F) -> Value;

    fn write(self, bytes: &mut [u8]);
}

impl Cell for f32 {
    fn value<F: Field<Cell = Self>>(field: &F) -> Value {
        match F::WIDTH {
            1 => Value::Float(field.cell(0)),
            _ => Value::Vector([field.cell(0), field.cell(1), field.cell(2)]),
        }
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.to_ne_bytes());
    }
}

impl Cell for i64 {
    fn value<F: Field<Cell = Self>>(field: &F) -> Value {
        Value::Index(field.cell(0))
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.to_ne_bytes());
    }
}

impl Cell for bool {
    fn value<F: Field<Cell = Self>>(field: &F) -> Value {
        Value::Flag(field.cell(0))
    }

    #[inline(always)]
    fn write(self, bytes: &mut [u8]) {
        bytes[0] = self.into();
    }
}

/// A scalar, or three cells.
pub trait Field {
    type Cell: Cell;
    const WIDTH: usize;
    const MISSING: Self::Cell;

    fn cell(&self, at: usize) -> Self::Cell;
}

/// How far something is. What is missing is infinitely far, so that a minimum needs no mask.
pub struct Length(pub f32);

macro_rules! fields {
    ($($type:ty: [$cell:ty; $width:literal] or $missing:expr, |$it:ident, $at:pat_param| $value:expr;)*) => {$(
        impl Field for $type {
            type Cell = $cell;
            const WIDTH: usize = $width;
            const MISSING: $cell = $missing;

            #[inline(always)]
            fn cell(&self, $at: usize) -> $cell {
                let $it = self;
                $value
            }
        }
    )*};
}

fields! {
    bool: [bool; 1] or false, |it, _| *it;
    f32: [f32; 1] or f32::NAN, |it, _| *it;
    Length: [f32; 1] or f32::INFINITY, |it, _| it.0;
    i64: [i64; 1] or -1, |it, _| *it;
    usize: [i64; 1] or -1, |it, _| *it as i64;
    ChildId: [i64; 1] or -1, |it, _| it.index() as i64;
    Point: [f32; 3] or f32::NAN, |it, at| it[at];
    Vector: [f32; 3] or f32::NAN, |it, at| it[at];
}

impl<F: Field> Field for Option<F> {
    type Cell = F::Cell;
    const WIDTH: usize = F::WIDTH;
    const MISSING: F::Cell = F::MISSING;

    #[inline(always)]
    fn cell(&self, at: usize) -> F::Cell {
        self.as_ref().map_or(F::MISSING, |field| field.cell(at))
    }
}
