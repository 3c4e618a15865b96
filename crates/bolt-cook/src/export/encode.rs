//! Chooses the writer for a format.

use bolt_core::HullData;
use bolt_hulls::ModelFormat;
use bolt_import::internal::Result;

use super::asset::{Asset, Collider, Mesh};
use super::folder::MeshFolder;
use super::format::OutputFormat;
use super::{glb, mjcf, obj, sdf, stl, urdf, usd};

/// A file's content, and the files that it names, by their paths from its mesh folder.
pub(crate) struct Files {
    pub main: Vec<u8>,
    pub meshes: Vec<(String, Vec<u8>)>,
}

impl Asset<'_> {
    pub fn encode(&self, format: OutputFormat, folder: &MeshFolder) -> Result<Files> {
        let main = match (format, self.collider) {
            (OutputFormat::Obj, _) => obj::objects(self).into(),
            (OutputFormat::Stl, _) => stl::encode(&self.meshes()),
            (OutputFormat::Glb, _) => glb::encode(self)?,
            (OutputFormat::Urdf, _) => urdf::encode(self, folder).into(),
            (OutputFormat::Sdf, _) => sdf::encode(self, folder).into(),
            (OutputFormat::Usda, _) => usd::encode(self, folder).into(),
            (OutputFormat::Mjcf, _) if self.is_convex() || self.field_resolution.is_some() => {
                mjcf::encode(self, folder).into()
            }
            (OutputFormat::Mjcf, _) | (_, Collider::Triangles(_)) => {
                return Err(format.holds_no_triangles());
            }
            (OutputFormat::Blth, Collider::Hulls(data)) => bolt_hulls::encode(data)?,
            (OutputFormat::Rbxm, Collider::Hulls(data)) => {
                self.roblox(data, ModelFormat::Binary)?
            }
            (OutputFormat::Rbxmx, Collider::Hulls(data)) => self.roblox(data, ModelFormat::Xml)?,
        };
        let mut meshes = Vec::new();
        if format.has_mesh_files() {
            meshes.extend(self.collider.files(folder));
            meshes.extend(self.visual.iter().flat_map(|visual| obj::visual_files(visual, folder)));
        }
        let textures = self.visual.iter().flat_map(|visual| &visual.textures);
        meshes.extend(textures.map(|it| (it.file_name(folder), it.bytes.clone())));
        Ok(Files { main, meshes })
    }

    fn roblox(&self, data: &HullData, format: ModelFormat) -> Result<Vec<u8>> {
        Ok(bolt_hulls::encode_model([(self.name.text(), data)], format)?)
    }
}

impl Collider<'_> {
    /// The name and content of a file for each of its meshes.
    pub fn files(self, folder: &MeshFolder) -> Vec<(String, Vec<u8>)> {
        let file = |mesh: &Mesh| {
            let bytes = match folder.mesh_format {
                OutputFormat::Stl => stl::encode(std::slice::from_ref(mesh)),
                _ => obj::with_normals(mesh).into(),
            };
            (folder.file_name(&mesh.label, folder.mesh_format.extension()), bytes)
        };
        self.meshes().iter().map(file).collect()
    }
}
