//! What lies within a COLLADA file's root.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    bolt_fuzz::read_model(&[b"<COLLADA>", bytes, b"</COLLADA>"].concat());
});
