//! A broad seeded workload, whose answers must have the same bits on every platform.

mod character;
mod cooking;
mod shapes;
mod trees;
mod world;

use std::collections::BTreeMap;
use std::fmt::{self, Debug, Write};

use crate::gallery::Record;
use crate::random::Random;

type Section = fn(&mut Random, &mut Record);

const SECTIONS: &[(&str, Section)] = &[
    ("building", shapes::building),
    ("convex", shapes::awkward_pairs),
    ("pairs", shapes::every_pair),
    ("trees", trees::fixed),
    ("trees", trees::moving),
    ("trees", trees::temporal),
    ("world", world::queries),
    ("character", character::roaming),
    ("cooking", cooking::cooking),
    ("world", world::contacts),
    ("fields", shapes::distance_fields),
];

/// Runs the workload, and hands `visit` each answer with its section and its query.
pub fn each_answer(mut visit: impl FnMut(&'static str, &'static str, &dyn Debug)) {
    for (seed, (section, run)) in (0..).zip(SECTIONS) {
        run(&mut Random::new(seed), &mut |query, answer| visit(section, query, answer));
    }
}

/// The digest of each section's queries.
pub fn digests() -> BTreeMap<(&'static str, &'static str), Digest> {
    let mut digests = BTreeMap::<_, Digest>::new();
    each_answer(|section, query, answer| digests.entry((section, query)).or_default().add(answer));
    digests
}

/// The 64-bit FNV-1a hash of some answers as text. The standard hasher may change between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest {
    /// The hash.
    pub hash: u64,
    /// How many answers went into it.
    pub answers: u32,
}

impl Default for Digest {
    fn default() -> Self {
        Self { hash: 0xcbf2_9ce4_8422_2325, answers: 0 }
    }
}

impl Digest {
    fn add(&mut self, answer: &dyn Debug) {
        self.answers += 1;
        writeln!(self, "{answer:?}").expect("hashing cannot fail");
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
        Ok(())
    }
}
