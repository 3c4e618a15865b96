//! Colliders in slots that are reused, behind handles that are not.

use std::num::NonZeroU64;
use std::ops::Index;

use crate::{Collider, Handle, WorldError};

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub handle: Handle,
    pub collider: Collider,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Store {
    pub slots: Vec<Option<Entry>>,
    pub vacant: Vec<u32>,
    pub insertions: u64,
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
