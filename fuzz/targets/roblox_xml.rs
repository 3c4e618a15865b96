//! XML models and places in any encoding, with the exports in them.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| bolt_fuzz::read_hull_file(bytes));
