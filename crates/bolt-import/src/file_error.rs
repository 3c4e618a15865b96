//! Why a file could not be imported, cooked or written.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use bolt_core::{PartPath, ShapeError};
use bolt_hulls::{ErrorKind, LimitExceeded};

use crate::error::CookError;

/// The result of reading or writing a file.
pub type Result<T, E = FileError> = std::result::Result<T, E>;

/// Why a file could not be imported, cooked or written, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct FileError(Box<Located>);

#[derive(Clone, Debug, PartialEq)]
struct Located {
    kind: FileErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    /// The link of a robot that the cause lies within.
    link: Option<String>,
    /// The error of a Roblox or hull file that this stands for, which knows its part and hull.
    origin: Option<bolt_hulls::Error>,
}

/// The cause of a [`FileError`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system could not read or write the file.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The system's category.
        kind: io::ErrorKind,
        /// What was tried, and the system's answer.
        message: String,
    },
    /// The file breaks the rules of its format.
    #[error("{reason}")]
    #[non_exhaustive]
    Malformed {
        /// Which rule, and with what value.
        reason: String,
    },
    /// The file is in a format, or uses a part of one, that is not read.
    #[error("{reason}")]
    #[non_exhaustive]
    Unsupported {
        /// Which.
        reason: String,
    },
    /// The file, of whatever format, is past one of the [`Limits`](bolt_hulls::Limits).
    #[error(transparent)]
    LimitExceeded(LimitExceeded),
    /// An option is out of range, or does not suit the input or the output.
    #[error("{reason}")]
    #[non_exhaustive]
    InvalidRequest {
        /// Which, and why.
        reason: String,
    },
    /// A Roblox or hull file could not be read or written, for another cause than a limit.
    #[error(transparent)]
    Hulls(bolt_hulls::Error),
    /// The model could not be built, cooked or weighed.
    #[error(transparent)]
    Cook(CookError),
}

impl FileError {
    /// The cause.
    pub fn kind(&self) -> &FileErrorKind {
        &self.0.kind
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The line at fault, counted from 1, if the file is text.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    /// The part at fault, if the cause lies within one of a Roblox file.
    pub fn part(&self) -> Option<&PartPath> {
        self.0.origin.as_ref()?.part()
    }

    /// Whether the file holds nothing, and nothing in it was left out.
    pub(crate) fn is_no_geometry(&self) -> bool {
        *self.kind() == *no_geometry(None).kind()
    }

    pub(crate) fn on_line(mut self, line: impl Into<Option<usize>>) -> Self {
        // An error that names a file has that file's line, or none.
        self.0.line = self.0.line.or(line.into().filter(|_| self.0.file.is_none()));
        self
    }
}

/// Adds a file's name to an error. It is a trait so that it stays out of the public methods.
pub trait InFile {
    /// Names the file, unless a nearer one is named already.
    #[must_use]
    fn in_file<'a>(self, file: impl Into<Option<&'a Path>>) -> Self;

    /// Names the link of a robot.
    #[must_use]
    fn in_link(self, link: &str) -> Self;
}

impl InFile for FileError {
    fn in_file<'a>(mut self, file: impl Into<Option<&'a Path>>) -> Self {
        self.0.file = self.0.file.take().or(file.into().map(Into::into));
        self
    }

    fn in_link(mut self, link: &str) -> Self {
        self.0.link = Some(link.into());
        self
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = self.0.origin.as_ref();
        if let Some(file) = self.file().filter(|_| origin.is_none_or(|it| it.file().is_none())) {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(line) = self.line() {
            write!(f, "line {line}: ")?;
        }
        if let Some(link) = &self.0.link {
            write!(f, "link {link:?}: ")?;
        }
        match origin {
            Some(origin) => origin.fmt(f),
            None => self.kind().fmt(f),
        }
    }
}

impl std::error::Error for FileError {}

impl From<FileErrorKind> for FileError {
    fn from(kind: FileErrorKind) -> Self {
        Self(Box::new(Located { kind, file: None, line: None, link: None, origin: None }))
    }
}

impl From<CookError> for FileError {
    fn from(error: CookError) -> Self {
        FileErrorKind::Cook(error).into()
    }
}

impl From<ShapeError> for FileError {
    fn from(error: ShapeError) -> Self {
        CookError::from(error).into()
    }
}

impl From<bolt_hulls::Error> for FileError {
    fn from(error: bolt_hulls::Error) -> Self {
        // One pattern then catches a limit in every format.
        let kind = match *error.kind() {
            ErrorKind::LimitExceeded(excess) => FileErrorKind::LimitExceeded(excess),
            _ => FileErrorKind::Hulls(error.clone()),
        };
        let file = error.file().map(Into::into);
        Self(Box::new(Located { kind, file, line: None, link: None, origin: Some(error) }))
    }
}

/// The file breaks the rules of its format.
pub fn malformed(reason: impl Into<String>) -> FileError {
    FileErrorKind::Malformed { reason: reason.into() }.into()
}

const NO_GEOMETRY: &str = "it has no vertices and no faces";

/// The file is sound, and holds nothing. A note on what was left out may say why.
pub(crate) fn no_geometry(note: Option<&String>) -> FileError {
    malformed(note.map_or(NO_GEOMETRY.into(), |note| format!("{NO_GEOMETRY}; {note}")))
}

/// The file uses something that is not read.
pub fn unsupported(reason: impl Into<String>) -> FileError {
    FileErrorKind::Unsupported { reason: reason.into() }.into()
}

/// An option does not suit the input or the output.
pub fn invalid_request(reason: impl Into<String>) -> FileError {
    FileErrorKind::InvalidRequest { reason: reason.into() }.into()
}

/// The system refused `attempt`, which completes "cannot ...".
pub fn io_failure(attempt: impl fmt::Display, error: &io::Error) -> FileError {
    FileErrorKind::Io { kind: error.kind(), message: format!("cannot {attempt}: {error}") }.into()
}

pub(crate) fn check_limit(name: &'static str, limit: usize, value: usize) -> Result<()> {
    bolt_hulls::internal::check_limit(name, limit, value)
        .map_err(|excess| FileErrorKind::LimitExceeded(excess).into())
}
