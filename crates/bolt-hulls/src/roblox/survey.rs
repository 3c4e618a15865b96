//! The walk over a file's instances that lists its meshes and its parts.

use std::path::Path;
use std::sync::Arc;

use bolt_core::{HullData, PartGeometry, PartKind, PartPath, PartRecord, Pose, Vector};

use super::blobs::Blobs;
use super::cframe::CFrame;
use super::class::{Property, Role, part_kind};
use super::part::Part;
use super::scope::{Entry, Subtree};
use super::tree::{Instance, Tree};
use super::{folder, smooth_grid};
use crate::error::{damaged, invalid_property};
use crate::quota::Quota;
use crate::{Error, ErrorKind, Result, cost};

/// What a file holds, depth first in file order. Every error in it names the file and the part.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    pub file: Option<Arc<Path>>,
    pub parts: Vec<Part>,
    pub entries: Vec<Entry>,
    /// One for each instance that has entries.
    pub subtrees: Vec<Subtree>,
}

/// What an instance hands down to its children.
#[derive(Clone, Default)]
struct Ancestry {
    path: Option<PartPath>,
    /// What the path takes once it is spelled out.
    path_bytes: usize,
    depth: usize,
    /// See [`Entry::world_depth`].
    world_depth: usize,
}

impl Ancestry {
    /// All of a model is in the world. Of a place, only `Workspace` is.
    fn of_roots(tree: &Tree) -> Self {
        let mut roles = tree.roots.iter().map(|&root| tree.instances[root].role);
        let is_place = roles.any(|role| matches!(role, Role::Workspace | Role::Service));
        Self { world_depth: is_place.into(), ..Self::default() }
    }

    fn descend(&mut self, instance: &Instance) -> Result<PartPath> {
        let path = PartPath::new(self.path.take(), instance.name()?);
        self.path_bytes += size_of::<&str>() + path.name().len();
        self.depth += 1;
        match instance.role {
            Role::Workspace if self.depth == 1 => self.world_depth = 0,
            Role::Viewport => self.world_depth = self.depth,
            _ => {}
        }
        Ok(self.path.insert(path).clone())
    }
}

impl Survey {
    pub fn add_tree(&mut self, tree: &Tree, quota: &mut Quota) -> Result<()> {
        let top = Ancestry::of_roots(tree);
        let mut stack: Vec<_> = tree.roots.iter().rev().map(|&root| (root, top.clone())).collect();
        let mut blobs = Blobs::new(tree);
        let mut open = Vec::new();
        let mut unreached = tree.instances.len();
        // Paths repeat their ancestors' names, so that listing them can dwarf the file.
        let mut listing = quota.decompressed_bytes;
        while let Some((index, mut ancestry)) = stack.pop() {
            let instance = &tree.instances[index];
            quota.memory.check_each(text_length(tree, instance), cost::TEXT_WORK)?;
            let path = ancestry.descend(instance)?;
            quota.memory.spend(path.name().len())?;
            quota.nesting.check(ancestry.depth)?;
            self.close_subtrees(&mut open, ancestry.depth);
            let entries = self.entries.len()..self.entries.len();
            open.push(Subtree { path: path.clone(), depth: ancestry.depth, entries });
            if let Some(geometry) = self.visit(tree, instance, &path, &mut blobs, quota) {
                listing.spend(ancestry.path_bytes)?;
                let entry = self.entry(instance, path, geometry, ancestry.world_depth);
                // A mesh keeps an error each for its pose, its hulls and its being skipped.
                let errors = if instance.role == Role::Mesh { 3 } else { 1 };
                let is_skipped = entry.record.is_err() || entry.world_depth > 0;
                quota.memory.spend(cost::PART + usize::from(is_skipped) * errors * cost::ERROR)?;
                self.entries.push(entry);
            }
            let children = instance.child_indices().iter().rev();
            stack.extend(children.map(|&child| (child, ancestry.clone())));
            unreached -= 1;
        }
        self.close_subtrees(&mut open, 0);
        match unreached {
            0 => Ok(()),
            count => Err(damaged("Roblox file", format!("{count} instances descend from no root"))),
        }
    }

    pub fn add_bare_blob(&mut self, class: &str, hulls: Result<Arc<HullData>>) {
        let stem = self.file.as_deref().and_then(Path::file_stem);
        let path = PartPath::new(None, stem.map_or(class.into(), |stem| stem.to_string_lossy()));
        let size = hulls.as_ref().ok().map(|data| data.size());
        let geometry = self.add_part(&path, class.into(), Ok(Pose::identity()), size, hulls);
        let record = geometry.map(|it| PartRecord::new(path.clone(), &Pose::identity(), true, it));
        self.entries.push(Entry { path, properties: None, record, as_box: None, world_depth: 0 });
    }

    /// Ends the subtrees whose roots are at least this deep.
    fn close_subtrees(&mut self, open: &mut Vec<Subtree>, depth: usize) {
        while let Some(mut subtree) = open.pop_if(|it| it.depth >= depth) {
            subtree.entries.end = self.entries.len();
            self.subtrees.extend(Some(subtree).filter(|it| !it.entries.is_empty()));
        }
    }

    fn entry(
        &self,
        instance: &Instance,
        path: PartPath,
        geometry: Result<PartGeometry>,
        world_depth: usize,
    ) -> Entry {
        let properties = instance.part_properties();
        let record = |geometry| {
            let record = PartRecord::new(path.clone(), &pose(instance)?, true, geometry);
            Ok(record.with_properties(properties.clone()?))
        };
        let lacks_hulls =
            |error: &Error| error.kind().is_missing_data() || *error.kind() == ErrorKind::NoHulls;
        let as_box = (instance.role == Role::Mesh && geometry.as_ref().is_err_and(lacks_hulls))
            .then(|| primitive(instance, PartKind::Block).and_then(record).ok().map(Box::new));
        Entry {
            record: geometry.and_then(record).map_err(|error| self.locate(error, &path)),
            as_box: as_box.flatten(),
            properties: properties.ok().filter(|_| instance.role != Role::Folder),
            path,
            world_depth,
        }
    }

    /// Lists the instance if it is a mesh. Returns its geometry if it is anything that has some.
    fn visit<'a>(
        &mut self,
        tree: &Tree,
        instance: &'a Instance,
        path: &PartPath,
        blobs: &mut Blobs<'a>,
        quota: &mut Quota,
    ) -> Option<Result<PartGeometry>> {
        let class = instance.class.clone();
        match instance.role {
            Role::Primitive(kind) => Some(primitive(instance, kind)),
            Role::Mesh => {
                let (size, hulls) =
                    (instance.size(Property::Size), blobs.hulls_of(instance, quota));
                Some(self.add_part(path, class, pose(instance), size.ok(), hulls))
            }
            Role::Folder => {
                let hulls = folder::read(tree, instance)?.and_then(|export| export.read(quota));
                let size = hulls.as_ref().ok().map(HullData::size);
                let listed =
                    self.add_part(path, class, Ok(Pose::identity()), size, hulls.map(Arc::new));
                Some(listed.and(Err(ErrorKind::NotInWorld.into())))
            }
            Role::Terrain => terrain(instance, quota).transpose(),
            _ if instance.has(Property::CanCollide) => {
                Some(Err(ErrorKind::UnsupportedClass { class }.into()))
            }
            _ => None,
        }
    }

    fn add_part(
        &mut self,
        path: &PartPath,
        class: Arc<str>,
        pose: Result<Pose>,
        size: Option<Vector>,
        hulls: Result<Arc<HullData>>,
    ) -> Result<PartGeometry> {
        let locate = |error| self.locate(error, path);
        let (pose, hulls) = (pose.map_err(locate), hulls.map_err(locate));
        let index = self.parts.len();
        self.parts.push(Part {
            index,
            path: path.clone(),
            class,
            pose,
            size,
            hulls: hulls.clone(),
        });
        hulls.map(|data| PartGeometry::Hulls { size: size.unwrap_or(data.size()), data })
    }

    pub fn locate(&self, error: Error, path: &PartPath) -> Error {
        error.at(self.file.as_ref(), Some(path))
    }
}

/// How much text visiting an instance copies. An export's lies in its children.
fn text_length(tree: &Tree, instance: &Instance) -> usize {
    let chunks = tree.children(instance).filter(|child| child.role == Role::Chunk);
    chunks.chain([instance]).map(Instance::text_length).fold(0, usize::saturating_add)
}

/// Nearly every place has a `Terrain`, and most of those are empty.
fn terrain(instance: &Instance, quota: &mut Quota) -> Result<Option<PartGeometry>> {
    let grid = instance.bytes(Property::SmoothGrid)?.unwrap_or_default();
    if let Some(terrain) = smooth_grid::read(grid, quota)? {
        return Ok(Some(PartGeometry::Terrain(terrain.into())));
    }
    for old in [Property::ClusterGrid, Property::ClusterGridV2, Property::ClusterGridV3] {
        if instance.bytes(old)?.is_some_and(|grid| !grid.is_empty()) {
            return Err(ErrorKind::UnsupportedClass { class: instance.class.clone() }.into());
        }
    }
    Ok(None)
}

/// Tools that write Roblox files leave out a `CFrame` that has its default.
fn pose(instance: &Instance) -> Result<Pose> {
    instance.frame()?.map_or(Ok(Pose::identity()), CFrame::pose)
}

fn primitive(instance: &Instance, default: PartKind) -> Result<PartGeometry> {
    let kind = instance.shape()?.map_or(Ok(default), |shape| {
        part_kind(shape).ok_or_else(|| invalid_property("Shape", format!("is {shape}, not 0 to 4")))
    })?;
    Ok(PartGeometry::Convex(kind.shape(instance.size(Property::Size)?)?))
}
