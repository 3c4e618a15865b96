//! The causes of errors.

use bolt_core::{PartPath, ShapeError};

use crate::limits::LimitExceeded;

/// The cause of an [`Error`](crate::Error).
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
    #[error(transparent)]
    LimitExceeded(LimitExceeded),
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
    /// The file could not be read.
    #[error("{message}")]
    #[non_exhaustive]
    Io {
        /// The kind of failure.
        kind: std::io::ErrorKind,
        /// The system's words for it.
        message: String,
    },
    /// The data contradicts itself or its format.
    #[error("damaged {what}: {detail}")]
    #[non_exhaustive]
    Damaged {
        /// The structure that is damaged.
        what: &'static str,
        /// What is wrong with it.
        detail: String,
    },
    /// A stated length is not the true one.
    #[error("{what} should have {stated} bytes, but has {actual}")]
    #[non_exhaustive]
    WrongLength {
        /// What was measured.
        what: &'static str,
        /// The length that the file states.
        stated: usize,
        /// The length that was found.
        actual: usize,
    },
    /// An export's payload is not the one that was hashed.
    #[error("the Hash attribute is {stated:?}, but the payload hashes to {actual:?}")]
    #[non_exhaustive]
    WrongHash {
        /// The attribute.
        stated: String,
        /// The payload's hash.
        actual: String,
    },
    /// A chunk of an export or of a binary file is absent.
    #[error("chunk {name} is missing")]
    #[non_exhaustive]
    MissingChunk {
        /// The chunk's name.
        name: String,
    },
    /// A chunk of an export or of a binary file is there more than once.
    #[error("chunk {name} is repeated")]
    #[non_exhaustive]
    RepeatedChunk {
        /// The chunk's name.
        name: String,
    },
    /// A property or attribute that has no default is absent.
    #[error("{name} is missing")]
    #[non_exhaustive]
    MissingProperty {
        /// Its name.
        name: &'static str,
    },
    /// A property or attribute has a value that cannot be used.
    #[error("{name} {detail}")]
    #[non_exhaustive]
    InvalidProperty {
        /// Its name.
        name: &'static str,
        /// What is wrong with it.
        detail: String,
    },
    /// The file holds no collision data for the part, which is normal: Roblox's servers do.
    #[error("no collision data is stored in the file")]
    NoCollisionData,
    /// The collision data is a CSGK key, and the blob that it names is not in the file.
    #[error("no collision data: the key {key:032x} names a blob that is not in the file")]
    #[non_exhaustive]
    UnresolvedKey {
        /// The MD5 of the blob.
        key: u128,
    },
    /// Cleaning left nothing of the collision data.
    #[error("the collision data has no hull of four or more vertices")]
    NoHulls,
    /// A part's `CFrame` is not a rotation and a translation.
    #[error("its CFrame is {how}, which no pose can express")]
    #[non_exhaustive]
    NotRigid {
        /// Whether it is mirrored or sheared.
        how: &'static str,
    },
    /// The instance is a class of part that is not known, or `Terrain` from before it was smooth.
    #[error("the shape of {} {class} cannot be read", if &**.class == "Terrain" { "an old, blocky" } else { "a" })]
    #[non_exhaustive]
    UnsupportedClass {
        /// Its class.
        class: std::sync::Arc<str>,
    },
    /// The instance is an export, or is stored outside `Workspace`.
    #[error("it is not in the world: only parts under Workspace collide")]
    NotInWorld,
    /// No part has the name or path.
    #[error("no part is named {name:?}; {}", list(.known, *.count))]
    #[non_exhaustive]
    UnknownPart {
        /// What was asked for.
        name: String,
        /// The number and path of each of the file's parts, up to a screenful.
        known: Vec<(usize, PartPath)>,
        /// How many parts there are.
        count: usize,
    },
    /// Several parts have the name or path.
    #[error("{name:?} names more than one part; {}", list(.matches, *.count))]
    #[non_exhaustive]
    AmbiguousPart {
        /// What was asked for.
        name: String,
        /// The number and path of each that fits, up to a screenful.
        matches: Vec<(usize, PartPath)>,
        /// How many fit.
        count: usize,
    },
    /// Not exactly one of the instances that hold parts has the name or path.
    #[error("{}", list_subtrees(.name, *.matches, .listed))]
    #[non_exhaustive]
    NoSuchSubtree {
        /// What was asked for.
        name: String,
        /// How many fit.
        matches: usize,
        /// Those that fit, or else the highest that there are, up to a screenful.
        listed: Vec<PartPath>,
    },
    /// An export cannot be written under this name.
    #[error("an export cannot be named {name:?}: {reason}")]
    #[non_exhaustive]
    InvalidName {
        /// The name.
        name: String,
        /// Why not.
        reason: &'static str,
    },
}

impl ErrorKind {
    /// Whether a part merely has no geometry in the file, as opposed to geometry that is damaged.
    pub fn is_missing_data(&self) -> bool {
        matches!(self, Self::NoCollisionData | Self::UnresolvedKey { .. })
    }

    pub(crate) fn unknown_format(expected: &'static str, bytes: &[u8]) -> Self {
        const SHOWN_BYTES: usize = 16;
        let found = match &bytes[..bytes.len().min(SHOWN_BYTES)] {
            [] => "it is empty".to_owned(),
            start => format!("it begins with \"{}\"", start.escape_ascii()),
        };
        Self::UnknownFormat { expected, found }
    }
}

fn list_subtrees(name: &str, matches: usize, listed: &[PartPath]) -> String {
    let heading = match (matches, listed) {
        (0, []) => format!("nothing named {name:?} holds parts; the file has none"),
        (0, _) => format!("nothing named {name:?} holds parts; among those that do are:"),
        _ => format!("{name:?} names {matches} instances that hold parts, among them:"),
    };
    listed.iter().fold(heading, |text, path| format!("{text}\n  {path:?}"))
}

fn list(parts: &[(usize, PartPath)], count: usize) -> String {
    let heading = match count {
        0 => "the file has no MeshPart, union or export".to_owned(),
        1 => "there is one:".to_owned(),
        _ => format!("there are {count}:"),
    };
    let rows = parts.iter().map(|(number, path)| format!("\n  {number:>3}  {path:?}"));
    let rest = (count > parts.len()).then(|| format!("\n  and {} more", count - parts.len()));
    [heading].into_iter().chain(rows).chain(rest).collect()
}
