//! A file's bytes, within the limit on their number.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::file_error::{Result, check_limit, io_failure};

/// Reads at most one byte past what is left of the limit, since a pipe states no length.
pub fn load(path: &Path, attempt: &str, limit: usize, spent: usize) -> Result<Vec<u8>> {
    let failed = |error| io_failure(attempt, &error);
    let check = |length: usize| check_limit("file_bytes", limit, spent.saturating_add(length));
    let file = File::open(path).map_err(failed)?;
    let length = usize::try_from(file.metadata().map_err(failed)?.len()).unwrap_or(usize::MAX);
    check(length)?;
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(length).map_err(|error| failed(error.into()))?;
    // The last two are read apart, or a buffer that is just full would double for them.
    let (bulk, mut last) = (limit.saturating_sub(spent).saturating_sub(1), Vec::new());
    if (&file).take(bulk as u64).read_to_end(&mut bytes).map_err(failed)? == bulk {
        file.take(2).read_to_end(&mut last).map_err(failed)?;
    }
    check(bytes.len() + last.len())?;
    bytes.extend(last);
    Ok(bytes)
}

/// A file's folder, from the root and with no link or `..` in it.
pub fn real_folder(file: &Path) -> Option<PathBuf> {
    Path::new(".").join(file).parent()?.canonicalize().ok()
}

/// An ordinary file in its [real folder](real_folder). It keeps its own name, with the extension.
pub fn real_path(file: &Path) -> Option<PathBuf> {
    Some(real_folder(file)?.join(file.file_name()?)).filter(|path| path.is_file())
}
