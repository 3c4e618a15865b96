use std::sync::Arc;

use bolt_core::{HullData, Point, ShapeError, Vector};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::{HullFile, Result};

use crate::samples::*;
use crate::{TETRAHEDRON, patched};

fn read(blob: &[u8]) -> Result<Arc<HullData>> {
    HullFile::from_bytes(blob)?.parts()[0].hulls().cloned()
}

#[test]
fn every_plain_version_gives_all_its_hulls() {
    for version in [3, 5, 6, 7] {
        let data = read(&blob(version, &plain_hull(&CORNERS, &TETRAHEDRON).repeat(3))).unwrap();
        assert_eq!(data.hulls().len(), 3);
        assert_eq!(data.size(), Vector::new(2.0, 4.0, 6.0));
        assert_eq!(data.hulls()[2].offset(), Vector::new(1.0, 2.0, 3.0));
    }
}

#[test]
fn coded_hulls_follow_raw_ones_with_the_triangles_of_their_symbols() {
    let data = read(&blob(8, &coded_payload(&["CCLRE", "CCLCSEE", "CCLRE", "CRE"]))).unwrap();
    assert_eq!(data.hulls().len(), 5);
    assert_eq!(data.hulls()[0].offset(), Vector::new(1.0, 2.0, 3.0));
    let five = [[0, 1, 2], [3, 0, 2], [4, 3, 2], [1, 4, 2], [3, 4, 1], [0, 3, 1]];
    let six = [[5, 4, 1], [3, 5, 1], [0, 3, 1], [4, 5, 3]];
    assert_eq!(data.hulls()[1].triangles(), five);
    assert_eq!(data.hulls()[2].triangles(), [&five[..4], &six].concat());
    assert_eq!(data.hulls()[3].triangles(), five);
    assert_eq!(data.hulls()[3].placed_vertices().next().unwrap().x, 11.0);
}

#[test]
fn symbols_that_close_no_surface_are_damage() {
    for symbols in ["CCLRR", "CCEEE", "LRCCE", "SEC", "CSE", "CCRE"] {
        assert_fails!(read(&blob(8, &coded_payload(&[symbols]))), Damaged { .. });
    }
}

#[test]
fn cleaning_welds_drops_and_renumbers_but_keeps_flat_hulls() {
    let square =
        [[9., 9., 9.], [0., 0., 0.], [2., 0., 0.], [2., 2., 0.], [0., 2., 0.], [-0., 0., 0.]];
    let untidy = plain_hull(&square, &[[1, 5, 0], [3, 2, 1], [5, 4, 3]]);
    let triangle = plain_hull(&CORNERS, &[[0, 1, 2], [2, 1, 0]]);
    let data = read(&blob(3, &[triangle.clone(), untidy].concat())).unwrap();
    let [hull] = data.hulls() else { panic!("{data:?}") };
    let expected = [3, 2, 1, 4].map(|index| Point::from(square[index]));
    assert!(hull.placed_vertices().eq(expected));
    assert_eq!(hull.triangles(), [[0, 1, 2], [2, 3, 0]]);
    assert_fails!(read(&blob(3, &triangle)), NoHulls);
}

#[test]
fn a_block_is_a_box_wound_outward() {
    let data = read(BLOCK).unwrap();
    let hull = &data.hulls()[0];
    assert_eq!((hull.vertices().len(), hull.triangles().len()), (8, 12));
    for corners in hull.triangles() {
        let [a, b, c] = corners.map(|index| hull.vertices()[index as usize].coords);
        assert_eq!(a.cross(&b).dot(&c), 0.5);
    }
}

#[test]
fn each_kind_of_damage_has_its_own_error() {
    let sound = tetrahedron();
    let with = |at, patch: &[u8]| read(&patched(&sound, at, patch));
    for version in [1, 2, 4, 9] {
        assert_fails!(with(6, &[version]), UnsupportedVersion { format: "CSGPHS", .. });
    }
    assert!(assert_fails!(with(14, &[1]), Damaged { .. }).contains("transform"));
    assert_fails!(with(50, &[255; 4]), Truncated { .. });
    assert_fails!(with(62, &f32::INFINITY.to_le_bytes()), Shape(ShapeError::InvalidVertex { .. }));
    assert_fails!(with(114, &[9]), Shape(ShapeError::IndexOutOfRange { index: 9, .. }));
    for end in 11..sound.len() {
        assert_fails!(read(&sound[..end]), Truncated { .. });
    }
    assert_fails!(read(b"CSGK0123"), Damaged { what: "CSGK key", .. });
    assert_fails!(read(format!("CSGK{:032x}", 255).as_bytes()), UnresolvedKey { key: 255, .. });
}
