//! What a file lists: its meshes, and the parts that it could not place in the world.

use std::sync::Arc;

use bolt_core::{HullData, PartPath, PartProperties, Pose, Vector};

use crate::{Error, Result};

/// A MeshPart, a union, an export, or the one mesh of a bare blob.
#[derive(Clone, Debug)]
pub struct Part {
    pub(super) index: usize,
    pub(super) path: PartPath,
    pub(super) class: Arc<str>,
    pub(super) pose: Result<Pose>,
    pub(super) size: Option<Vector>,
    pub(super) hulls: Result<Arc<HullData>>,
}

impl Part {
    /// Its place among the file's [parts](crate::HullFile::parts), counted from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The names from the file's root down to it. A bare blob is named after its file.
    pub fn path(&self) -> &PartPath {
        &self.path
    }

    /// Its Roblox class, which is `Folder` for an export; or `BLTH`, `CSGPHS` or `CSGK` for a
    /// bare blob.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Where it stands in the world. Exports and bare blobs stand at the origin.
    ///
    /// # Errors
    /// If its `CFrame` is unreadable, mirrored or sheared.
    pub fn pose(&self) -> Result<Pose> {
        self.pose.clone()
    }

    /// Its present size, to which its hulls must be scaled. It has one whenever it has hulls.
    pub fn size(&self) -> Option<Vector> {
        self.size
    }

    /// Its hulls, at their reference size. Parts with equal data share them.
    ///
    /// # Errors
    /// This part's own reason for having none.
    pub fn hulls(&self) -> Result<&Arc<HullData>> {
        self.hulls.as_ref().map_err(Clone::clone)
    }
}

/// Something that is not among a file's [records](crate::HullFile::records), and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skipped {
    /// The names from the file's root down to it.
    pub path: PartPath,
    /// Why it was left out.
    pub reason: Error,
    /// Its class, material and flags, unless it is an export or they are damaged.
    pub properties: Option<PartProperties>,
}
