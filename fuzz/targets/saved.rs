//! Saved shapes, in a compact format and in a self-describing one.

#![no_main]

use bolt::{HullData, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(data) = postcard::from_bytes::<HullData>(bytes) {
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&data).unwrap()), Ok(data));
    }
    let shape = postcard::from_bytes(bytes).ok().or_else(|| serde_json::from_slice(bytes).ok());
    let Some(shape): Option<Shape> = shape else { return };
    bolt_fuzz::probe(&shape);

    // Whatever loads can be saved, and saving it again changes nothing.
    let saved = postcard::to_allocvec(&shape).unwrap();
    let again: Shape = postcard::from_bytes(&saved).unwrap();
    assert_eq!(postcard::to_allocvec(&again).unwrap(), saved);
});
