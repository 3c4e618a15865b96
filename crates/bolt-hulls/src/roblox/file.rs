//! Any supported file, told apart by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use bolt_core::{HullData, PartGeometry, PartPath, PartRecord, Terrain};

use super::part::{Part, Skipped};
use super::scope::Scope;
use super::survey::Survey;
use super::{binary, blobs, xml};
use crate::quota::Quota;
use crate::text::{NotText, Text};
use crate::{Error, ErrorKind, Limits, Result, blth, csgphs};

/// How many parts an error lists: about a screenful.
const LISTED_PARTS: usize = 50;

/// A Roblox model or place (binary or XML), a BLTH payload, or a CSGPHS or CSGK blob.
///
/// Reading fails only if the file as a whole is unreadable. A part that has no data, or damaged
/// data, is listed with its own error.
///
/// ```
/// use bolt::hulls::{HullFile, ModelFormat, encode_model};
/// # use bolt::{HullData, HullPiece, Point, Vector};
/// # let data = HullData::new(Vector::repeat(1.0), vec![HullPiece::centered(vec![Point::origin()], vec![])?])?;
///
/// let bytes = encode_model([("Rock", &data)], ModelFormat::Binary)?;
/// let file = HullFile::from_bytes(&bytes)?;
/// assert_eq!(file.parts()[0].path().to_string(), "Collisions.Hulls.Rock");
/// assert_eq!(*file.decode("Rock")?, data);
/// # Ok::<(), bolt::hulls::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HullFile {
    survey: Arc<Survey>,
    scope: Scope,
    records: Vec<PartRecord>,
    skipped: Vec<Skipped>,
}

impl HullFile {
    /// Reads the file at `path`, within the default [`Limits`]. Every error will name the file.
    ///
    /// # Errors
    /// If it cannot be read, or as for [`HullFile::from_bytes`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Limits::default())
    }

    /// As [`HullFile::open`], within the given limits.
    ///
    /// # Errors
    /// As for [`HullFile::open`].
    pub fn open_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        let path: Arc<Path> = path.as_ref().into();
        load(&path, limits)
            .and_then(|bytes| Self::read(&bytes, Some(path.clone()), limits))
            .map_err(|error| error.at(Some(&path), None))
    }

    /// Reads a file's content, within the default [`Limits`].
    ///
    /// # Errors
    /// If it is foreign, cut short, damaged as a whole, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::from_bytes_with(bytes, &Limits::default())
    }

    /// As [`HullFile::from_bytes`], within the given limits.
    ///
    /// # Errors
    /// As for [`HullFile::from_bytes`].
    pub fn from_bytes_with(bytes: &[u8], limits: &Limits) -> Result<Self> {
        Self::read(bytes, None, limits)
    }

    /// Every MeshPart, union and export, depth first in file order. A bare blob is one part.
    pub fn parts(&self) -> &[Part] {
        &self.survey.parts
    }

    /// The one part with this name, or whose path ends so.
    ///
    /// Names are joined with `.` or `/`, and a `/` in front means that the path is whole:
    /// `Door`, `House.Door` and `/Workspace/House/Door` can all find the same part.
    ///
    /// # Errors
    /// If no part fits, with those there are; if several do, with those.
    pub fn find(&self, name: &str) -> Result<&Part> {
        let fitting = || self.parts().iter().filter(|part| ends_with(part.path(), name));
        let listed = |part: &Part| (part.index(), part.path().clone());
        let kind = match (fitting().next(), fitting().count()) {
            (Some(part), 1) => return Ok(part),
            (None, _) => {
                let known = self.parts().iter().take(LISTED_PARTS).map(listed).collect();
                ErrorKind::UnknownPart { name: name.into(), known, count: self.parts().len() }
            }
            (_, count) => {
                let matches = fitting().take(LISTED_PARTS).map(listed).collect();
                ErrorKind::AmbiguousPart { name: name.into(), matches, count }
            }
        };
        Err(Error::from(kind).at(self.survey.file.as_ref(), None))
    }

    /// The hulls of the part that [`HullFile::find`] finds.
    ///
    /// # Errors
    /// As for [`HullFile::find`] and [`Part::hulls`].
    pub fn decode(&self, name: &str) -> Result<Arc<HullData>> {
        self.find(name)?.hulls().cloned()
    }

    /// The world that the file describes: every primitive and mesh with its pose, and the terrain.
    ///
    /// In a place, that is what lies under `Workspace`. Parts that do not collide are included,
    /// and say so.
    pub fn records(&self) -> &[PartRecord] {
        &self.records
    }

    /// The parts and exports that are not among the [records](HullFile::records).
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// The world's terrain, unless it is empty. It is among the [records](HullFile::records) too.
    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        self.records.iter().find_map(|record| match record.geometry() {
            PartGeometry::Terrain(terrain) => Some(terrain),
            _ => None,
        })
    }

    /// The file with one instance and all that lies under it as its world, such as a map that a
    /// game keeps in `ServerStorage`. It is named as for [`HullFile::find`], and may lie anywhere in
    /// the file. Only the [records](HullFile::records) and what is [skipped](HullFile::skipped) change.
    ///
    /// ```no_run
    /// let map = bolt::hulls::HullFile::open("Game.rbxl")?.subtree("ServerStorage.Maps.Desert")?;
    /// println!("{} parts", map.records().len());
    /// # Ok::<(), bolt::hulls::Error>(())
    /// ```
    ///
    /// # Errors
    /// Unless exactly one instance of that name is a part or holds any.
    pub fn subtree(&self, name: &str) -> Result<Self> {
        let subtrees = self.survey.subtrees.iter();
        let mut listed: Vec<_> = subtrees.clone().filter(|it| ends_with(&it.path, name)).collect();
        if let [root] = listed[..] {
            let scope = Scope { root: Some(root.clone()), ..self.scope };
            return Ok(Self::within(self.survey.clone(), scope));
        }
        let matches = listed.len();
        if matches == 0 {
            listed.extend(subtrees);
        }
        listed.sort_by_key(|it| (it.depth, it.entries.start));
        let listed = listed.iter().take(LISTED_PARTS).map(|it| it.path.clone()).collect();
        let kind = ErrorKind::NoSuchSubtree { name: name.into(), matches, listed };
        Err(Error::from(kind).at(self.survey.file.as_ref(), None))
    }

    /// The file with each mesh whose hulls it does not hold as a box of that part's size, in place
    /// of being [skipped](HullFile::skipped). A damaged mesh is still skipped.
    #[must_use]
    pub fn with_boxes(self) -> Self {
        Self::within(self.survey, Scope { takes_boxes: true, ..self.scope })
    }

    fn read(bytes: &[u8], file: Option<Arc<Path>>, limits: &Limits) -> Result<Self> {
        let quota = &mut Quota::new(limits);
        quota.spend_on_file(bytes.len())?;
        let mut survey = Survey { file, ..Survey::default() };
        if bytes.starts_with(blth::MAGIC) {
            survey.add_bare_blob("BLTH", Ok(blth::read(bytes, quota)?.into()));
        } else if bytes.starts_with(csgphs::MAGIC) {
            survey.add_bare_blob("CSGPHS", Ok(blobs::read_bare(bytes, quota)?));
        } else if let Some(key) = csgphs::read_key(bytes.trim_ascii_end()) {
            survey.add_bare_blob("CSGK", Err(ErrorKind::UnresolvedKey { key: key? }.into()));
        } else if bytes.starts_with(binary::MAGIC) {
            survey.add_tree(&binary::read(bytes, quota)?, quota)?;
        } else {
            survey.add_tree(&xml::read(&decode_markup(bytes, quota)?, quota)?, quota)?;
        }
        Ok(Self::within(survey.into(), Scope::default()))
    }

    fn within(survey: Arc<Survey>, scope: Scope) -> Self {
        let (records, skipped) =
            scope.sort(&survey.entries, |error, path| survey.locate(error, path));
        Self { survey, scope, records, skipped }
    }
}

/// As [`HullFile::open_with`], for a file that has been loaded already.
pub fn read_loaded(path: &Path, bytes: &[u8], limits: &Limits) -> Result<HullFile> {
    let path: Arc<Path> = path.into();
    HullFile::read(bytes, Some(path.clone()), limits).map_err(|error| error.at(Some(&path), None))
}

/// The text of a file that begins with a tag. Any other is foreign, and is not decoded whole.
fn decode_markup<'a>(bytes: &'a [u8], quota: &mut Quota) -> Result<Text<'a>> {
    let expected = "a Roblox model, place or hull blob";
    let not_text = |cause: NotText| ErrorKind::UnknownFormat { expected, found: cause.to_string() };
    if !Text::decode_head(bytes).map_err(not_text)?.content.trim_start().starts_with('<') {
        return Err(ErrorKind::unknown_format(expected, bytes).into());
    }
    quota.memory.spend(Text::memory_for(bytes))?;
    Ok(Text::decode(bytes).map_err(not_text)?)
}

/// Reads at most one byte past the limit, since a pipe or a device states no length.
fn load(path: &Path, limits: &Limits) -> Result<Vec<u8>> {
    let failed =
        |error: std::io::Error| ErrorKind::Io { kind: error.kind(), message: error.to_string() };
    let file = File::open(path).map_err(failed)?;
    let length = usize::try_from(file.metadata().map_err(failed)?.len()).unwrap_or(usize::MAX);
    Quota::new(limits).file_bytes.check(length)?;
    let mut bytes = Vec::with_capacity(length);
    let most = (limits.file_bytes() as u64).saturating_add(1);
    file.take(most).read_to_end(&mut bytes).map_err(failed)?;
    Ok(bytes)
}

/// Compares name by name from the end, since a name may itself contain a separator.
fn ends_with(path: &PartPath, query: &str) -> bool {
    let (mut path, mut query) = (path, query);
    loop {
        let Some(rest) = query.strip_suffix(path.name()) else { return false };
        match (path.parent(), rest.strip_suffix(['.', '/'])) {
            (Some(parent), Some(rest)) => (path, query) = (parent, rest),
            (parent, _) => return rest.is_empty() || (parent.is_none() && rest == "/"),
        }
    }
}
