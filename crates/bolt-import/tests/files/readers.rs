//! OBJ, STL and PLY, as people save them and as they break.

use bolt_core::Point;
use bolt_import::{Axis, ImportOptions, Limits, import};

use crate::samples::*;

fn every_format() -> [Vec<u8>; 8] {
    let gltf = crate::gltf::document().to_string();
    let [obj, stl, ply, gltf, dae] =
        [OBJ.into(), stl(), ply(), gltf, collada()].map(String::into_bytes);
    [obj, stl, ply, gltf, dae, binary_stl("solid a"), binary_ply(false), binary_ply(true)]
}

#[test]
fn every_format_gives_the_same_triangles() {
    let padded = [binary_stl("solid\n"), vec![0; 64]].concat();
    for bytes in every_format().into_iter().chain([padded, binary_stl("ply\n")]) {
        assert_eq!(triangles(bytes), expected());
    }
}

#[test]
fn text_is_the_same_however_an_editor_saves_it() {
    for text in [OBJ.into(), stl(), ply()] {
        let wide = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
        let variants: [Vec<u8>; _] = [
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \n\n  ").into(),
            text.replace(' ', "\t").into(),
            text.replace(' ', "\u{a0}").into(),
            text.replace("1.5", "+15e-1").to_uppercase().into(),
            text.trim_end().into(),
            format!("\u{feff}{text}\x1a").into(),
            wide().flat_map(u16::to_le_bytes).collect(),
            wide().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in variants {
            assert_eq!(triangles(&bytes), expected(), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_latin_1_byte_in_a_name_or_a_comment_changes_nothing() {
    let gltf = crate::gltf::document().to_string().replacen('{', r#"{"extras":"a b","#, 1);
    let texts = [format!("o a b\n{OBJ}"), stl().replace("a vertex", "a b"), ply(), gltf];
    for mut bytes in texts.map(String::into_bytes).into_iter().chain([binary_ply(false)]) {
        let at = bytes.windows(3).position(|it| it == b"a b").unwrap();
        bytes[at] = 0xe9;
        assert_eq!(triangles(bytes), expected());
    }
}

#[test]
fn binary_ply_data_starts_after_any_line_ending_and_may_be_padded() {
    let clean = binary_ply(true);
    let end = clean.windows(11).position(|it| it == b"end_header\n").unwrap() + 11;
    for ending in ["\n", "\r\n", "\r"] {
        let header = str::from_utf8(&clean[..end]).unwrap().replace('\n', ending);
        let bytes = [header.as_bytes(), &clean[end..], b"\0\r\n"].concat();
        assert_eq!(triangles(&bytes), expected());
        assert_fails(read([&bytes[..], b"\xff"].concat()), "it holds more");
    }
}

#[test]
fn utf_32_and_utf_16_without_a_mark_are_refused_by_name() {
    let (folder, gltf) = (tempfile::tempdir().unwrap(), crate::gltf::document().to_string());
    for (name, text) in
        [("a.obj", OBJ.into()), ("a.stl", stl()), ("a.ply", ply()), ("a.gltf", gltf)]
    {
        let marked = format!("\u{feff}{text}");
        let variants: [Vec<u8>; _] = [
            marked.chars().flat_map(|it| u32::from(it).to_le_bytes()).collect(),
            marked.chars().flat_map(|it| u32::from(it).to_be_bytes()).collect(),
            text.chars().flat_map(|it| u32::from(it).to_le_bytes()).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ];
        for bytes in variants {
            let (path, cause) =
                (folder.path().join(name), "UTF-32, or UTF-16 without a byte-order mark");
            std::fs::write(&path, &bytes).unwrap();
            assert_fails(import(path, &ImportOptions::default()), cause);
            assert_fails(read(bytes), cause);
        }
    }
}

#[test]
fn obj_statements_that_are_not_geometry_change_nothing() {
    let obj = b"mtllib gone.mtl\nf 1/1 3/1 2/1\no \x95\\\nv 0 0 0 1\nv 1.5 \\\n0 0 # caf\xe9\nvn 0 0 1\n\
        v 0 2 0 0.5 0.5 0.5\nv 0 0 3\nl 1 2\nf -4//1 -3//1 -1//1\nf 1/1/1 4/1/1 3/1/1\nf 2 3 4\nv 9 9 9";
    assert_eq!(triangles(obj), expected());
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let comma = "\"1,5\" is not a number: it has a decimal comma";
    let cases = [
        (OBJ.replace('.', ","), format!("line 2: {comma}")),
        (stl().replace('.', ","), format!("line 6: {comma}")),
        (ply().replace("1.5", "1,5"), format!("line 12: {comma}")),
        (OBJ.replace("1.5", "nan"), "line 2: the coordinate \"nan\"".into()),
        (OBJ.replace("v 1.5", "v1.5"), "line 2: \"v1.5\" is no OBJ statement".into()),
        (OBJ.replace("1.5 ", ""), "line 2: a vertex needs 3 coordinates, but has 2".into()),
        (OBJ.replace("f 1 2 4", "f 1 2 5"), "line 6: a face uses vertex 5".into()),
        (OBJ.replace("f 1 2 4", "f 0 1 2"), "line 6: the corner \"0\"".into()),
        (OBJ.replace("f 1 2 4", "f 1 2 -5"), "line 6: the corner \"-5\"".into()),
        (OBJ.replace('f', "l"), "4 vertices, but no faces".into()),
        (stl().replace("endsolid", ""), "cut short".into()),
        (ply().replace("face 4", "face 3"), "line 18: it holds more".into()),
        (ply().replace("property float z", "property float w"), "`x`, `y` and `z`".into()),
        (ply().replace("3 1 2 3", "3 1 2 4"), "line 18: a face uses vertex 4".into()),
        ("version https://git-lfs".into(), "Git LFS pointer".into()),
    ];
    for (text, cause) in cases {
        assert_fails(read(text), &cause);
    }
    assert_fails(read(&binary_stl("solid")[..200]), "states 4 triangles, but it holds 2");
}

#[test]
fn a_changed_file_gives_an_error_or_a_sound_model() {
    let mut rng = fastrand::Rng::with_seed(1);
    for clean in every_format() {
        for _ in 0..2000 {
            let mut bytes = clean.clone();
            let (at, any) = (rng.usize(..bytes.len()), rng.u8(..));
            match rng.u8(..4) {
                0 => bytes.truncate(at),
                1 => bytes[at] = any,
                2 => bytes[at] = rng.u8(b'0'..=b'9'),
                _ => drop(bytes.splice(at..at, *b"4294967295")),
            }
            assert!(read(bytes).ok().is_none_or(|model| model.bounds().is_finite()));
        }
    }
}

#[test]
fn a_large_stl_has_each_position_once_in_the_order_of_its_first_use() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut corner = |_| Point::from([0; 3].map(|_| f32::from(random.u8(..16))));
    let corners: Vec<Point> = (0..9000).map(&mut corner).collect();
    let mut bytes = [&[0; 80][..], &3000u32.to_le_bytes()].concat();
    for triangle in corners.chunks(3) {
        let values = triangle.iter().flat_map(|at| at.iter()).flat_map(|it| it.to_le_bytes());
        bytes.extend([0; 12].into_iter().chain(values).chain([0; 2]));
    }
    let mut distinct = Vec::new();
    for at in &corners {
        distinct.extend((!distinct.contains(at)).then_some(*at));
    }
    let model = read(&bytes).unwrap();
    assert_eq!(model.positions(), distinct);
    assert!(model.triangles().as_flattened().iter().map(|&it| &distinct[it as usize]).eq(&corners));
}

#[test]
fn every_reader_keeps_to_the_limits() {
    for bytes in every_format() {
        let within = |file_bytes, vertices, triangles| {
            let limits = Limits::default()
                .with_file_bytes(file_bytes)
                .with_vertices(vertices)
                .with_triangles(triangles);
            read_with(&bytes, &ImportOptions::default().with_limits(limits))
        };
        assert!(within(bytes.len(), 4, 4).is_ok());
        assert_fails(within(bytes.len() - 1, 4, 4), "`file_bytes`");
        assert_fails(within(bytes.len(), 3, 4), "`vertices` of 3");
        assert_fails(within(bytes.len(), 4, 3), "`triangles` of 3");
    }
}

#[test]
#[cfg(not(feature = "roblox"))]
fn a_roblox_file_names_the_feature_that_reads_it() {
    assert_fails(read(r#"<roblox version="4"></roblox>"#), "feature `roblox`");
}

#[test]
#[cfg(feature = "roblox")]
fn a_limit_is_one_kind_of_error_in_models_and_in_roblox_files() {
    use bolt_core::{HullData, HullPiece, Vector};
    use bolt_hulls::{ModelFormat, encode_model};
    use bolt_import::FileErrorKind;

    let piece = HullPiece::centered(read(OBJ).unwrap().positions().into(), Vec::new()).unwrap();
    let data = HullData::new(Vector::repeat(1.0), vec![piece]).unwrap();
    let roblox = encode_model([("Spike", &data)], ModelFormat::Xml).unwrap();
    let options = ImportOptions::default().with_limits(Limits::default().with_vertices(3));
    for (bytes, part) in [(OBJ.as_bytes(), None), (&roblox, Some("Spike"))] {
        let error = read_with(bytes, &options).unwrap_err();
        assert!(matches!(error.kind(), FileErrorKind::LimitExceeded(it) if it.name == "vertices"));
        assert_eq!(error.part().map(|path| path.name()), part);
        assert_eq!(error.to_string().matches("Spike").count(), usize::from(part.is_some()));
    }
}

#[test]
fn scale_and_up_turn_a_model_without_mirroring_it() {
    let options = ImportOptions::default().with_scale(2.0).with_up(Axis::Y, Axis::Z);
    let expected = [[0., 0., 0.], [3., 0., 0.], [0., 0., 4.], [0., -6., 0.]].map(Point::from);
    assert_eq!(read_with(OBJ, &options).unwrap().positions(), expected);
    assert_fails(read_with(OBJ, &options.with_scale(-1.0)), "the scale is -1.0");
}
