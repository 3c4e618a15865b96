//! Binary models and places, with the exports in them. Seed it with uncompressed chunks too.

#![no_main]

use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !bytes.starts_with(b"<roblox!") {
        return Corpus::Reject;
    }
    bolt_fuzz::read_hull_file(bytes);
    Corpus::Keep
});
