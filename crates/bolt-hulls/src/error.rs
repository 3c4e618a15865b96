//! What can go wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use bolt_core::ShapeError;

/// The result of reading or writing hulls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with the file, part and hull in which it was met.
///
/// ```
/// use bolt_hulls::ErrorKind;
///
/// let error = bolt_hulls::decode(b"BLTH\x07\0\0\0").unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::UnsupportedVersion { version: 7, .. }));
/// assert_eq!(error.to_string(), "BLTH version 7 is not supported");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Located>);

#[derive(Clone, Debug, PartialEq)]
struct Located {
    kind: ErrorKind,
    file: Option<PathBuf>,
    part: Option<String>,
    hull: Option<usize>,
}

impl Error {
    /// The cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.0.kind
    }

    /// The file, if it was opened by its path.
    pub fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    /// The path of the part or export, if the cause lies within one.
    pub fn part(&self) -> Option<&str> {
        self.0.part.as_deref()
    }

    pub(crate) fn in_hull(mut self, hull: usize) -> Self {
        self.0.hull = Some(hull);
        self
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(Located { kind, file: None, part: None, hull: None }))
    }
}

impl From<ShapeError> for Error {
    fn from(error: ShapeError) -> Self {
        ErrorKind::Shape(error).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = self.file() {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(part) = self.part() {
            write!(f, "part {part:?}: ")?;
        }
        if let Some(hull) = self.0.hull {
            write!(f, "hull {hull}: ")?;
        }
        self.kind().fmt(f)
    }
}

impl std::error::Error for Error {}

/// The cause of an [`Error`].
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The data is in some other format.
    #[error("not {expected}: {found}")]
    #[non_exhaustive]
    UnknownFormat {
        /// What would have been read.
        expected: &'static str,
        /// How the data begins.
        found: String,
    },
    /// The format is known, but this version of it is not.
    #[error("{format} version {version} is not supported")]
    #[non_exhaustive]
    UnsupportedVersion {
        /// The format's name.
        format: &'static str,
        /// The version that the data states.
        version: u32,
    },
    /// The data ends early, or a count promises more than there is.
    #[error("truncated: {needed} bytes are needed for {what}, but {available} are left")]
    #[non_exhaustive]
    Truncated {
        /// What was being read.
        what: &'static str,
        /// How many bytes it takes.
        needed: u64,
        /// How many there were.
        available: usize,
    },
    /// The data goes on past its end.
    #[error("{count} stray bytes follow {what}")]
    #[non_exhaustive]
    TrailingBytes {
        /// What should have come last.
        what: &'static str,
        /// How many bytes follow it.
        count: usize,
    },
    /// A vertex, an index or a size is invalid.
    #[error(transparent)]
    Shape(ShapeError),
    /// The data is past one of the [`Limits`](crate::Limits).
    #[error("over the limit `{name}` of {limit}, with at least {value}")]
    #[non_exhaustive]
    LimitExceeded {
        /// The field of [`Limits`](crate::Limits) to raise.
        name: &'static str,
        /// Its value.
        limit: usize,
        /// How much was asked for when reading stopped.
        value: usize,
    },
    /// The format cannot hold what was to be written.
    #[error("{count} {what} are more than the format's {most}")]
    #[non_exhaustive]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How many there are.
        count: usize,
        /// How many would fit.
        most: usize,
    },
}

impl ErrorKind {
    pub(crate) fn unknown_format(expected: &'static str, bytes: &[u8]) -> Self {
        const SHOWN_BYTES: usize = 16;
        let found = match &bytes[..bytes.len().min(SHOWN_BYTES)] {
            [] => "it is empty".to_owned(),
            start => format!("it begins with \"{}\"", start.escape_ascii()),
        };
        Self::UnknownFormat { expected, found }
    }
}
