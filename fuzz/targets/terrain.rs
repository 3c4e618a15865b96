//! A `SmoothGrid` after its header, and the surface that is made of it.

#![no_main]

use base64::prelude::{BASE64_STANDARD, Engine};

libfuzzer_sys::fuzz_target!(|chunks: &[u8]| {
    // Few changes leave a chunk whole, so a second try fills the last one with air, voxel by voxel.
    let grid = [&[1, 5], chunks].concat();
    read(&grid);
    if let Some(missing) = missing_voxels(chunks) {
        read(&[grid, vec![0; missing]].concat());
    }
});

fn read(grid: &[u8]) {
    let grid = BASE64_STANDARD.encode(grid);
    let model = format!(
        "<roblox version='4'><Item class='Terrain'><Properties>\
         <BinaryString name='SmoothGrid'>{grid}</BinaryString></Properties></Item></roblox>"
    );
    bolt_fuzz::read_hull_file(model.as_bytes());
}

/// How many voxels the last chunk lacks, if the bytes end between two of its runs.
fn missing_voxels(mut bytes: &[u8]) -> Option<usize> {
    let mut missing = 0usize;
    while !bytes.is_empty() {
        if missing == 0 {
            (bytes, missing) = (bytes.get(12..)?, 1 << 15);
            continue;
        }
        let head = 1 + usize::from(bytes[0] >> 6 & 1);
        let (length, count) = match bytes[0] >> 7 {
            0 => (head, 1),
            _ if *bytes.get(head)? == 0 => (head + 2, 1),
            _ => (head + 1, usize::from(bytes[head]) + 1),
        };
        (bytes, missing) = (bytes.get(length..)?, missing.checked_sub(count)?);
    }
    Some(missing)
}
