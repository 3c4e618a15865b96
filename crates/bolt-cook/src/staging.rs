//! Temporary files that the next run clears away if this one is killed.
//!
//! A run holds a lock on an empty `.bolt-XXXXXX`, and stages its files beside it as
//! `.bolt-XXXXXX-N`. The system frees the lock however the run ends, so files whose lock is free are
//! abandoned, and those of a run that shares the folder are not.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{Builder, NamedTempFile, TempPath};

const PREFIX: &str = ".bolt-";

/// The letters and digits that follow it in a lock's name.
const RANDOM_LENGTH: usize = 6;

/// One run's temporary files in one folder. It must outlive them.
#[derive(Debug)]
pub(crate) struct Staging {
    lock: NamedTempFile,
    count: usize,
}

impl Staging {
    /// Clears the folder of abandoned files, and takes a lock in it.
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        sweep(folder);
        loop {
            let lock =
                Builder::new().prefix(PREFIX).rand_bytes(RANDOM_LENGTH).tempfile_in(folder)?;
            // Another run may sweep it before it is locked. Where there are no locks, none sweeps.
            let is_taken = matches!(lock.as_file().try_lock(), Err(TryLockError::WouldBlock));
            if !is_taken && lock.path().exists() {
                return Ok(Self { lock, count: 0 });
            }
        }
    }

    /// Writes a file through to the disk. It goes when the result does, unless it is renamed.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<TempPath> {
        let mut name = self.lock.path().as_os_str().to_owned();
        name.push(format!("-{}", self.count));
        self.count += 1;
        let mut file = File::create_new(&name)?;
        let path = TempPath::try_from_path(name)?;
        file.write_all(bytes)?;
        file.sync_data()?;
        Ok(path)
    }
}

/// Removes what killed runs have left. A file that cannot be removed does no harm.
fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let Some(lock) = name.to_str().and_then(lock_of) else { continue };
        if !entry.file_type().is_ok_and(|kind| kind.is_file()) {
            continue;
        }
        let opened = File::options().write(true).open(folder.join(lock));
        let is_abandoned = match &opened {
            Ok(lock) => lock.try_lock().is_ok(),
            Err(error) => error.kind() == io::ErrorKind::NotFound,
        };
        if is_abandoned {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// The name of a temporary file's lock, if it is one.
fn lock_of(name: &str) -> Option<&str> {
    let (lock, rest) = name.split_at_checked(PREFIX.len() + RANDOM_LENGTH)?;
    let is_lock = lock.strip_prefix(PREFIX)?.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_numbered = rest.strip_prefix('-').is_some_and(|it| it.parse::<usize>().is_ok());
    (is_lock && (rest.is_empty() || is_numbered)).then_some(lock)
}
