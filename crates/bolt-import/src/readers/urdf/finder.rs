//! Where a file that a robot names lies.

use std::io;
use std::path::{Path, PathBuf};

use bolt_hulls::internal::excerpt;
use percent_encoding::percent_decode_str;

use crate::file_error::{FileErrorKind, Result, unsupported};
use crate::options::ImportOptions;
use crate::parse::load::{real_folder, real_path};

/// Finds the files that a robot names, on this machine only.
#[derive(Debug)]
pub struct MeshFinder<'a> {
    /// The robot's folder, from the root of the file system.
    folder: Option<PathBuf>,
    options: &'a ImportOptions,
}

impl<'a> MeshFinder<'a> {
    /// For the robot in this file.
    pub fn new(robot: Option<&Path>, options: &'a ImportOptions) -> Self {
        let folder = robot.and_then(real_folder);
        Self { folder, options }
    }

    /// The file, and a note if it is not where the name says.
    pub fn find(&self, name: &str) -> Result<(PathBuf, Option<String>)> {
        let folder = self.folder.as_deref().ok_or_else(|| {
            unsupported(format!("its mesh {} is another file; import by path", excerpt(name)))
        })?;
        let uri = name.trim().replace('\\', "/");
        let (scheme, path) = uri.split_once("://").unwrap_or(("file", &uri));
        let above = |path: &str| Vec::from_iter(folder.ancestors().map(|it| it.join(path)));
        let (stated, guessed, sought) = match scheme {
            "package" | "model" => {
                let path = path.trim_start_matches('/');
                let (package, within) = path.split_once('/').unwrap_or((path, ""));
                let within = within.trim_start_matches('/');
                if let Some(given) = self.options.package(package) {
                    (vec![given.join(within)], Vec::new(), given.display().to_string())
                } else {
                    let sought = format!(
                        "{} and each folder above it; give the folder of the package, as in `--package {package}=DIR`",
                        folder.display()
                    );
                    // A package's folder may have been renamed.
                    (above(path), above(within), sought)
                }
            }
            // On Windows, two slashes name another machine.
            "file" if !path.starts_with("//") => {
                let sought = if Path::new(path).is_absolute() {
                    Path::new(path).with_file_name("").display().to_string()
                } else {
                    format!("{} and each folder above it", folder.display())
                };
                (vec![folder.join(path)], above(path), sought)
            }
            _ => {
                let reason = "is not on this machine, and nothing is fetched from elsewhere";
                return Err(unsupported(format!("{name:?} {reason}")));
            }
        };
        if let Some(path) = stated.iter().find_map(|it| existing(it)) {
            return Ok((path, None));
        }
        let (guess, path) =
            guessed.iter().enumerate().find_map(|(at, it)| Some((at, existing(it)?))).ok_or_else(
                || {
                    let message = format!("cannot find {name:?}; it was sought in {sought}");
                    FileErrorKind::Io { kind: io::ErrorKind::NotFound, message }
                },
            )?;
        let base = folder.ancestors().nth(guess).unwrap_or(folder).display();
        Ok((path, Some(format!("files that are not where their names say were found in {base}"))))
    }
}

/// The path, as it stands or with its escapes undone, if that is a file. A named pipe is none.
fn existing(path: &Path) -> Option<PathBuf> {
    let text = path.to_string_lossy();
    real_path(path)
        .or_else(|| real_path(Path::new(&*percent_decode_str(&text).decode_utf8_lossy())))
}
