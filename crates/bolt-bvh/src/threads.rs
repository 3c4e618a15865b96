//! Shares a build's work among rayon's threads, if the feature `parallel` is on. The result is the
//! same either way.

use bolt_core::Aabb;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// Fewer items than this take less time than handing them to another thread.
#[cfg(feature = "parallel")]
const MIN_SHARE: usize = 4096;

/// How many threads so many items are worth.
#[inline]
pub fn sharing(_count: usize) -> usize {
    #[cfg(feature = "parallel")]
    if _count >= 2 * MIN_SHARE {
        return rayon::current_num_threads().min(_count / MIN_SHARE);
    }
    1
}

/// Whether so many items are worth sharing.
#[inline]
pub fn is_shared(count: usize) -> bool {
    sharing(count) > 1
}

/// Does two pieces of work, on `count` items in all.
#[inline]
pub fn join<A: Send, B: Send>(
    _count: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    #[cfg(feature = "parallel")]
    if is_shared(_count) {
        return rayon::join(a, b);
    }
    (a(), b())
}

/// What `make` gives for each item.
#[inline]
pub fn map<T: Sync, U: Send>(items: &[T], make: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "parallel")]
    if is_shared(items.len()) {
        return items.par_iter().with_min_len(MIN_SHARE).map(make).collect();
    }
    items.iter().map(make).collect()
}

/// As [`map`], for a few items of which each is much work.
pub fn map_each<T: Send, U: Send>(items: Vec<T>, make: impl Fn(T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "parallel")]
    return items.into_par_iter().map(make).collect();
    #[cfg(not(feature = "parallel"))]
    items.into_iter().map(make).collect()
}

/// Changes each item.
#[inline]
pub fn for_each<T: Send>(items: &mut [T], change: impl Fn(&mut T) + Sync + Send) {
    #[cfg(feature = "parallel")]
    if is_shared(items.len()) {
        return items.par_iter_mut().with_min_len(MIN_SHARE).for_each(change);
    }
    items.iter_mut().for_each(change);
}

/// The bounds of what `bounds_of` gives for each item.
pub fn union<T: Sync>(items: &[T], bounds_of: &(impl Fn(&T) -> Aabb + Sync)) -> Aabb {
    if is_shared(items.len()) {
        let (first, second) = items.split_at(items.len() / 2);
        let (first, second) =
            join(items.len(), || union(first, bounds_of), || union(second, bounds_of));
        return first.union(&second);
    }
    items.iter().fold(Aabb::EMPTY, |all, item| all.union(&bounds_of(item)))
}
