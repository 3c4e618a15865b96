//! Cuts and flipped bits, which must never panic, hang or exhaust memory.

use bolt_hulls::{HullFile, ModelFormat, encode_model};
use rbx_dom_weak::types::{CFrame, Matrix3, Vector3};

use crate::samples::*;
use crate::{patched, rubble};

pub fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    patched(bytes, bit / 8, &[bytes[bit / 8] ^ 1 << (bit % 8)])
}

/// Whether the file and all its parts read without an error.
pub fn is_sound(bytes: &[u8]) -> bool {
    HullFile::from_bytes(bytes).is_ok_and(|file| file.parts().iter().all(|it| it.hulls().is_ok()))
}

fn samples() -> Vec<Vec<u8>> {
    let coded = blob(8, &coded_payload(&["CCLCSEE"]));
    let frame = CFrame::new(Vector3::new(1.0, 2.0, 3.0), Matrix3::identity());
    let parts = [mesh("A", &coded).with_property("CFrame", frame), old_union("B", &tetrahedron())];
    let exports = [ModelFormat::Binary, ModelFormat::Xml]
        .map(|format| encode_model([("Rock", &rubble(1))], format).unwrap());
    containers([group("Model", parts)]).into_iter().chain(exports).chain([coded]).collect()
}

#[test]
fn every_cut_is_an_error() {
    for bytes in samples() {
        assert!(is_sound(&bytes));
        for end in 0..bytes.trim_ascii_end().len() {
            assert!(HullFile::from_bytes(&bytes[..end]).is_err(), "cut at {end}");
        }
    }
}

#[test]
fn flipped_bits_end_in_an_answer_or_an_error() {
    for bytes in samples() {
        let bits = (0..8 * bytes.len()).step_by(3);
        assert!(bits.filter(|&bit| !is_sound(&flipped(&bytes, bit))).count() > bytes.len() / 2);
    }
}

#[test]
fn flipped_bits_inside_a_coded_payload_end_in_an_answer_or_an_error() {
    let payload = coded_payload(&["CCLRE", "CCLCSEE", "CCLCSEE"]);
    let is_refused = |&bit: &usize| !is_sound(&blob(8, &flipped(&payload, bit)));
    assert!((0..8 * payload.len()).filter(is_refused).count() > payload.len());
}

#[test]
fn an_altered_export_never_yields_other_hulls() {
    let bytes = encode_model([("Rock", &rubble(2))], ModelFormat::Binary).unwrap();
    for bit in 0..8 * bytes.len() {
        let decoded = HullFile::from_bytes(&flipped(&bytes, bit)).and_then(|it| it.decode("Rock"));
        assert!(decoded.ok().is_none_or(|data| *data == rubble(2)), "bit {bit}");
    }
}
