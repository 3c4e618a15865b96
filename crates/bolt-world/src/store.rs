//! Colliders in slots that are reused, behind handles that are not.

use std::fmt;
use std::num::NonZeroU64;
use std::ops::Index;

use crate::{Collider, WorldError};

/// Names a collider in the world that gave it out, and nothing once that collider is removed.
///
/// Handles order as their colliders were inserted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    /// Counts the world's insertions, so it never repeats.
    generation: NonZeroU64,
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

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub handle: Handle,
    pub collider: Collider,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    slots: Vec<Option<Entry>>,
    vacant: Vec<u32>,
    insertions: u64,
}

impl Store {
    pub fn len(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub fn insert(&mut self, collider: Collider) -> Handle {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let handle = Handle { generation: NonZeroU64::MIN.saturating_add(self.insertions), slot };
        self.insertions += 1;
        self.slots[slot as usize] = Some(Entry { handle, collider });
        handle
    }

    pub fn remove(&mut self, handle: Handle) -> Option<Collider> {
        let slot = self.slots.get_mut(handle.slot as usize)?;
        let entry = slot.take_if(|entry| entry.handle == handle)?;
        self.vacant.push(handle.slot);
        Some(entry.collider)
    }

    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&Entry> {
        self.slots.get(handle.slot as usize)?.as_ref().filter(|entry| entry.handle == handle)
    }

    /// Whichever collider has the slot now.
    #[inline]
    pub fn in_slot(&self, slot: u32) -> Option<&Entry> {
        self.slots[slot as usize].as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Result<&mut Entry, WorldError> {
        let entry = self.slots.get_mut(handle.slot as usize).and_then(Option::as_mut);
        entry.filter(|entry| entry.handle == handle).ok_or(WorldError::StaleHandle { handle })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }
}

impl Index<u32> for Store {
    type Output = Entry;

    #[inline]
    fn index(&self, slot: u32) -> &Entry {
        self.slots[slot as usize].as_ref().expect("the broad phase lists only slots in use")
    }
}
