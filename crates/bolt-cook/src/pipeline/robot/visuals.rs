//! Copies what a robot only shows, so that its output stands alone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use bolt_import::internal::{
    Element, InFile, MeshFinder, Result, companions, foreign_format, is_companion, load,
    unsupported,
};
use bolt_import::{ImportOptions, InputFormat};

use crate::export::{Rewrite, named_files};
use crate::pipeline::job::Job;

pub struct Visuals {
    pub sources: Vec<PathBuf>,
    /// By their paths from the mesh folder.
    pub files: Vec<(String, Vec<u8>)>,
}

/// The files so far, within the limit on their bytes.
struct Loaded<'a> {
    options: &'a ImportOptions,
    files: BTreeMap<PathBuf, Vec<u8>>,
    bytes: usize,
}

/// The copies keep their places relative to one another, since they name each other so.
pub fn copy(
    robot: Element,
    job: &Job,
    rewrite: &mut Rewrite,
    notes: &mut Vec<String>,
) -> Result<Visuals> {
    let options = job.options.import();
    let finder = MeshFinder::new(Some(job.input), options);
    let mut loaded = Loaded { options, files: BTreeMap::new(), bytes: 0 };
    let mut note = |note: String| notes.extend((!notes.contains(&note)).then_some(note));
    let mut named = Vec::new();
    for (owner, element) in named_files(robot) {
        let found = finder.find(&element.attribute("filename").unwrap_or_default());
        let added = found.and_then(|(path, guess)| {
            guess.into_iter().chain(loaded.add_with_companions(&path)?).for_each(&mut note);
            Ok(path)
        });
        match added {
            Ok(path) => named.push((element, path)),
            Err(error) if element.name() == "texture" => {
                note(format!("a texture was not copied: {error}"))
            }
            Err(error) => {
                return Err(element
                    .locate(error)
                    .in_link(&owner.attribute("name").unwrap_or_default()));
            }
        }
    }

    let sources = Vec::from_iter(loaded.files.keys().cloned());
    let mut folders = sources.first().into_iter().flat_map(|first| first.ancestors().skip(1));
    let common = folders.find(|folder| sources.iter().all(|path| path.starts_with(folder)));
    let name = |path: &Path| {
        let within = common.and_then(|common| path.strip_prefix(common).ok()).unwrap_or(path);
        // Files on two drives have no common folder.
        let steps = within.iter().map(|step| step.to_string_lossy().replace([':', '\\', '?'], ""));
        steps.fold("visual".to_owned(), |name, step| name + "/" + &step)
    };
    let folder = job.mesh_folder();
    for (element, path) in named {
        rewrite.change(element, &[("filename", Some(&folder.uri(&name(&path))))]);
    }
    let files = loaded.files.into_iter().map(|(path, bytes)| (name(&path), bytes)).collect();
    Ok(Visuals { sources, files })
}

impl Loaded<'_> {
    /// Returns notes on the companions that are missing.
    fn add_with_companions(&mut self, path: &Path) -> Result<Vec<String>> {
        // A robot can name any file, which must not end up in what is handed on.
        if InputFormat::from_path(path).is_none()
            && foreign_format(path).is_none()
            && !is_companion(path)
        {
            return Err(unsupported(
                "by its extension it is no mesh or image, so it is not copied",
            )
            .in_file(path));
        }
        if self.files.contains_key(path) {
            return Ok(Vec::new());
        }
        self.add(path)?;
        let found = companions(path, &self.files[path], self.options);
        found.files.iter().try_for_each(|companion| self.add(companion))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(found.notes.iter().map(|note| format!("{name}: {note}")).collect())
    }

    fn add(&mut self, path: &Path) -> Result<()> {
        if !self.files.contains_key(path) {
            let bytes = load(path, "read it", self.options.limits().file_bytes(), self.bytes);
            let bytes = bytes.map_err(|error| error.in_file(path))?;
            self.bytes += bytes.len();
            self.files.insert(path.into(), bytes);
        }
        Ok(())
    }
}
