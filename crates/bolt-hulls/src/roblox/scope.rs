//! Which of a file's parts make up the world.

use std::ops::Range;

use bolt_core::{PartPath, PartProperties, PartRecord};

use super::part::Skipped;
use crate::{Error, ErrorKind, Result};

/// A part or an export, wherever in the file it lies.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub path: PartPath,
    pub properties: Option<PartProperties>,
    /// What it would be in the world.
    pub record: Result<PartRecord>,
    /// The box of a mesh that has no hulls.
    pub as_box: Option<Box<PartRecord>>,
    /// It is in the world of a subtree whose root is at least this deep, and that of the whole file
    /// if this is 0. What lies in a `ViewportFrame`, or outside a place's `Workspace`, needs more.
    pub world_depth: usize,
}

/// An instance, and the entries that are it or lie under it.
#[derive(Clone, Debug)]
pub(super) struct Subtree {
    pub path: PartPath,
    pub depth: usize,
    pub entries: Range<usize>,
}

/// The part of a file that is taken as the world.
#[derive(Clone, Debug, Default)]
pub(super) struct Scope {
    /// The whole file, if there is none.
    pub root: Option<Subtree>,
    pub takes_boxes: bool,
}

impl Scope {
    /// The entries in scope that are in the world and have a shape, and the others.
    pub fn sort(
        &self,
        entries: &[Entry],
        locate: impl Fn(Error, &PartPath) -> Error,
    ) -> (Vec<PartRecord>, Vec<Skipped>) {
        let (range, depth) =
            self.root.as_ref().map_or((0..entries.len(), 0), |it| (it.entries.clone(), it.depth));
        let (mut records, mut skipped) = (Vec::with_capacity(range.len()), Vec::new());
        for Entry { path, properties, record, as_box, world_depth } in &entries[range] {
            let record = match as_box {
                _ if *world_depth > depth => Err(locate(ErrorKind::NotInWorld.into(), path)),
                Some(as_box) if self.takes_boxes => Ok(PartRecord::clone(as_box)),
                _ => record.clone(),
            };
            match record {
                Ok(record) => records.push(record),
                Err(reason) => {
                    skipped.push(Skipped {
                        path: path.clone(),
                        reason,
                        properties: properties.clone(),
                    });
                }
            }
        }
        (records, skipped)
    }
}
