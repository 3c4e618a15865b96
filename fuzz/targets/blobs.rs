//! BLTH payloads, and CSGPHS and CSGK blobs.

#![no_main]

use bolt::hulls::{decode_with, encode};
use bolt_fuzz::{limits, read_hull_file};

const VERSION_8_HEADER: &[u8] = b"CSGPHS\x08\0\0\0\0\0";
/// The magic, no flags, and a window of one block.
const ZSTD_HEADER: &[u8] = b"\x28\xb5\x2f\xfd\0\x38";
const ZSTD_BLOCK_BYTES: usize = 1 << 17;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(data) = decode_with(bytes, &limits()) {
        assert_eq!(encode(&data).unwrap(), bytes);
    }
    read_hull_file(bytes);
    read_hull_file(&version_8_blob(bytes));
});

/// A blob whose payload is stored uncompressed, so that mutations reach the mesh decoder.
fn version_8_blob(payload: &[u8]) -> Vec<u8> {
    let payload = &payload[..payload.len().min(ZSTD_BLOCK_BYTES)];
    let last_raw_block = ((payload.len() as u32) << 3 | 1).to_le_bytes();
    [VERSION_8_HEADER, ZSTD_HEADER, &last_raw_block[..3], payload].concat()
}
