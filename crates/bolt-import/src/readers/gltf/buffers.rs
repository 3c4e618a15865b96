//! Buffers and their views. Each is loaded, or decompressed, when first needed.

use std::borrow::Cow;
use std::cell::OnceCell;

use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};

use super::schema::{Document, Index, Meshopt};
use crate::file_error::{Result, check_limit, malformed};
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;

pub struct Buffers<'a> {
    document: &'a Document,
    chunk: Option<&'a [u8]>,
    pub nearby: &'a Nearby<'a>,
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    /// Only those that are compressed are filled.
    views: Vec<OnceCell<Vec<u8>>>,
    /// What they all expand to.
    pub decompressed_bytes: usize,
}

impl<'a> Buffers<'a> {
    pub fn new(
        document: &'a Document,
        chunk: Option<&'a [u8]>,
        nearby: &'a Nearby,
        soup: &mut Soup,
    ) -> Result<Self> {
        for buffer in document.buffers.iter().filter(|buffer| buffer.uri.is_some()) {
            soup.hold(buffer.byte_length.get())?;
        }
        let compressed = document.buffer_views.iter().filter_map(|view| view.meshopt());
        let decompressed_bytes = compressed.map(Meshopt::length).fold(0, usize::saturating_add);
        check_limit("decompressed_bytes", soup.limits.decompressed_bytes(), decompressed_bytes)?;
        soup.hold(decompressed_bytes)?;
        let buffers = vec![OnceCell::new(); document.buffers.len()];
        let views = vec![OnceCell::new(); document.buffer_views.len()];
        Ok(Self { document, chunk, nearby, buffers, views, decompressed_bytes })
    }

    pub fn view(&self, index: Index) -> Result<&[u8]> {
        let view = index.of(&self.document.buffer_views, "buffer view")?;
        let range = |buffer: Index, offset: Index, length: Index| {
            let bytes = self.buffer(buffer)?.get(offset.get()..);
            bytes.and_then(|it| it.get(..length.get())).ok_or_else(|| {
                malformed(format!(
                    "buffer view {} runs past the end of buffer {}",
                    index.0, buffer.0
                ))
            })
        };
        let Some(meshopt) = view.meshopt() else {
            return range(view.buffer, view.byte_offset, view.byte_length);
        };
        let slot = &self.views[index.get()];
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let source = range(meshopt.buffer, meshopt.byte_offset, meshopt.byte_length)?;
        let bytes = decompress(meshopt, source).map_err(|error| {
            malformed(format!("buffer view {} cannot be decompressed: {error}", index.0))
        })?;
        Ok(slot.get_or_init(|| bytes))
    }

    fn buffer(&self, index: Index) -> Result<&[u8]> {
        let (buffer, slot) =
            (index.of(&self.document.buffers, "buffer")?, &self.buffers[index.get()]);
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let bytes: Cow<_> = match (&buffer.uri, self.chunk) {
            (Some(uri), _) => self.nearby.fetch("buffer", uri)?.into(),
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
}

fn decompress(view: &Meshopt, source: &[u8]) -> Result<Vec<u8>, draco_gltf::GltfError> {
    let mode = MeshoptMode::from_name(&view.mode)?;
    let filter = MeshoptFilter::from_name(view.filter.as_deref().unwrap_or("NONE"))?;
    let mut bytes = vec![0; view.length()];
    decode_buffer_view(&mut bytes, source, mode, filter, view.count.get(), view.byte_stride.get())?;
    Ok(bytes)
}
