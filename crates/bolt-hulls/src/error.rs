//! What can go wrong with a file, and where.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use bolt_core::{PartPath, ShapeError};

use crate::error_kind::ErrorKind;

/// The result of reading or writing hulls.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A cause, with the file, part and hull in which it was met.
///
/// ```
/// use bolt::hulls::ErrorKind;
///
/// let error = bolt::hulls::decode(b"BLTH\x07\0\0\0").unwrap_err();
/// assert!(matches!(error.kind(), ErrorKind::UnsupportedVersion { version: 7, .. }));
/// assert_eq!(error.to_string(), "BLTH version 7 is not supported");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Arc<Located>);

#[derive(Clone, Debug, PartialEq)]
struct Located {
    kind: ErrorKind,
    file: Option<Arc<Path>>,
    part: Option<PartPath>,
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
    pub fn part(&self) -> Option<&PartPath> {
        self.0.part.as_ref()
    }

    /// The hull's place in the stored data, if the cause lies within one.
    pub fn hull(&self) -> Option<usize> {
        self.0.hull
    }

    pub(crate) fn in_hull(mut self, hull: usize) -> Self {
        Arc::make_mut(&mut self.0).hull = Some(hull);
        self
    }

    #[cfg(feature = "roblox")]
    pub(crate) fn at(mut self, file: Option<&Arc<Path>>, part: Option<&PartPath>) -> Self {
        let located = Arc::make_mut(&mut self.0);
        located.file = file.cloned();
        located.part = part.cloned().or(located.part.take());
        self
    }
}

impl From<ErrorKind> for Error {
    fn from(kind: ErrorKind) -> Self {
        Self(Arc::new(Located { kind, file: None, part: None, hull: None }))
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

#[cfg(feature = "wrapper")]
pub(crate) fn damaged(what: &'static str, detail: impl fmt::Display) -> Error {
    ErrorKind::Damaged { what, detail: detail.to_string() }.into()
}

#[cfg(feature = "wrapper")]
pub(crate) fn expect_length(what: &'static str, stated: usize, actual: usize) -> Result<()> {
    if stated == actual {
        Ok(())
    } else {
        Err(ErrorKind::WrongLength { what, stated, actual }.into())
    }
}

#[cfg(feature = "roblox")]
pub(crate) fn invalid_property(name: &'static str, detail: impl Into<String>) -> Error {
    ErrorKind::InvalidProperty { name, detail: detail.into() }.into()
}
