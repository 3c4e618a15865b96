//! The plugin's wrapper around a payload: one zstd frame, cut into Base64 chunks, and a hash.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use bolt_core::HullData;

use crate::error::{damaged, expect_length};
use crate::quota::Quota;
use crate::{ErrorKind, Limits, Result, blth, zstd};

/// The bytes of a frame in one chunk, which make the 100,000 characters that the plugin allows.
const CHUNK_BYTES: usize = 75_000;
const CHUNK_CHARACTERS: usize = CHUNK_BYTES / 3 * 4;

/// The attributes and children of the `Folder` in which the Studio plugin stores a mesh.
///
/// To read one that came by some other way than a file, fill in a default one and decode it.
///
/// ```
/// # use bolt::{HullData, HullPiece, Point, Vector};
/// # let data = HullData::new(Vector::repeat(1.0), vec![HullPiece::centered(vec![Point::origin()], vec![])?])?;
/// let export = bolt::hulls::Export::encode(&data)?;
/// assert_eq!(export.chunks[0].0, "000000");
/// assert_eq!(export.decode()?, data);
/// # Ok::<(), bolt::hulls::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// `ByteLength`: the length of the payload.
    pub byte_length: usize,
    /// `StoredLength`: the length of its zstd frame.
    pub stored_length: usize,
    /// `Hash`: the payload's Blake3, in hexadecimal.
    pub hash: String,
    /// `ChunkCount`: how many chunks there should be.
    pub chunk_count: usize,
    /// The name and value of each `StringValue`, in any order.
    pub chunks: Vec<(String, String)>,
}

impl Export {
    /// Wraps hulls as the plugin does.
    ///
    /// # Errors
    /// As for [`encode`](crate::encode).
    pub fn encode(data: &HullData) -> Result<Self> {
        let payload = blth::encode(data)?;
        let frame = zstd::compress(&payload);
        let chunks: Vec<_> = (frame.chunks(CHUNK_BYTES).enumerate())
            .map(|(index, bytes)| (chunk_name(index), BASE64_STANDARD.encode(bytes)))
            .collect();
        Ok(Self {
            byte_length: payload.len(),
            stored_length: frame.len(),
            hash: blake3::hash(&payload).to_string(),
            chunk_count: chunks.len(),
            chunks,
        })
    }

    /// Unwraps the hulls, within the default [`Limits`].
    ///
    /// # Errors
    /// If a chunk is missing, repeated or damaged, a length or the hash is wrong, or the payload
    /// is invalid.
    pub fn decode(&self) -> Result<HullData> {
        self.decode_with(&Limits::default())
    }

    /// As [`Export::decode`], within the given limits.
    ///
    /// # Errors
    /// As for [`Export::decode`].
    pub fn decode_with(&self, limits: &Limits) -> Result<HullData> {
        self.read(&mut Quota::new(limits))
    }

    pub(crate) fn read(&self, quota: &mut Quota) -> Result<HullData> {
        let frame = self.join_chunks()?;
        expect_length("the compressed data (StoredLength)", self.stored_length, frame.len())?;
        let payload = zstd::decompress(&frame, quota)?;
        expect_length("the payload (ByteLength)", self.byte_length, payload.len())?;
        let actual = blake3::hash(&payload).to_string();
        if !actual.eq_ignore_ascii_case(&self.hash) {
            return Err(ErrorKind::WrongHash { stated: self.hash.clone(), actual }.into());
        }
        blth::read(&payload, quota)
    }

    fn join_chunks(&self) -> Result<Vec<u8>> {
        let mut by_name = HashMap::<&str, Vec<&str>>::new();
        for (name, text) in &self.chunks {
            by_name.entry(name).or_default().push(text);
        }
        let mut frame = Vec::new();
        for name in (0..self.chunk_count).map(chunk_name) {
            match by_name.get(name.as_str()).map(Vec::as_slice) {
                Some([text]) => append_chunk(&mut frame, &name, text)?,
                Some(_) => return Err(ErrorKind::RepeatedChunk { name }.into()),
                None => return Err(ErrorKind::MissingChunk { name }.into()),
            }
        }
        Ok(frame)
    }
}

pub(crate) fn chunk_name(index: usize) -> String {
    format!("{index:06}")
}

fn append_chunk(frame: &mut Vec<u8>, name: &str, text: &str) -> Result<()> {
    let length = text.len();
    if !(1..=CHUNK_CHARACTERS).contains(&length) {
        let detail = format!("chunk {name} has {length} characters, not 1 to {CHUNK_CHARACTERS}");
        return Err(damaged("export", detail));
    }
    BASE64_STANDARD
        .decode_vec(text, frame)
        .map_err(|error| damaged("export", format!("chunk {name} is not Base64: {error}")))
}
