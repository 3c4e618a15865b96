//! OBJ, STL, PLY, glTF and GLB.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    bolt_fuzz::read_model(bytes);
});
