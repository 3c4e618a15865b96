//! Colliders as the files that engines and simulators read.

mod format;
mod glb;
mod inertial;
mod name;
mod obj;
mod robot;
mod usd;

use std::path::PathBuf;

use bolt_core::{HullData, Point};
use bolt_hulls::ModelFormat;
use bolt_import::internal::Result;
use bolt_import::{Axis, Model};
pub use format::OutputFormat;
pub(crate) use inertial::Inertial;
pub(crate) use name::{MeshFolder, Name};

/// What is to be written.
pub(crate) struct Asset<'a> {
    pub name: Name,
    pub collider: Collider<'a>,
    pub inertial: Inertial,
    pub up: Axis,
    /// Whether it is part of the scenery, and not a body that moves.
    pub is_fixed: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Collider<'a> {
    Hulls(&'a HullData),
    Triangles(&'a Model),
}

impl Collider<'_> {
    /// The vertices and triangles of each mesh.
    pub fn sizes(self) -> Vec<[usize; 2]> {
        match self {
            Self::Triangles(model) => vec![[model.positions().len(), model.triangles().len()]],
            Self::Hulls(data) => {
                data.hulls().iter().map(|it| [it.vertices().len(), it.triangles().len()]).collect()
            }
        }
    }
}

/// One hull, or all the triangles.
struct Mesh<'a> {
    /// What follows the asset's name: `hull_3` or `mesh`.
    label: String,
    positions: Vec<Point>,
    triangles: &'a [[u32; 3]],
}

/// A file's content, and the meshes that it names, by their paths from its folder.
pub(crate) struct Files {
    pub main: Vec<u8>,
    pub meshes: Vec<(PathBuf, Vec<u8>)>,
}

impl Asset<'_> {
    pub fn encode(&self, format: OutputFormat, folder: &MeshFolder) -> Result<Files> {
        let main = match (format, self.collider) {
            (OutputFormat::Obj, _) => obj::objects(self).into(),
            (OutputFormat::Glb, _) => glb::encode(self)?,
            (OutputFormat::Urdf, _) => robot::urdf(self, folder).into(),
            (OutputFormat::Sdf, _) => robot::sdf(self, folder).into(),
            (OutputFormat::Usda, _) => usd::encode(self).into(),
            (_, Collider::Triangles(_)) => return Err(format.holds_no_triangles()),
            (OutputFormat::Mjcf, _) => robot::mjcf(self).into(),
            (OutputFormat::Blth, Collider::Hulls(data)) => bolt_hulls::encode(data)?,
            (OutputFormat::Rbxm, Collider::Hulls(data)) => {
                self.roblox(data, ModelFormat::Binary)?
            }
            (OutputFormat::Rbxmx, Collider::Hulls(data)) => self.roblox(data, ModelFormat::Xml)?,
        };
        let meshes = if format.has_mesh_files() { self.meshes() } else { Vec::new() };
        let file = |mesh: &Mesh| (folder.path(&mesh.label).into(), obj::with_normals(mesh).into());
        Ok(Files { main, meshes: meshes.iter().map(file).collect() })
    }

    fn roblox(&self, data: &HullData, format: ModelFormat) -> Result<Vec<u8>> {
        Ok(bolt_hulls::encode_model([(self.name.text(), data)], format)?)
    }

    fn is_convex(&self) -> bool {
        matches!(self.collider, Collider::Hulls(_))
    }

    fn meshes(&self) -> Vec<Mesh<'_>> {
        match self.collider {
            Collider::Triangles(model) => {
                let (positions, triangles) = (model.positions().into(), model.triangles());
                vec![Mesh { label: name::MESH_LABEL.into(), positions, triangles }]
            }
            Collider::Hulls(data) => {
                Vec::from_iter(data.hulls().iter().enumerate().map(|(at, hull)| {
                    let positions = hull.placed_vertices().collect();
                    Mesh { label: name::hull_label(at), positions, triangles: hull.triangles() }
                }))
            }
        }
    }
}

/// The values with a separator between them. Floats get the fewest digits that read back equal.
fn joined<T: std::fmt::Debug>(values: impl IntoIterator<Item = T>, separator: &str) -> String {
    values.into_iter().map(|value| format!("{value:?}")).collect::<Vec<_>>().join(separator)
}

/// What `write` puts in a string, which cannot fail.
fn written(write: impl FnOnce(&mut String) -> std::fmt::Result) -> String {
    let mut text = String::new();
    _ = write(&mut text);
    text
}
