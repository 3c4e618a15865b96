//! A dynamic tree's record of each proxy.

use std::collections::hash_map::Entry;
use std::ops::{Index, IndexMut};

use bolt_core::Aabb;
use rustc_hash::FxHashMap;

use crate::error::TreeError;
use crate::node::Slot;

#[derive(Clone, Debug)]
pub(super) struct Proxy {
    pub bounds: Aabb,
    pub id: u32,
    /// Whether the fat AABB has changed since the last listing of pairs.
    pub is_stale: bool,
    /// What the tree holds. It is empty once the proxy is removed.
    pub fat_aabb: Aabb,
    pub slot: Slot,
}

/// Records that keep their index for as long as their proxy lives.
#[derive(Clone, Debug, Default)]
pub(super) struct Proxies {
    records: Vec<Proxy>,
    /// Only ever looked up, so its order reaches no result.
    indices: FxHashMap<u32, u32>,
    vacant: Vec<u32>,
    /// The move buffer: the records that are stale.
    stale: Vec<u32>,
}

impl Proxies {
    #[inline]
    pub fn find(&self, id: u32) -> Option<u32> {
        self.indices.get(&id).copied()
    }

    /// The index of a proxy that is in the tree.
    #[inline]
    pub fn index_of(&self, id: u32) -> u32 {
        self.indices[&id]
    }

    pub fn add(&mut self, id: u32, bounds: &Aabb, fat_aabb: &Aabb) -> Result<(), TreeError> {
        let Entry::Vacant(entry) = self.indices.entry(id) else {
            return Err(TreeError::RepeatedId { id });
        };
        let index = *entry.insert(self.vacant.pop().unwrap_or(self.records.len() as u32));
        let proxy =
            Proxy { bounds: *bounds, id, is_stale: false, fat_aabb: *fat_aabb, slot: Slot::ROOT };
        match self.records.get_mut(index as usize) {
            Some(record) => *record = Proxy { is_stale: record.is_stale, ..proxy },
            None => self.records.push(proxy),
        }
        self.mark_stale(index);
        Ok(())
    }

    /// Returns where the proxy's leaf is.
    pub fn remove(&mut self, id: u32) -> Option<Slot> {
        let index = self.indices.remove(&id)?;
        self.vacant.push(index);
        self.mark_stale(index);
        self[index].fat_aabb = Aabb::EMPTY;
        Some(self[index].slot)
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.indices.clear();
        self.vacant.clear();
        self.stale.clear();
    }

    #[inline]
    pub fn set_slot(&mut self, id: u32, slot: Slot) {
        let index = self.index_of(id);
        self[index].slot = slot;
    }

    pub fn mark_stale(&mut self, index: u32) {
        if !std::mem::replace(&mut self[index].is_stale, true) {
            self.stale.push(index);
        }
    }

    pub fn has_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Takes the mark off one stale record, and returns its index.
    pub fn pop_stale(&mut self) -> Option<u32> {
        let index = self.stale.pop()?;
        self[index].is_stale = false;
        Some(index)
    }
}

impl Index<u32> for Proxies {
    type Output = Proxy;

    #[inline]
    fn index(&self, index: u32) -> &Proxy {
        &self.records[index as usize]
    }
}

impl IndexMut<u32> for Proxies {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Proxy {
        &mut self.records[index as usize]
    }
}
