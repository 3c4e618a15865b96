use std::sync::Arc;

use bolt_core::{ShapeError, Vector};
use bolt_hulls::ErrorKind::*;
use bolt_hulls::{Export, HullFile, Limits, ModelFormat, encode_model};
use md5::{Digest, Md5};
use rbx_dom_weak::InstanceBuilder;
use rbx_dom_weak::types::*;

use crate::rubble;
use crate::samples::*;

fn export_folder(export: &Export, extra: Attributes) -> InstanceBuilder {
    let attributes = extra
        .with("Format", "BoltHulls")
        .with("Hash", export.hash.as_str())
        .with("ByteLength", export.byte_length as f64)
        .with("StoredLength", export.stored_length as f64);
    let chunk = |(name, text): &(String, String)| {
        InstanceBuilder::new("StringValue").with_name(name).with_property("Value", text.as_str())
    };
    group("Folder", export.chunks.iter().map(chunk)).with_property("Attributes", attributes)
}

#[test]
fn parts_are_listed_depth_first_and_a_bad_one_hides_no_other() {
    let sound = tetrahedron();
    let model = [
        mesh("Cut", &sound[..70]).with_child(old_union("Old", &sound)),
        part("Part", "Plain"),
        mesh("Empty", b""),
        mesh("Negative", &sound).with_property("Size", Vector3::new(1.0, -1.0, 1.0)),
        mesh("Unscaled", &sound).with_property("InitialSize", Vector3::new(1.0, 0.0, 1.0)),
    ];
    for file in files([group("Model", model), mesh("Box", BLOCK)]) {
        let inside = ["Cut", "Cut.Old", "Empty", "Negative", "Unscaled"];
        assert_eq!(paths(&file)[..5], inside.map(|name| format!("Model.{name}")));
        let cut = assert_fails!(file.decode("Cut"), Truncated { .. });
        assert!(cut.starts_with("part \"Model.Cut\": hull 0: truncated"), "{cut}");
        assert_fails!(file.decode("Empty"), NoCollisionData);
        assert_fails!(file.decode("Negative"), Shape(ShapeError::InvalidSize { name: "Size", .. }));
        assert_fails!(file.decode("Unscaled"), InvalidProperty { name: "InitialSize", .. });
        assert_eq!(file.decode("Box").unwrap().bounds().size(), Vector::new(2.0, 4.0, 6.0));
        let old = file.find("Old").unwrap();
        assert_eq!((old.class(), old.size()), ("UnionOperation", Some(Vector::new(4.0, 2.0, 3.0))));
        assert_eq!(old.hulls().unwrap().size(), Vector::new(2.0, 4.0, 6.0));
    }
}

#[test]
fn equal_blobs_are_shared_and_count_once_against_the_limits() {
    let blob = tetrahedron();
    let other_size = mesh("D", &blob).with_property("InitialSize", Vector3::new(1.0, 1.0, 1.0));
    for bytes in containers([mesh("A", &blob), mesh("B", &blob), old_union("C", &blob), other_size])
    {
        let file = HullFile::from_bytes_with(&bytes, &Limits::default().with_hulls(2)).unwrap();
        let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| file.decode(name).unwrap());
        assert!(Arc::ptr_eq(&a, &b) && Arc::ptr_eq(&a, &c));
        assert_eq!((d.hulls(), d.size()), (a.hulls(), Vector::repeat(1.0)));
    }
}

#[test]
fn a_flat_mesh_needs_no_initial_size_across_its_plane() {
    let square = [[0., 0., 0.], [2., 0., 0.], [2., 4., 0.], [0., 4., 0.]];
    let pane = mesh("Pane", &blob(3, &plain_hull(&square, &[[0, 1, 2], [0, 2, 3]])));
    for file in files([pane.with_property("InitialSize", Vector3::new(2.0, 4.0, 0.0))]) {
        assert_eq!(file.decode("Pane").unwrap().size(), Vector::new(2.0, 4.0, 3.0));
    }
}

#[test]
fn a_key_finds_its_blob_by_hash() {
    let digest = u128::from_be_bytes(Md5::digest(tetrahedron()).into());
    let key = |digest: u128| format!("CSGK{digest:032x}").into_bytes();
    let values = [BLOCK, &tetrahedron()].map(|blob| {
        InstanceBuilder::new("BinaryStringValue").with_property("Value", BinaryString::from(blob))
    });
    let unions = [old_union("Found", &key(digest)), old_union("Lost", &key(7))];
    for file in files([group("Workspace", unions), group("CSGDictionaryService", values)]) {
        assert_eq!(file.decode("Found").unwrap().hulls()[0].vertices().len(), 4);
        assert_fails!(file.decode("Lost"), UnresolvedKey { key: 7, .. });
    }
}

#[test]
fn a_part_is_found_by_any_unique_end_of_its_path() {
    let house = group("Model", [mesh("Door", BLOCK), mesh("a/b.c", BLOCK)]).with_name("House");
    let [file, ..] = files([house, mesh("Door", BLOCK)]);
    let found = |name| file.find(name).map(|part| part.path().to_string());
    for name in ["House.Door", "House/Door", "/House/Door"] {
        assert_eq!(found(name).unwrap(), "House.Door");
    }
    assert_eq!(found("/Door").unwrap(), "Door");
    assert_eq!(found("a/b.c").unwrap(), "House.a/b.c");
    let ambiguous = assert_fails!(found("Door"), AmbiguousPart { count: 2, .. });
    assert!(ambiguous.ends_with("0  \"House.Door\"\n    2  \"Door\""), "{ambiguous}");
    for name in ["oor", "b.c", "", "House", "/a/b.c"] {
        assert!(assert_fails!(found(name), UnknownPart { count: 3, .. }).contains("House.Door"));
    }
}

#[test]
fn an_export_is_found_among_attributes_of_every_type() {
    let (origin, black) = (Vector3::new(1.0, 2.0, 3.0), Color3::new(0.0, 0.0, 0.0));
    let (udim, pair) = (UDim::new(1.0, 2), Vector2::new(1.0, 2.0));
    let others: [Variant; 15] = [
        true.into(),
        BrickColor::Alder.into(),
        udim.into(),
        UDim2::new(udim, udim).into(),
        pair.into(),
        origin.into(),
        black.into(),
        Rect::new(pair, pair).into(),
        NumberRange::new(0.0, 1.0).into(),
        NumberSequence { keypoints: vec![NumberSequenceKeypoint::new(0.0, 1.0, 0.0); 2] }.into(),
        ColorSequence { keypoints: vec![ColorSequenceKeypoint::new(0.0, black); 2] }.into(),
        CFrame::new(origin, Matrix3::identity()).into(),
        CFrame::new(origin, Matrix3::new(origin, origin, origin)).into(),
        EnumItem { ty: "Material".into(), value: 256 }.into(),
        Font::default().into(),
    ];
    let extra = (others.into_iter().enumerate())
        .fold(Attributes::new(), |all, (index, value)| all.with(format!("A{index}"), value));
    let export = Export::encode(&rubble(2)).unwrap();
    let folder = |name, extra| export_folder(&export, extra).with_name(name);
    let counted = |count: f64| Attributes::new().with("ChunkCount", count);
    let folders = [
        folder("Sound", extra.with("ChunkCount", 1)),
        folder("Negative", counted(-1.0)),
        folder("Half", counted(0.5)),
        folder("Uncounted", Attributes::new()),
    ];
    for file in files([group("Folder", folders)]) {
        assert_eq!(*file.decode("Sound").unwrap(), rubble(2));
        assert_fails!(file.decode("Negative"), InvalidProperty { name: "ChunkCount", .. });
        assert_fails!(file.decode("Half"), InvalidProperty { name: "ChunkCount", .. });
        assert_fails!(file.decode("Uncounted"), MissingProperty { name: "ChunkCount", .. });
    }
}

#[test]
fn written_models_read_back_here_and_in_the_reference_crates() {
    let (name, small, large) = ("<Röck> & \"co\"", rubble(1), rubble(3000));
    for format in [ModelFormat::Binary, ModelFormat::Xml] {
        let bytes = encode_model([(name, &small), ("Scree", &large)], format).unwrap();
        let file = HullFile::from_bytes(&bytes).unwrap();
        assert_eq!(*file.decode(name).unwrap(), small);
        assert_eq!(*file.decode("/Collisions/Hulls/Scree").unwrap(), large);

        let dom = match format {
            ModelFormat::Binary => rbx_binary::from_reader(&bytes[..]).unwrap(),
            _ => rbx_xml::from_reader_default(&bytes[..]).unwrap(),
        };
        let mut again = Vec::new();
        rbx_binary::to_writer(&mut again, &dom, dom.root().children()).unwrap();
        let again = HullFile::from_bytes(&again).unwrap();
        assert_eq!(paths(&again), paths(&file));
        assert_eq!(*again.decode("Scree").unwrap(), large);

        let empty = encode_model([], format).unwrap();
        assert!(HullFile::from_bytes(&empty).unwrap().parts().is_empty());
    }
}

#[test]
fn names_that_could_not_be_read_back_are_refused() {
    let data = rubble(1);
    for names in [["A", "A"], ["A", ""], ["A", "bell\x07"]] {
        let written = encode_model(names.map(|name| (name, &data)), ModelFormat::Xml);
        assert_fails!(written, InvalidName { .. });
    }
}

#[test]
fn a_file_opened_by_path_is_named_in_every_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.txt");
    let missing = HullFile::open(&path).unwrap_err();
    assert!(matches!(missing.kind(), Io { kind: std::io::ErrorKind::NotFound, .. }));
    std::fs::write(&path, &containers([mesh("Empty", b"")])[0]).unwrap();
    let file = HullFile::open(&path).unwrap();
    let too_long = HullFile::open_with(&path, &Limits::default().with_file_bytes(9)).unwrap_err();
    let [empty, unknown] = ["Empty", "Other"].map(|name| file.decode(name).unwrap_err());
    for error in [missing, too_long, empty, unknown] {
        assert!(error.to_string().starts_with(&format!("{}: ", path.display())), "{error}");
    }
}
