//! Lists that a query needs only while it runs.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::thread::LocalKey;

use arrayvec::ArrayVec;

/// Where a thread keeps the heap memory of one kind of list between queries.
pub(crate) type Pool<T> = LocalKey<Cell<Vec<T>>>;

/// A list whose first `N` items are on the stack. A longer one borrows its thread's buffer, so only
/// the longest so far allocates.
pub(crate) struct Scratch<T: 'static, const N: usize> {
    inline: ArrayVec<T, N>,
    spilled: Vec<T>,
    pool: &'static Pool<T>,
}

/// An empty [`Scratch`] of a type and an inline capacity, with a pool of its own.
macro_rules! scratch {
    ($item:ty, $inline:expr) => {{
        thread_local!(static POOL: std::cell::Cell<Vec<$item>> = const { std::cell::Cell::new(Vec::new()) });
        $crate::scratch::Scratch::<$item, { $inline }>::new(&POOL)
    }};
}
pub(crate) use scratch;

impl<T, const N: usize> Scratch<T, N> {
    #[inline(always)]
    pub fn new(pool: &'static Pool<T>) -> Self {
        Self { inline: ArrayVec::new(), spilled: Vec::new(), pool }
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.spilled.is_empty() && !self.inline.is_full() {
            self.inline.push(item);
        } else {
            self.spill().push(item);
        }
    }

    #[cold]
    fn spill(&mut self) -> &mut Vec<T> {
        if self.spilled.capacity() == 0 {
            self.spilled = self.pool.try_with(Cell::take).unwrap_or_default();
        }
        if self.spilled.is_empty() {
            self.spilled.extend(self.inline.drain(..));
        }
        &mut self.spilled
    }
}

impl<T, const N: usize> Deref for Scratch<T, N> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        if self.spilled.is_empty() { &self.inline } else { &self.spilled }
    }
}

impl<T, const N: usize> DerefMut for Scratch<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        if self.spilled.is_empty() { &mut self.inline } else { &mut self.spilled }
    }
}

impl<T, const N: usize> Drop for Scratch<T, N> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.spilled.capacity() > 0 {
            self.spilled.clear();
            _ = self.pool.try_with(|pool| pool.set(std::mem::take(&mut self.spilled)));
        }
    }
}
