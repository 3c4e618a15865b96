//! Sorts Morton codes: a least-significant-digit radix sort, merged across threads.

use crate::threads;

/// Three digits of this many bits cover a code, and their counts stay in the first cache.
const DIGIT_BITS: usize = 11;
const DIGITS: usize = 3;

/// Below this length, comparing is faster than clearing and summing the counts.
const MIN_RADIX_LEN: usize = 400;

/// An item's index, and its Morton code.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub item: u32,
    pub code: u32,
}

impl Entry {
    fn digit(self, place: usize) -> usize {
        self.code as usize >> (place * DIGIT_BITS) & ((1 << DIGIT_BITS) - 1)
    }
}

/// `spare` is as long as `entries`. Equal codes end in the order of their items, if they began so.
pub(super) fn sort_by_code(entries: &mut [Entry], spare: &mut [Entry]) {
    debug_assert_eq!(entries.len(), spare.len());
    sort_on(threads::sharing(entries.len()), entries, spare);
    debug_assert!(entries.is_sorted_by_key(|entry| entry.code));
}

/// Each halving costs a merge, so there are no more pieces than threads.
fn sort_on(threads: usize, entries: &mut [Entry], spare: &mut [Entry]) {
    if threads > 1 {
        sort_halves(threads, entries, spare);
    } else {
        sort_digits(entries, spare);
    }
}

/// Sorts each half on a thread, and then merges the lower and the higher codes on one each.
fn sort_halves(threads: usize, entries: &mut [Entry], spare: &mut [Entry]) {
    let (count, middle) = (entries.len(), entries.len() / 2);
    let ((low, high), (first, second)) = (entries.split_at_mut(middle), spare.split_at_mut(middle));
    let sort = |from: &mut [Entry], into: &mut [Entry]| {
        into.copy_from_slice(from);
        sort_on(threads / 2, into, from);
    };
    threads::join(count, || sort(low, first), || sort(high, second));
    let pivot = first[middle / 2].code.midpoint(second[middle / 2].code);
    let [first, second] =
        [first, second].map(|half| half.split_at(half.partition_point(|entry| entry.code < pivot)));
    let (low, high) = entries.split_at_mut(first.0.len() + second.0.len());
    threads::join(count, || merge(first.0, second.0, low), || merge(first.1, second.1, high));
}

fn merge(first: &[Entry], second: &[Entry], into: &mut [Entry]) {
    let (mut a, mut b) = (0, 0);
    while let (Some(&one), Some(&other)) = (first.get(a), second.get(b)) {
        let is_first = one.code <= other.code;
        into[a + b] = std::hint::select_unpredictable(is_first, one, other);
        (a, b) = (a + usize::from(is_first), b + usize::from(!is_first));
    }
    into[a + b..].copy_from_slice(if a < first.len() { &first[a..] } else { &second[b..] });
}

fn sort_digits(entries: &mut [Entry], spare: &mut [Entry]) {
    if entries.len() < MIN_RADIX_LEN {
        entries.sort_unstable_by_key(|entry| u64::from(entry.code) << 32 | u64::from(entry.item));
        return;
    }
    let mut counts = [[0; 1 << DIGIT_BITS]; DIGITS];
    for entry in entries.iter() {
        for (place, counts) in counts.iter_mut().enumerate() {
            counts[entry.digit(place)] += 1;
        }
    }
    spare.copy_from_slice(entries);
    scatter(spare, entries, 0, &mut counts[0]);
    scatter(entries, spare, 1, &mut counts[1]);
    scatter(spare, entries, 2, &mut counts[2]);
}

#[inline(always)]
fn scatter(from: &[Entry], to: &mut [Entry], place: usize, counts: &mut [u32; 1 << DIGIT_BITS]) {
    // A prefix sum turns each digit's count into its first place.
    let mut total = 0;
    for count in counts.iter_mut() {
        total += std::mem::replace(count, total);
    }
    for entry in from {
        let next = &mut counts[entry.digit(place)];
        to[*next as usize] = *entry;
        *next += 1;
    }
}
