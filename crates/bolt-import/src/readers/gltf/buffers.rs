//! Buffers: in the file, in a data URI or in a file nearby. Each is loaded when first needed.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use bolt_hulls::internal::excerpt;
use percent_encoding::percent_decode_str;

use super::schema::{Buffer, Index};
use crate::file_error::{Result, malformed, unsupported};
use crate::parse::load::load;

pub struct Buffers<'a> {
    slots: Vec<(&'a Buffer, OnceCell<Cow<'a, [u8]>>)>,
    chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    /// The limit on bytes is for the model and its buffers together.
    limit: usize,
    spent: Cell<usize>,
    pub files: RefCell<Vec<PathBuf>>,
}

impl<'a> Buffers<'a> {
    pub fn new(
        declared: &'a [Buffer],
        chunk: Option<&'a [u8]>,
        model: Option<&'a Path>,
        [spent, limit]: [usize; 2],
    ) -> Self {
        let slots = declared.iter().map(|buffer| (buffer, OnceCell::new())).collect();
        let folder = model.and_then(Path::parent);
        Self { slots, chunk, folder, limit, spent: spent.into(), files: RefCell::default() }
    }

    pub fn get(&self, index: Index) -> Result<&[u8]> {
        let (buffer, slot) = index.of(&self.slots, "buffer")?;
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes: Cow<_> = match (&buffer.uri, self.chunk) {
            (Some(uri), _) => self.fetch(uri)?.into(),
            (None, Some(chunk)) if index.0 == 0 => chunk.into(),
            (None, _) => return Err(malformed(format!("buffer {} has no data", index.0))),
        };
        let (index, stated, actual) = (index.0, buffer.byte_length.get(), bytes.len());
        if actual < stated {
            let reason = format!("buffer {index} is cut short: it has {actual} bytes of {stated}");
            return Err(malformed(reason));
        }
        Ok(slot.get_or_init(|| bytes))
    }

    fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return decode_data(uri);
        }
        let path = self.locate(uri)?;
        // Opening a named pipe would wait for ever.
        if path.metadata().is_ok_and(|it| !it.is_file()) {
            return Err(malformed(format!("its buffer {} is not a file", path.display())));
        }
        let attempt = format!("read its buffer {}", path.display());
        let bytes = load(&path, &attempt, self.limit, self.spent.get())?;
        self.spent.set(self.spent.get() + bytes.len());
        self.files.borrow_mut().push(path);
        Ok(bytes)
    }

    /// Only a relative path is followed: on Windows an absolute one can name another machine.
    fn locate(&self, uri: &str) -> Result<PathBuf> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        let has_scheme = decoded.split('/').next().is_some_and(|first| first.contains(':'));
        if has_scheme || decoded.starts_with('/') {
            return Err(unsupported(format!(
                "its buffer {} is not a relative path, and nothing is fetched from elsewhere",
                excerpt(uri)
            )));
        }
        let folder = self.folder.ok_or_else(|| {
            unsupported(format!("its buffer {} is another file; import by path", excerpt(uri)))
        })?;
        // Some exporters do not escape a percent sign in a name.
        let (path, literal) = (folder.join(&decoded), folder.join(uri));
        Ok(if !path.exists() && literal.exists() { literal } else { path })
    }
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
