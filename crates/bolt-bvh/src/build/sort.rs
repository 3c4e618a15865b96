//! A radix sort of codes.

/// Three digits of this many bits cover a code, and their counts stay in the first cache.
const DIGIT_BITS: usize = 11;
const DIGITS: usize = 3;

/// Below this length, comparing is faster than clearing and summing the counts.
const MIN_RADIX_LEN: usize = 400;

/// An item's index, and its position along the curve.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub item: u32,
    pub code: u32,
}

impl Entry {
    fn digit(self, place: usize) -> usize {
        self.code as usize >> (place * DIGIT_BITS) & ((1 << DIGIT_BITS) - 1)
    }
}

pub(super) fn sort_by_code(entries: &mut [Entry], spare: &mut Vec<Entry>) {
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
    spare.clear();
    spare.extend_from_slice(entries);
    scatter(spare, entries, 0, &mut counts[0]);
    scatter(entries, spare, 1, &mut counts[1]);
    scatter(spare, entries, 2, &mut counts[2]);
}

#[inline(always)]
fn scatter(from: &[Entry], to: &mut [Entry], place: usize, counts: &mut [u32; 1 << DIGIT_BITS]) {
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
