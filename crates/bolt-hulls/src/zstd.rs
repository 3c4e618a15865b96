//! Single Zstandard frames (RFC 8878), within a quota.

use std::io::Read;

use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::cursor::Cursor;
use crate::error::{damaged, expect_length};
use crate::quota::Quota;
use crate::{Error, Result};

const FRAME: &str = "zstd frame";

pub(crate) fn decompress(mut frame: &[u8], quota: &mut Quota) -> Result<Vec<u8>> {
    let mut stream = StreamingDecoder::new(&mut frame).map_err(undecodable)?;
    // Zero stands for a length that is not stated.
    let stated = usize::try_from(stream.decoder.content_size()).unwrap_or(usize::MAX);
    quota.decompressed_bytes.check(stated)?;
    quota.check_expansion(stated)?;
    let mut content = Vec::new();
    let mut buffer = [0; 1 << 14];
    while let count @ 1.. = stream.read(&mut buffer).map_err(undecodable)? {
        quota.decompressed_bytes.spend(count)?;
        quota.check_expansion(content.len() + count)?;
        content.extend_from_slice(&buffer[..count]);
    }
    if stated != 0 {
        expect_length("the zstd frame's content", stated, content.len())?;
    }
    let checksum = stream.decoder.get_checksum_from_data();
    if checksum.is_some() && checksum != stream.decoder.get_calculated_checksum() {
        return Err(damaged(FRAME, "its checksum is wrong"));
    }
    Cursor::new(frame).finish("the zstd frame")?;
    content.shrink_to_fit();
    Ok(content)
}

fn undecodable(error: impl std::fmt::Display) -> Error {
    damaged(FRAME, error)
}

/// A frame that states its content's length, as the plugin's do. The encoder leaves that out.
pub(crate) fn compress(content: &[u8]) -> Vec<u8> {
    const DESCRIPTOR_AT: usize = 4;
    const LENGTH_AT: usize = 6;
    const EIGHT_BYTE_LENGTH: u8 = 0b1100_0000;
    const SINGLE_SEGMENT: u8 = 0b0010_0000;
    let mut frame = compress_to_vec(content, CompressionLevel::Fastest);
    if frame[DESCRIPTOR_AT] & (EIGHT_BYTE_LENGTH | SINGLE_SEGMENT) == 0 {
        frame[DESCRIPTOR_AT] |= EIGHT_BYTE_LENGTH;
        frame.splice(LENGTH_AT..LENGTH_AT, (content.len() as u64).to_le_bytes());
    }
    frame
}
