//! From a collider to its files: the visual mesh, the names, and the folder of meshes.

use std::path::{Path, PathBuf};

use bolt_import::internal::{Result, appearance_of, invalid_request, with_appearance};
use bolt_import::{ImportOptions, Imported};

use super::job::Job;
use super::options::{CookOptions, Mode};
use crate::export::{Asset, Collider, Files, Inertial, MeshFolder, Name, OutputFormat, Visual};
use crate::write::{self, ProtectedFiles};

/// Refuses options about mesh files that do not suit the format.
pub(super) fn check(options: &CookOptions, format: OutputFormat) -> Result<()> {
    let (meshes, extension) = (options.mesh_format(), format.extension());
    let reason = match options.base_uri() {
        _ if !matches!(meshes, OutputFormat::Obj | OutputFormat::Stl) => {
            format!("the mesh format is {}, but must be obj or stl", meshes.extension())
        }
        uri if !format.has_mesh_files() && (uri.is_some() || meshes != OutputFormat::Obj) => {
            format!(
                "a mesh format and a base URI are for .urdf and .sdf; a .{extension} file holds its meshes"
            )
        }
        Some(uri) if uri.is_empty() || uri.contains(char::is_control) => {
            format!(
                "the base URI is {uri:?}, but must be one line of text, such as package://kitchen"
            )
        }
        _ => return Ok(()),
    };
    Err(invalid_request(reason))
}

impl Job<'_> {
    fn has_visual(&self) -> bool {
        self.options.has_visual() && self.format.is_for_simulators()
    }

    /// What the user asked for, and what the mode and the format need of the input.
    pub(super) fn import_options(&self) -> ImportOptions {
        let mut options = self.options.import().clone();
        if self.options.mode() == Mode::Hull {
            options = options.with_point_clouds(true);
        }
        if self.format.is_for_simulators() && options.upright().is_none() {
            options = options.with_upright(self.format.up());
        }
        if self.has_visual() { with_appearance(options) } else { options }
    }

    pub(super) fn mesh_folder(&self) -> MeshFolder {
        let options = self.options;
        let folder =
            MeshFolder::of(self.output, self.format, options.base_uri(), options.mesh_format());
        options.name().map_or(folder.clone(), |name| folder.named(Name::new(name).text()))
    }

    /// Returns the paths that were written, and what the user should know of them.
    pub(super) fn deliver(
        &self,
        imported: &Imported,
        collider: Collider,
        inertial: Inertial,
        inputs: &ProtectedFiles,
    ) -> Result<(Vec<PathBuf>, Vec<String>)> {
        if self.format.is_for_simulators() && !inertial.is_usable() {
            let Inertial { mass, moments, .. } = inertial;
            return Err(invalid_request(format!(
                "no simulator takes a mass of {mass:?} with moments of {moments:?}; check the \
                 scale, or use the inertia `shell` for a flat model"
            )));
        }
        let (options, import, mut notes) = (self.options, self.options.import(), Vec::new());
        let (model, appearance) = (imported.model()?, appearance_of(imported)?);
        let visual = || Visual::new(model, appearance, self.format, import.limits(), &mut notes);
        let asset = Asset {
            name: options.name().map_or_else(|| Name::of(self.input), Name::new),
            collider,
            visual: self.has_visual().then(visual),
            field_resolution: (options.mode() == Mode::Sdf).then(|| options.resolution()),
            inertial,
            up: import.up().map_or(self.format.up(), |(_, to)| to),
            is_fixed: options.is_fixed() || options.mode() == Mode::TriMesh,
        };
        let name = asset.name.text();
        if let Some(asked) = options.name() {
            notes.extend(
                (asked != name).then(|| {
                    format!("not every format takes the name {asked:?}, so it is {name:?}")
                }),
            );
        }
        Ok((self.write(asset.encode(self.format, &self.mesh_folder())?, inputs)?, notes))
    }

    /// Returns the paths that were written. The output goes last, since it names the others.
    pub(super) fn write(&self, encoded: Files, inputs: &ProtectedFiles) -> Result<Vec<PathBuf>> {
        let (folder, parent) = (self.mesh_folder(), self.output.with_file_name(""));
        let earlier = if self.format.is_for_simulators() {
            folder.earlier_files(&parent)
        } else {
            Vec::new()
        };
        let meshes = encoded
            .meshes
            .into_iter()
            .map(|(name, bytes)| (parent.join(folder.path(&name)), bytes));
        let files: Vec<_> = meshes.chain([(self.output.into(), encoded.main)]).collect();
        let check = |path: &Path| inputs.check(path).and_then(|()| self.others.check(path));
        files.iter().try_for_each(|(path, _)| check(path))?;
        write::write_all(&files)?;
        let mut paths: Vec<_> = files.into_iter().map(|(path, _)| path).collect();
        // By where they lead, since a file system may ignore case.
        let written = ProtectedFiles::new(&paths);
        // A mesh that stays does no harm, since nothing names it.
        for path in
            earlier.iter().filter(|path| written.check(path).and_then(|()| check(path)).is_ok())
        {
            _ = std::fs::remove_file(path);
        }
        paths.rotate_right(1);
        Ok(paths)
    }
}
