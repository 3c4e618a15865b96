//! Shares a frame's work among threads.

/// Calls `work` for each item, on rayon's current pool if `pairs` says that there is enough to do.
#[cfg(feature = "parallel")]
pub(crate) fn for_each<T: Send>(
    items: &mut [T],
    pairs: impl Fn(&T) -> usize,
    work: impl Fn(&mut T) + Sync,
) {
    use rayon::prelude::*;

    /// Fewer pairs than this take less time than waking another thread.
    const MIN_PAIRS: usize = 64;

    if items.iter().map(pairs).sum::<usize>() > MIN_PAIRS && rayon::current_num_threads() > 1 {
        items.par_iter_mut().for_each(&work);
    } else {
        items.iter_mut().for_each(work);
    }
}

/// Calls `work` for each item.
#[cfg(not(feature = "parallel"))]
pub(crate) fn for_each<T>(items: &mut [T], _: impl Fn(&T) -> usize, work: impl Fn(&mut T)) {
    items.iter_mut().for_each(work);
}
