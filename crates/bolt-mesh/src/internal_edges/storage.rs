//! Room for a query's candidates, on the stack.

use std::ops::{Deref, DerefMut};

use arrayvec::ArrayVec;

use super::candidate::Candidate;
use crate::scratch::{Scratch, scratch};

/// Four times the dozen triangles that a shape on a floor is usually near.
const FEW_PAIRS: usize = 48;

/// More pairs than this go to the heap. Room for them takes 170 kB of the stack.
pub(super) const MANY_PAIRS: usize = 512;

/// A function touches every page of its frame on entry, so most queries must not have a large one.
pub(super) enum Candidates<'c> {
    Few(&'c mut ArrayVec<Candidate, FEW_PAIRS>),
    Many(&'c mut Scratch<Candidate, MANY_PAIRS>),
}

/// Offers an empty list with room for `count` candidates.
#[inline(always)]
pub(super) fn with_candidates<T>(count: usize, visit: &mut dyn FnMut(&mut Candidates) -> T) -> T {
    #[inline(never)]
    fn with_many<T>(visit: &mut dyn FnMut(&mut Candidates) -> T) -> T {
        visit(&mut Candidates::Many(&mut scratch!(Candidate, MANY_PAIRS)))
    }
    if count <= FEW_PAIRS {
        visit(&mut Candidates::Few(&mut ArrayVec::new()))
    } else {
        with_many(visit)
    }
}

impl Candidates<'_> {
    #[inline(always)]
    pub fn push(&mut self, candidate: Candidate) {
        match self {
            Self::Few(list) => list.push(candidate),
            Self::Many(list) => list.push(candidate),
        }
    }
}

impl Deref for Candidates<'_> {
    type Target = [Candidate];

    #[inline(always)]
    fn deref(&self) -> &[Candidate] {
        match self {
            Self::Few(list) => list,
            Self::Many(list) => list,
        }
    }
}

impl DerefMut for Candidates<'_> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Candidate] {
        match self {
            Self::Few(list) => list,
            Self::Many(list) => list,
        }
    }
}
