//! Bolt's results as Python objects with an array for each field.
//!
//! A result lists its fields once, to a visitor. The visitors make scalars, allocate columns and fill them.

mod columns;
mod field;
mod kinds;
mod single;

use std::marker::PhantomData;

pub use columns::{Columns, from_rows};
use field::Field;
pub use field::Length;
pub use kinds::{Bare, ContactPoint, Overlap};
use pyo3::prelude::*;
use pyo3::types::PyType;
pub use single::{Getter, Values, single};

pub trait Answer: Sized + Send {
    /// The class that holds the fields. Without one, the only field is the whole answer.
    fn class(py: Python<'_>) -> PyResult<Option<&Bound<'_, PyType>>>;

    fn fields(visitor: &mut impl Visitor<Self>);

    /// Whether it lacks the fields that others have. It only bears on speed.
    fn is_partial(&self) -> bool {
        false
    }
}

pub trait Visitor<A> {
    fn field<F: Field>(&mut self, name: &'static str, get: impl Fn(&A) -> F);
}

/// An answer about one of a world's colliders.
pub struct Found<A> {
    pub collider: usize,
    pub answer: A,
}

/// One of the answers of a query that has any number of them.
pub struct Listed<A> {
    /// The query's place in the flattened batch.
    pub index: usize,
    pub answer: A,
}

/// Implements [`Answer`] for a type that adds one field to another answer, which may be missing.
macro_rules! extension {
    ($outer:ty, |$it:ident| $name:ident: $value:expr, $inner:expr) => {
        impl<A: Answer> Answer for $outer {
            fn class(py: Python<'_>) -> PyResult<Option<&Bound<'_, PyType>>> {
                A::class(py)
            }

            #[inline(always)]
            fn fields(visitor: &mut impl Visitor<Self>) {
                visitor.field(stringify!($name), |$it| $value);
                A::fields(&mut Inner::new(visitor, |$it: &Self| $inner));
            }

            fn is_partial(&self) -> bool {
                let $it = self;
                $inner.is_none_or(A::is_partial)
            }
        }
    };
}

extension!(Option<A>, |it| hit: it.is_some(), it.as_ref());
extension!(Found<A>, |it| collider: it.collider, Some(&it.answer));
extension!(Listed<A>, |it| index: it.index, Some(&it.answer));

/// Shows the fields of an inner answer to the visitor of an outer one.
struct Inner<'v, V, Outer, P> {
    visitor: &'v mut V,
    project: P,
    outer: PhantomData<Outer>,
}

impl<'v, V, Outer, P> Inner<'v, V, Outer, P> {
    fn new<A>(visitor: &'v mut V, project: P) -> Self
    where
        P: Fn(&Outer) -> Option<&A>,
    {
        Self { visitor, project, outer: PhantomData }
    }
}

impl<A, V: Visitor<Outer>, Outer, P: Fn(&Outer) -> Option<&A>> Visitor<A>
    for Inner<'_, V, Outer, P>
{
    #[inline(always)]
    fn field<F: Field>(&mut self, name: &'static str, get: impl Fn(&A) -> F) {
        self.visitor.field(name, |outer| (self.project)(outer).map(&get));
    }
}
