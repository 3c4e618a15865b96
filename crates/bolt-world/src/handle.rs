//! The name of a collider.

use std::fmt;
use std::num::NonZeroU64;

/// Names a collider in the world that gave it out, and nothing once that collider is removed.
///
/// Handles order as their colliders were inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    /// Counts the world's insertions, so it never repeats.
    pub(crate) generation: NonZeroU64,
    pub(crate) slot: u32,
}

impl Handle {
    /// The handle as a number, to store or to send. Numbers order as their handles do.
    #[inline]
    pub const fn to_bits(self) -> u128 {
        (self.generation.get() as u128) << 32 | self.slot as u128
    }

    /// The handle that [`Handle::to_bits`] gave this number for, unless no handle has it.
    #[inline]
    pub fn from_bits(bits: u128) -> Option<Self> {
        let generation = NonZeroU64::new(u64::try_from(bits >> 32).ok()?)?;
        Some(Self { generation, slot: bits as u32 })
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.generation)
    }
}
