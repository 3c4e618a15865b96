//! Real files, against figures that were worked out independently.

use std::path::PathBuf;

use bolt_core::{Aabb, HullData, Point, Polytope, Vector};
use bolt_hulls::{HullFile, Part, encode};
use serde_json::Value;

use crate::damage::{flipped, is_sound};

fn real_files() -> Vec<(PathBuf, Value)> {
    let data = PathBuf::from(std::env::var_os("BOLT_SHARED").expect("BOLT_SHARED")).join("data");
    let expected: serde_json::Map<_, _> =
        serde_json::from_slice(&std::fs::read(data.join("expected.json")).unwrap()).unwrap();
    let files = expected.into_iter().filter(|(name, _)| name.starts_with("roblox/"));
    files.map(|(name, figures)| (data.join(name), figures)).collect()
}

fn vector(value: &Value) -> Vector {
    Vector::from_fn(|axis, _| value[axis].as_f64().unwrap() as f32)
}

fn assert_bounds(actual: &Aabb, expected: &Value) {
    let (min, max) = (vector(&expected[0]), vector(&expected[1]));
    let error = (actual.min().coords - min).amax().max((actual.max().coords - max).amax());
    assert!(error <= 1e-5 * (max - min).norm() + 1e-7 * max.amax(), "{actual:?}, not {expected}");
}

fn assert_hulls(data: &HullData, expected: &Value) {
    let hulls = || data.hulls().iter();
    assert_eq!(hulls().len(), expected["hulls"]);
    assert_eq!(hulls().map(|it| it.vertices().len()).sum::<usize>(), expected["vertices"]);
    assert_eq!(hulls().map(|it| it.triangles().len()).sum::<usize>(), expected["triangles"]);
    assert_bounds(&data.bounds(), &expected["bounds"]);
    let volume: f64 =
        hulls().map(|it| f64::from(Polytope::new(it.vertices()).unwrap().volume())).sum();
    let wanted = expected["volume"].as_f64().unwrap();
    assert!((volume - wanted).abs() <= 1e-5 * wanted + 1e-9, "{volume}, not {wanted}");
    if let Some(hash) = expected["blake3"].as_str() {
        assert_eq!(blake3::hash(&encode(data).unwrap()).to_string(), hash);
    }
}

fn assert_part(part: &Part, expected: &Value) {
    if matches!(expected["data"].as_str(), Some("none" | "key")) {
        return assert!(part.hulls().unwrap_err().kind().is_missing_data());
    }
    let (data, size) = (part.hulls().unwrap(), part.size().unwrap());
    if expected["hulls"].is_number() {
        assert_hulls(data, expected);
    }
    if expected["world_bounds"].is_array() {
        let (pose, scale) = (part.pose().unwrap(), size.component_div(&data.size()));
        let vertices = data.hulls().iter().flat_map(|hull| hull.placed_vertices());
        let placed = vertices.map(|it| pose * Point::from(it.coords.component_mul(&scale)));
        assert_bounds(&Aabb::from_points(placed), &expected["world_bounds"]);
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn every_real_file_has_the_expected_figures() {
    for (path, expected) in real_files() {
        println!("{}", path.display());
        let file = HullFile::open(&path).unwrap();
        let listed: Vec<_> = match (expected["parts"].as_array(), expected["exports"].as_array()) {
            (Some(parts), Some(exports)) => parts.iter().chain(exports).collect(),
            _ => vec![&expected],
        };
        assert_eq!(file.parts().len(), listed.len());
        for (part, expected) in file.parts().iter().zip(listed) {
            if expected["path"].is_array() {
                assert_eq!(Value::from(part.path().names()), expected["path"]);
            }
            assert_part(part, expected);
        }
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn a_real_place_is_the_same_world_in_both_containers() {
    let places =
        real_files().into_iter().filter(|(path, _)| path.file_stem().unwrap() == "fidelities");
    let files: Vec<_> = places.map(|(path, _)| HullFile::open(path).unwrap()).collect();
    for file in &files {
        let count = |kind| file.skipped().iter().filter(|it| it.reason.kind() == kind).count();
        assert_eq!(count(&bolt_hulls::ErrorKind::NotInWorld), 14);
        assert!(file.records().len() > 190, "{:#?}", file.skipped());
    }
    assert_eq!(files[0].records().len(), files[1].records().len());
    for (binary, xml) in files[0].records().iter().zip(files[1].records()) {
        assert_eq!((binary.path(), binary.can_collide()), (xml.path(), xml.can_collide()));
        assert!((binary.pose().to_matrix() - xml.pose().to_matrix()).amax() < 1e-4);
    }
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn real_files_survive_cuts_and_flipped_bits() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for (path, _) in real_files() {
        let bytes = std::fs::read(path).unwrap();
        for _ in 0..(10_000_000 / bytes.len()).min(1000) {
            refused += usize::from(!is_sound(&bytes[..rng.usize(..bytes.len())]));
            refused += usize::from(!is_sound(&flipped(&bytes, rng.usize(..8 * bytes.len()))));
        }
    }
    assert!(refused > 15_000, "{refused}");
}
