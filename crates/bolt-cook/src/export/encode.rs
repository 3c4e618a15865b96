//! Chooses the writer for a format.

use std::path::PathBuf;

use bolt_core::HullData;
use bolt_hulls::ModelFormat;
use bolt_import::internal::Result;

use super::asset::{Asset, Collider, Mesh};
use super::format::OutputFormat;
use super::name::MeshFolder;
use super::{glb, obj, robot, usd};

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
}
