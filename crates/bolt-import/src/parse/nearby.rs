//! The files that a model names: buffers, material libraries and images.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use bolt_hulls::internal::excerpt;
use percent_encoding::percent_decode_str;

use super::load::load;
use crate::file_error::{Result, malformed, unsupported};

pub struct Nearby<'a> {
    folder: Option<&'a Path>,
    /// The limit on bytes is for the model and these files together.
    limit: usize,
    spent: Cell<usize>,
    /// Those that were read.
    pub files: RefCell<Vec<PathBuf>>,
}

impl<'a> Nearby<'a> {
    pub fn new(model: Option<&'a Path>, spent: usize, limit: usize) -> Self {
        let folder = model.and_then(Path::parent);
        Self { folder, limit, spent: spent.into(), files: RefCell::default() }
    }

    /// The bytes of a data URI or a file, which errors call its `noun`.
    pub fn fetch(&self, noun: &str, uri: &str) -> Result<Vec<u8>> {
        if is_data(uri) { decode_data(uri) } else { self.read(noun, self.locate(noun, uri)?) }
    }

    /// As [`Nearby::fetch`], for a file of the model's appearance.
    pub fn fetch_artwork(&self, noun: &str, uri: &str) -> Result<Vec<u8>> {
        if is_data(uri) {
            decode_data(uri)
        } else {
            self.read(noun, self.locate_artwork(noun, uri)?)
        }
    }

    /// Exporters write a texture's path on the artist's machine, and the file then comes beside the
    /// model.
    pub fn locate_artwork(&self, noun: &str, uri: &str) -> Result<PathBuf> {
        let stated = self.locate(noun, uri);
        if stated.as_ref().is_ok_and(|path| path.exists()) {
            return stated;
        }
        let beside = self.locate(noun, uri.rsplit(['/', '\\']).next().unwrap_or(uri));
        beside.ok().filter(|path| path.is_file()).map_or(stated, Ok)
    }

    fn read(&self, noun: &str, path: PathBuf) -> Result<Vec<u8>> {
        // Opening a named pipe would wait for ever.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(malformed(format!("its {noun} {} is not a file", path.display())));
        }
        let attempt = format!("read its {noun} {}", path.display());
        let bytes = load(&path, &attempt, self.limit, self.spent.get())?;
        self.spent.set(self.spent.get() + bytes.len());
        self.files.borrow_mut().push(path);
        Ok(bytes)
    }

    /// Only a relative path is followed: on Windows an absolute one can name another machine.
    fn locate(&self, noun: &str, uri: &str) -> Result<PathBuf> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let has_scheme = decoded.split('/').next().is_some_and(|first| first.contains(':'));
        if has_scheme || decoded.starts_with('/') {
            return Err(unsupported(format!(
                "its {noun} {} is not a relative path, and nothing is fetched from elsewhere",
                excerpt(uri)
            )));
        }
        let folder = self.folder.ok_or_else(|| {
            unsupported(format!("its {noun} {} is another file; import by path", excerpt(uri)))
        })?;
        // Some exporters do not escape a percent sign in a name.
        let (path, literal) = (folder.join(&decoded), folder.join(uri));
        Ok(if !path.exists() && literal.exists() { literal } else { path })
    }
}

pub fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

fn decode_data(uri: &str) -> Result<Vec<u8>> {
    let (kind, data) = uri.split_once(',').ok_or_else(|| malformed("a data URI has no comma"))?;
    let mut bytes: Vec<u8> = percent_decode_str(data).collect();
    if !kind.ends_with(";base64") {
        return Ok(bytes);
    }
    bytes.retain(|&byte| byte != b'=' && !byte.is_ascii_whitespace());
    BASE64_STANDARD_NO_PAD
        .decode(bytes)
        .map_err(|error| malformed(format!("a data URI is not Base64: {error}")))
}
