//! The walk over a file's instances that lists its meshes and its parts.

use std::path::Path;
use std::sync::Arc;

use bolt_core::{HullData, PartGeometry, PartKind, PartPath, PartRecord, Pose, Vector};

use super::blobs::Blobs;
use super::cframe::CFrame;
use super::class::{Property, Role, part_kind};
use super::folder;
use super::part::{Part, Skipped};
use super::tree::{Instance, Tree};
use crate::error::{damaged, invalid_property};
use crate::quota::Quota;
use crate::{Error, ErrorKind, Result, cost};

/// What a file holds, depth first in file order. Every error in it names the file and the part.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    pub file: Option<Arc<Path>>,
    pub parts: Vec<Part>,
    pub records: Vec<PartRecord>,
    pub skipped: Vec<Skipped>,
}

/// What an instance hands down to its children.
#[derive(Clone, Default)]
struct Ancestry {
    path: Option<PartPath>,
    /// What the path takes once it is spelled out.
    path_bytes: usize,
    depth: usize,
    is_in_world: bool,
}

impl Ancestry {
    /// All of a model is in the world. Of a place, only `Workspace` is.
    fn of_roots(tree: &Tree) -> Self {
        let mut roles = tree.roots.iter().map(|&root| tree.instances[root].role);
        let is_place = roles.any(|role| matches!(role, Role::Workspace | Role::Service));
        Self { is_in_world: !is_place, ..Self::default() }
    }

    fn descend(&mut self, instance: &Instance) -> Result<PartPath> {
        let path = PartPath::new(self.path.take(), instance.name()?);
        self.path_bytes += size_of::<&str>() + path.name().len();
        self.depth += 1;
        match instance.role {
            Role::Workspace if self.depth == 1 => self.is_in_world = true,
            Role::Viewport => self.is_in_world = false,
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
        let mut unreached = tree.instances.len();
        // Paths repeat their ancestors' names, so that listing them can dwarf the file.
        let mut listing = quota.decompressed_bytes;
        while let Some((index, mut ancestry)) = stack.pop() {
            let instance = &tree.instances[index];
            quota.memory.check_each(text_length(tree, instance), cost::TEXT_WORK)?;
            let path = ancestry.descend(instance)?;
            quota.memory.spend(path.name().len())?;
            quota.nesting.check(ancestry.depth)?;
            if let Some(geometry) = self.visit(tree, instance, &path, &mut blobs, quota) {
                listing.spend(ancestry.path_bytes)?;
                let placed =
                    if ancestry.is_in_world { geometry } else { Err(ErrorKind::NotInWorld.into()) };
                let record = placed.and_then(|it| record(instance, path.clone(), it));
                // A mesh keeps an error each for its pose, its hulls and its being skipped.
                let errors = if instance.role == Role::Mesh { 3 } else { 1 };
                quota
                    .memory
                    .spend(cost::PART + record.as_ref().map_or(errors * cost::ERROR, |_| 0))?;
                self.add_record(&path, record);
            }
            let children = instance.child_indices().iter().rev();
            stack.extend(children.map(|&child| (child, ancestry.clone())));
            unreached -= 1;
        }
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
        self.add_record(&path, record);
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
            role if role == Role::Terrain || instance.has(Property::CanCollide) => {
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

    fn add_record(&mut self, path: &PartPath, record: Result<PartRecord>) {
        match record.map_err(|error| self.locate(error, path)) {
            Ok(record) => self.records.push(record),
            Err(reason) => self.skipped.push(Skipped { path: path.clone(), reason }),
        }
    }

    fn locate(&self, error: Error, path: &PartPath) -> Error {
        error.at(self.file.as_ref(), Some(path))
    }
}

/// How much text visiting an instance copies. An export's lies in its children.
fn text_length(tree: &Tree, instance: &Instance) -> usize {
    let chunks = tree.children(instance).filter(|child| child.role == Role::Chunk);
    chunks.chain([instance]).map(Instance::text_length).fold(0, usize::saturating_add)
}

fn record(instance: &Instance, path: PartPath, geometry: PartGeometry) -> Result<PartRecord> {
    Ok(PartRecord::new(path, &pose(instance)?, instance.can_collide()?, geometry))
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
