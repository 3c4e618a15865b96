//! Writing files whole or not at all, and never over an input.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use bolt_import::FileError;
use bolt_import::internal::{InFile, Result, invalid_request, io_failure};

use crate::staging::Staging;

/// Files that must not be written over, by whatever path they are reached.
#[derive(Debug, Default)]
pub struct ProtectedFiles(BTreeSet<PathBuf>);

impl ProtectedFiles {
    pub fn new(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self(paths.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect())
    }

    /// Accepts a path that is free, or that holds some other ordinary file.
    pub fn check(&self, output: &Path) -> Result<()> {
        let reason = match fs::canonicalize(once_made(output)) {
            Ok(path) if self.0.contains(&path) => "it is an input, and is never written over",
            Ok(path) if !path.is_file() => "it is not a file, and cannot be written over",
            _ => return Ok(()),
        };
        Err(invalid_request(reason).in_file(output))
    }
}

/// Where the path will lead once its missing folders are made: `new/../a.obj` is `a.obj`.
fn once_made(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components() {
        if component != Component::ParentDir
            || Path::new(".").join(&resolved).exists()
            || !resolved.pop()
        {
            resolved.push(component);
        }
    }
    resolved
}

/// Writes every file under a temporary name, and only then gives each its own, in order.
pub fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let mut new_folders = Vec::new();
    let mut write = || {
        let mut stagings = BTreeMap::new();
        let mut stage = |folder, bytes| match stagings.entry(folder) {
            Entry::Occupied(entry) => Staging::write(entry.into_mut(), bytes),
            Entry::Vacant(entry) => entry.insert(open(folder, &mut new_folders)?).write(bytes),
        };
        let staged = files.iter().map(|(path, bytes)| {
            stage(folder_of(path), bytes).map_err(|error| failure(path, &error))
        });
        let staged = staged.collect::<Result<Vec<_>>>()?;
        staged.into_iter().zip(files).try_for_each(|(temporary, (path, _))| {
            temporary.persist(path).map_err(|error| failure(path, &error.error))
        })
    };
    write().inspect_err(|_| new_folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder)))
}

fn failure(path: &Path, error: &io::Error) -> FileError {
    io_failure("write it", error).in_file(path)
}

fn open(folder: &Path, new_folders: &mut Vec<PathBuf>) -> io::Result<Staging> {
    let missing: Vec<_> = folder.ancestors().take_while(|it| !it.exists()).collect();
    new_folders.extend(missing.into_iter().rev().map(PathBuf::from));
    fs::create_dir_all(folder)?;
    Staging::new(folder)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
