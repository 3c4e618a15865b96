//! Where an instance lies in a Roblox file.

use std::fmt;
use std::sync::Arc;

/// The names from a file's root down to a part. Names repeat, so it is not a unique key.
///
/// It displays with dots, as Roblox's full names do. Paths share their ancestors, so that a
/// clone or a child costs the same at any depth.
///
/// ```
/// use bolt::PartPath;
///
/// let door = PartPath::new(Some(PartPath::new(None, "House")), "Door");
/// assert_eq!(door.names(), ["House", "Door"]);
/// assert_eq!(door.to_string(), "House.Door");
/// ```
#[derive(Clone)]
pub struct PartPath(Arc<Link>);

struct Link {
    parent: Option<PartPath>,
    name: Box<str>,
}

impl PartPath {
    /// The path of `name` below `parent`, or at the root.
    pub fn new(parent: Option<Self>, name: impl Into<Box<str>>) -> Self {
        Self(Arc::new(Link { parent, name: name.into() }))
    }

    /// The last name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The path without its last name, unless that is its only one.
    pub fn parent(&self) -> Option<&Self> {
        self.0.parent.as_ref()
    }

    /// All the names, the root's first.
    pub fn names(&self) -> Vec<&str> {
        let upward = std::iter::successors(Some(self), |path| path.parent());
        let mut names: Vec<_> = upward.map(Self::name).collect();
        names.reverse();
        names
    }
}

impl PartialEq for PartPath {
    fn eq(&self, other: &Self) -> bool {
        self.names() == other.names()
    }
}

impl Eq for PartPath {}

impl fmt::Display for PartPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.names().join("."))
    }
}

impl fmt::Debug for PartPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}

// The default drop recurses, which a deep enough file would turn into a stack overflow.
impl Drop for Link {
    fn drop(&mut self) {
        while let Some(mut parent) = self.parent.take().and_then(|path| Arc::into_inner(path.0)) {
            self.parent = parent.parent.take();
        }
    }
}
