//! The data in a page, which `web/types.d.ts` describes to its scripts.

use std::sync::Arc;

use bolt_core::internal::scale_between;
use bolt_core::nalgebra::Quaternion;
use bolt_core::{
    HullData, PartGeometry, PartKind, PartPath, PartRecord, Point, Pose, Rotation, Support,
    Terrain, Vector,
};
use bolt_hulls::{ErrorKind, HullFile};
use bolt_import::internal::{Result, malformed, unsupported};
use bolt_import::{Inside, Model};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::fit::{Fit, fits};
use super::mesh::{Mesh, coordinates, kind_of};

/// More notes than this are counted, not listed.
const MAX_NOTES: usize = 5;

/// A triangle takes about 35 characters, and Chromium reads no text of over 512 million.
const MAX_TERRAIN_TRIANGLES: usize = 10_000_000;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Scene {
    title: String,
    pub notes: Vec<String>,
    model: Option<Triangles>,
    meshes: Vec<Mesh>,
    /// Parts share these, or a deep file's paths would take far more room than the file.
    folders: Vec<Name>,
    parts: Vec<Part>,
    /// The model as it was given, to measure the hulls against.
    #[serde(skip)]
    source: Option<Model>,
}

#[derive(Clone, Debug, Serialize)]
struct Triangles {
    vertices: Vec<f32>,
    triangles: Vec<u32>,
    volume: Option<f32>,
    terrain: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Name {
    name: String,
    folder: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
struct Part {
    #[serde(flatten)]
    name: Name,
    mesh: usize,
    position: [f32; 3],
    rotation: [f32; 4],
    size: [f32; 3],
    scale: [f32; 3],
    collides: bool,
    placed: bool,
}

impl Part {
    /// The points where the part has them, from x, y and z of each in turn.
    fn place(&self, coordinates: &[f32]) -> Vec<Point> {
        let rotation = Rotation::new_unchecked(Quaternion::from(self.rotation));
        let (scale, position) = (Vector::from(self.scale), Point::from(self.position));
        let place = |&point| position + rotation * Vector::from(point).component_mul(&scale);
        coordinates.as_chunks::<3>().0.iter().map(place).collect()
    }

    /// A part that stands nowhere.
    fn new(name: Name, mesh: usize, size: Vector, scale: Vector) -> Self {
        let (position, rotation) = ([0.0; 3], [0.0, 0.0, 0.0, 1.0]);
        let (size, scale) = (size.into(), scale.into());
        Self { name, mesh, position, rotation, size, scale, collides: true, placed: false }
    }
}

impl Scene {
    pub fn new(title: &str) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub fn set_model(&mut self, model: &Model) {
        let welded = model.welded(0.0);
        self.model = Some(Triangles {
            vertices: coordinates(welded.positions().iter().copied()),
            triangles: welded.triangles().as_flattened().into(),
            volume: model.volume(),
            terrain: false,
        });
        self.source = Some(model.clone());
    }

    /// How each hull of each part fits the model, if there is one.
    pub fn fits(&self, inside: Inside) -> Option<Vec<Fit>> {
        let model = self.source.as_ref().filter(|_| !self.parts.is_empty())?;
        // The page shows the world, or if there is none, everything.
        let has_world = self.parts.iter().any(|part| part.placed);
        let hulls = self.parts.iter().flat_map(|part| {
            let hulls = self.meshes[part.mesh].hulls.iter();
            hulls.map(move |hull| (part.placed == has_world).then(|| part.place(&hull.vertices)))
        });
        Some(fits(model, inside, hulls.collect()))
    }

    /// Terrain is drawn as the model, unless there is another.
    fn add_terrain(&mut self, path: &PartPath, terrain: &Terrain) {
        let count = terrain.triangle_count();
        if self.model.is_some() {
            self.notes.push(format!("{path:?} is left out: a page shows one model or terrain"));
        } else if count > MAX_TERRAIN_TRIANGLES {
            self.notes.push(format!(
                "{path:?} is left out: it has {count} triangles, and a page holds {MAX_TERRAIN_TRIANGLES}"
            ));
        } else if count > 0 {
            let surface = terrain.surface();
            self.model = Some(Triangles {
                vertices: coordinates(surface.vertices.into_iter()),
                triangles: surface.triangles.into_flattened(),
                volume: None,
                terrain: true,
            });
        }
    }

    pub fn add_loose(&mut self, name: &str, hulls: &HullData) {
        let (name, mesh) = (Name { name: name.into(), folder: None }, self.meshes.len());
        self.meshes.push(Mesh::of_hulls(hulls));
        self.parts.push(Part::new(name, mesh, hulls.size(), Vector::repeat(1.0)));
    }

    /// Adds the file's world, and then every mesh that the world does not show.
    pub fn add_file(&mut self, file: &HullFile) -> Result<()> {
        let mut reader =
            Reader { scene: self, meshes: FxHashMap::default(), folders: FxHashMap::default() };
        for record in file.records() {
            reader.add_record(record)?;
        }
        let in_world = reader.meshes.clone();
        for (part, data) in file.parts().iter().filter_map(|part| Some((part, part.hulls().ok()?)))
        {
            if !in_world.contains_key(&Source::Hulls(Arc::as_ptr(data))) {
                let part = reader.hulls(part.path(), data, part.size().unwrap_or(data.size()))?;
                reader.scene.parts.push(part);
            }
        }
        if self.parts.is_empty() && !self.model.as_ref().is_some_and(|model| model.terrain) {
            if let Some(note) = self.notes.pop() {
                return Err(unsupported(note));
            }
            let skipped = file.skipped().iter().map(|skipped| skipped.reason.clone());
            let mut causes =
                file.parts().iter().filter_map(|part| part.hulls().err()).chain(skipped);
            let cause = causes.find(|cause| !matches!(cause.kind(), ErrorKind::NotInWorld));
            return Err(cause.map_or_else(|| malformed("it has no part with a shape"), Into::into));
        }
        self.note_skipped(file);
        Ok(())
    }

    fn note_skipped(&mut self, file: &HullFile) {
        let reasons = file.skipped().iter().map(|skipped| (&skipped.path, skipped.reason.kind()));
        let mut faults = reasons.filter(|(_, reason)| !matches!(reason, ErrorKind::NotInWorld));
        let listed = faults.by_ref().take(MAX_NOTES);
        self.notes.extend(listed.map(|(path, reason)| format!("{path:?} is left out: {reason}")));
        let rest = faults.count();
        self.notes.extend((rest > 0).then(|| format!("other parts that are left out: {rest}")));
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Hulls(*const HullData),
    Primitive(PartKind),
}

/// Adds a file's parts to a scene. What they share is added once.
struct Reader<'a> {
    scene: &'a mut Scene,
    meshes: FxHashMap<Source, usize>,
    folders: FxHashMap<(Option<usize>, &'a str), usize>,
}

impl<'a> Reader<'a> {
    fn add_record(&mut self, record: &'a PartRecord) -> Result<()> {
        let (path, pose) = (record.path(), record.pose());
        let unknown = || unsupported(format!("part {path:?} has an unknown shape"));
        let part = match record.geometry() {
            PartGeometry::Hulls { data, size } => self.hulls(path, data, *size)?,
            PartGeometry::Convex(shape) => {
                let kind = kind_of(shape).ok_or_else(unknown)?;
                let mesh = self.mesh(Source::Primitive(kind), || Mesh::of_primitive(kind))?;
                let size = shape.bounds(&Pose::identity()).size();
                Part::new(self.name(path), mesh, size, size)
            }
            PartGeometry::Terrain(terrain) => {
                self.scene.add_terrain(path, terrain);
                return Ok(());
            }
            _ => return Err(unknown()),
        };
        self.scene.parts.push(Part {
            position: pose.translation.vector.into(),
            rotation: pose.rotation.coords.into(),
            collides: record.can_collide(),
            placed: true,
            ..part
        });
        Ok(())
    }

    fn hulls(&mut self, path: &'a PartPath, data: &Arc<HullData>, size: Vector) -> Result<Part> {
        let mesh = self.mesh(Source::Hulls(Arc::as_ptr(data)), || Ok(Mesh::of_hulls(data)))?;
        Ok(Part::new(self.name(path), mesh, size, scale_between(data.size(), size)?))
    }

    fn mesh(&mut self, source: Source, build: impl FnOnce() -> Result<Mesh>) -> Result<usize> {
        let index = *self.meshes.entry(source).or_insert(self.scene.meshes.len());
        if index == self.scene.meshes.len() {
            self.scene.meshes.push(build()?);
        }
        Ok(index)
    }

    fn name(&mut self, path: &'a PartPath) -> Name {
        let names = path.parent().map(PartPath::names).unwrap_or_default();
        let folder = names.into_iter().fold(None, |folder, name| {
            Some(*self.folders.entry((folder, name)).or_insert_with(|| {
                self.scene.folders.push(Name { name: name.into(), folder });
                self.scene.folders.len() - 1
            }))
        });
        Name { name: path.name().into(), folder }
    }
}
