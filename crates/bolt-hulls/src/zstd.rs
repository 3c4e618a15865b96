//! Single Zstandard frames (RFC 8878), within a quota.

use ruzstd::decoding::errors::FrameDecoderError;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::cursor::Cursor;
use crate::error::{damaged, expect_length};
use crate::quota::Quota;
use crate::{Error, Result};

const FRAME: &str = "zstd frame";

/// The most that one block expands to.
const BLOCK_BYTES: usize = 128 << 10;

pub(crate) fn decompress(mut frame: &[u8], quota: &mut Quota) -> Result<Vec<u8>> {
    let (window, mut decoder) = (window_of(frame), FrameDecoder::new());
    decoder.init(&mut frame).map_err(undecodable)?;
    // Zero stands for a length that is not stated.
    let stated = usize::try_from(decoder.content_size()).unwrap_or(usize::MAX);
    quota.decompressed_bytes.check(stated)?;
    quota.check_expansion(stated)?;
    let mut content = Vec::new();
    while !decoder.is_finished() {
        let kept = window.min(decoder.blocks_decoded().saturating_mul(BLOCK_BYTES));
        quota.check_expansion(content.len() + kept)?;
        decoder
            .decode_blocks(&mut frame, BlockDecodingStrategy::UptoBlocks(1))
            .map_err(undecodable)?;
        quota.decompressed_bytes.spend(decoder.can_collect())?;
        quota.check_expansion(content.len() + decoder.can_collect())?;
        decoder.collect_to_writer(&mut content).map_err(undecodable)?;
    }
    if stated != 0 {
        expect_length("the zstd frame's content", stated, content.len())?;
    }
    let checksum = decoder.get_checksum_from_data();
    if checksum.is_some() && checksum != decoder.get_calculated_checksum() {
        return Err(damaged(FRAME, "its checksum is wrong"));
    }
    Cursor::new(frame).finish("the zstd frame")?;
    content.shrink_to_fit();
    Ok(content)
}

/// How much content the decoder keeps to itself until the end. It says so only when it refuses.
fn window_of(frame: &[u8]) -> usize {
    let mut decoder = FrameDecoder::new();
    decoder.set_max_window_size(0);
    match decoder.init(frame) {
        Err(FrameDecoderError::WindowSizeTooBig { requested, .. }) => {
            usize::try_from(requested).unwrap_or(usize::MAX)
        }
        _ => 0,
    }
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
