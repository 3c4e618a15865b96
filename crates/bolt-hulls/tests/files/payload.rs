use bolt_core::{HullData, HullPiece, Point, ShapeError, Vector};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::{LimitExceeded, Limits, decode, decode_with, encode};

use crate::{patched, rubble};

#[test]
fn a_payload_reads_back_bit_for_bit() {
    for count in [0, 1, 50] {
        let bytes = encode(&rubble(count)).unwrap();
        assert_eq!(bytes.len(), 24 + count * (20 + 4 * 12 + 4 * 6));
        assert_eq!(decode(&bytes).unwrap(), rubble(count));
    }
}

#[test]
fn every_cut_is_an_error() {
    let bytes = encode(&rubble(2)).unwrap();
    for end in 4..bytes.len() {
        assert_fails!(decode(&bytes[..end]), Truncated { .. });
    }
}

#[test]
fn each_kind_of_damage_has_its_own_error() {
    let bytes = encode(&rubble(1)).unwrap();
    let with = |at, patch: &[u8]| decode(&patched(&bytes, at, patch));
    assert_fails!(decode(b""), UnknownFormat { .. });
    assert!(assert_fails!(with(0, b"glTF"), UnknownFormat { .. }).contains("glTF"));
    assert_fails!(with(4, &[2]), UnsupportedVersion { version: 2, .. });
    assert_fails!(with(8, &(-1f32).to_le_bytes()), Shape(ShapeError::InvalidSize { .. }));
    assert_fails!(with(24, &f32::NAN.to_le_bytes()), Shape(ShapeError::InvalidOffset { .. }));
    assert_fails!(with(56, &f32::NAN.to_le_bytes()), Shape(ShapeError::InvalidVertex { .. }));
    let message = assert_fails!(with(92, &[4]), Shape(ShapeError::IndexOutOfRange { .. }));
    assert_eq!(message, "hull 0: triangle 0 uses vertex 4, but there are 4 vertices");
    assert_fails!(decode(&[&bytes[..], &[0]].concat()), TrailingBytes { count: 1, .. });
    for count_at in [20, 36, 40] {
        assert_fails!(with(count_at, &[255; 4]), Truncated { .. });
    }
}

#[test]
fn limits_allow_exactly_their_value() {
    let bytes = encode(&rubble(3)).unwrap();
    let exact = Limits::default().with_hulls(3).with_vertices(12).with_file_bytes(bytes.len());
    assert_eq!(decode_with(&bytes, &exact).unwrap(), rubble(3));
    let within = |limits| decode_with(&bytes, &limits);
    assert_fails!(
        within(Limits::default().with_hulls(2)),
        LimitExceeded(LimitExceeded { name: "hulls", .. })
    );
    assert_fails!(
        within(Limits::default().with_vertices(11)),
        LimitExceeded(LimitExceeded { name: "vertices", .. })
    );
    assert_fails!(
        within(Limits::default().with_file_bytes(9)),
        LimitExceeded(LimitExceeded { name: "file_bytes", .. })
    );
}

#[test]
fn a_hull_that_sixteen_bits_cannot_index_is_refused() {
    let cloud = |count: u32| {
        let points = vec![Point::origin(); count as usize];
        let piece = HullPiece::centered(points, vec![[0, 1, count - 1]]).unwrap();
        HullData::new(Vector::zeros(), vec![piece]).unwrap()
    };
    assert_eq!(decode(&encode(&cloud(65_536)).unwrap()).unwrap(), cloud(65_536));
    assert_fails!(encode(&cloud(65_537)), TooLarge { count: 65_537, .. });
}
