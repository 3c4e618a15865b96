//! One web page that shows hulls over their model.

mod fit;
mod html;
mod mesh;
mod scene;

use std::path::{Path, PathBuf};

use bolt_core::HullData;
use bolt_import::internal::InFile;
use bolt_import::{FileError, Imported, Inside, Model};
use scene::Scene;

use crate::write::{ProtectedFiles, write_all};

/// A web page that shows colored hulls over a model, or a whole Roblox place. It is one file, and
/// works offline.
///
/// ```
/// use bolt::cook::{Budget, ImportOptions, Page, import_bytes, single_hull};
///
/// let file = import_bytes(b"v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n", &ImportOptions::default())?;
/// let model = file.model()?;
///
/// let mut page = Page::new("Sail");
/// page.set_model(model);
/// page.add_hulls("Collider", &single_hull(model, Budget::PHYSX)?.hulls);
/// assert!(page.to_html().starts_with("<!doctype html>"));
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Page {
    scene: Scene,
    inside: Inside,
    sources: Vec<PathBuf>,
}

impl Page {
    /// A page that shows nothing yet. The title, like every name, stays plain text.
    pub fn new(title: &str) -> Self {
        Self { scene: Scene::new(title), inside: Inside::Auto, sources: Vec::new() }
    }

    /// A page of one file: a model alone, or all the parts of a Roblox or hull file.
    ///
    /// A part that is damaged or has no collision data is left out, and the [notes](Page::notes)
    /// say so.
    ///
    /// # Errors
    /// If no part can be shown.
    pub fn from_file(file: &Imported) -> Result<Self, FileError> {
        let mut page = Self::about(file);
        match file.hull_file() {
            Some(parts) => page.scene.add_file(parts).map_err(|it| it.in_file(path_of(file)))?,
            None => page.set_model(file.model()?),
        }
        Ok(page)
    }

    /// A page of one file's hulls over another's model. If `hulls` is itself a model, such as a
    /// cooked OBJ or GLB file, each of its connected pieces is a hull.
    ///
    /// # Errors
    /// If `model` gives no triangles, `hulls` has no part to show, or one of its pieces is not
    /// closed.
    pub fn from_files(model: &Imported, hulls: &Imported) -> Result<Self, FileError> {
        let mut page = Self::about(model);
        page.set_model(model.model()?);
        page.sources.extend_from_slice(hulls.sources());
        let added = match hulls.hull_file() {
            Some(parts) => page.scene.add_file(parts),
            None => mesh::pieces_of(hulls.model()?).map(|it| page.add_hulls(&name_of(hulls), &it)),
        };
        added.map_err(|error| error.in_file(path_of(hulls)))?;
        Ok(page)
    }

    /// Shows this model under the hulls, in place of any other.
    pub fn set_model(&mut self, model: &Model) {
        self.scene.set_model(model);
    }

    /// What counts as the model's inside when the hulls' fit is measured. Give what they were cooked
    /// with.
    pub fn set_inside(&mut self, inside: Inside) {
        self.inside = inside;
    }

    /// Adds hulls at their reference size. Without a model, several sets stand side by side.
    pub fn add_hulls(&mut self, name: &str, hulls: &HullData) {
        self.scene.add_loose(name, hulls);
    }

    /// What the page leaves out, as sentences for the user. The page shows them too.
    pub fn notes(&self) -> &[String] {
        &self.scene.notes
    }

    /// The whole page.
    pub fn to_html(&self) -> String {
        html::page(&self.scene, self.inside)
    }

    /// Writes the page whole or not at all.
    ///
    /// # Errors
    /// If `path` cannot be written, or is one of the files that the page shows.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        ProtectedFiles::new(&self.sources).check(path.as_ref())?;
        write_all(&[(path.as_ref().into(), self.to_html().into())])
    }

    fn about(file: &Imported) -> Self {
        Self { sources: file.sources().into(), ..Self::new(&name_of(file)) }
    }
}

fn path_of(file: &Imported) -> Option<&Path> {
    file.sources().first().map(PathBuf::as_path)
}

fn name_of(file: &Imported) -> String {
    let name = path_of(file).and_then(Path::file_name);
    name.map_or_else(|| file.format().to_string(), |name| name.to_string_lossy().into())
}
