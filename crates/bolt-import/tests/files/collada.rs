//! COLLADA's units, nodes, lists of faces and skins.

use bolt_import::{Axis, ImportOptions, Limits, import_bytes};

use crate::samples::*;

fn with_faces(kind: &str, content: &str) -> String {
    let inputs = r##"<input semantic="NORMAL" source="#n" offset="0"/><input semantic="VERTEX" source="#v" offset="1"/>"##;
    collada().replace(TRIANGLES, &format!("<{kind}>{inputs}{content}</{kind}>"))
}

/// Each corner after an index that is not read.
fn corners(tag: &str, vertices: &[u32]) -> String {
    format!("<{tag}>{}</{tag}>", String::from_iter(vertices.iter().map(|it| format!("-1 {it}\n"))))
}

#[test]
fn units_become_meters_and_the_up_axis_turns_only_on_request() {
    let text = collada().replace(r#"meter="1""#, r#"meter="0.01""#).replace("Z_UP", "Y_UP");
    let file = import_bytes(text.as_bytes(), &ImportOptions::default().with_scale(100.0)).unwrap();
    assert_eq!(file.up(), Some(Axis::Y));
    assert_spans(file.model().unwrap(), [0.0; 3], [1.5, 2.0, 3.0]);
    let upright = ImportOptions::default().with_scale(100.0).with_upright(Axis::Z);
    assert_spans(&read_with(&text, &upright).unwrap(), [0.0, -3.0, 0.0], [1.5, 0.0, 2.0]);
    assert_spans(
        &read_with(&text, &upright.with_up(Axis::Z, Axis::Z)).unwrap(),
        [0.0; 3],
        [1.5, 2.0, 3.0],
    );
}

#[test]
fn nodes_place_their_instances_and_a_mirror_keeps_the_outside() {
    let nodes = r##"<translate>10 0 0</translate><rotate>0 0 1 90</rotate><instance_node url="#part"/>
        <node><matrix>nan</matrix><instance_camera url="#eye"/></node>"##;
    let library = format!(
        r#"<library_nodes><node id="part"><matrix>1 0 0 0 0 1 0 0 0 0 1 5 0 0 0 1</matrix>
        <scale>-2 1 1</scale>{INSTANCE}</node></library_nodes><scene>"#
    );
    let model = read(collada().replace(INSTANCE, nodes).replace("<scene>", &library)).unwrap();
    assert_spans(&model, [8.0, -3.0, 5.0], [10.0, 0.0, 8.0]);
    assert!((signed_volume(&model) - 3.0).abs() < 1e-4);
}

#[test]
fn every_list_of_faces_becomes_triangles() {
    let each = FACES.map(|face| corners("p", &face)).concat();
    let all = corners("p", FACES.as_flattened());
    for text in [
        with_faces("triangles", &all),
        with_faces("polylist", &format!("<vcount>3 3 3 3</vcount>{all}")),
        with_faces("polygons", &each),
        with_faces("tristrips", &corners("p", &[0, 2, 1, 3, 0, 2])),
        with_faces("trifans", &(corners("p", &[0, 2, 1, 3, 2]) + &corners("p", &[1, 2, 3]))),
    ] {
        assert_eq!(signed_volume(&read(&text).unwrap()), 1.5, "{text}");
    }
}

#[test]
fn a_polygon_keeps_its_holes_whichever_way_they_run() {
    let squares = [(0, 0, 10), (1, 1, 2), (4, 1, 3), (4, 6, 3), (1, 5, 1)];
    let square = |(x, y, side): (u32, u32, u32)| {
        [(x, y), (x + side, y), (x + side, y + side), (x, y + side)]
            .map(|(x, y)| format!("{x} 7 {y}"))
            .join(" ")
    };
    let holes = [[4, 5, 6, 7], [11, 10, 9, 8], [14, 15, 12, 13], [16, 17, 18, 19]]
        .map(|it| corners("h", &it));
    let text = with_faces(
        "polygons",
        &format!("<ph>{}{}</ph>", corners("p", &[0, 1, 2, 3]), holes.concat()),
    );
    let positions = collada_source("p", 3, &squares.map(square).join(" "));
    let model = read(text.replace("<mesh>", &format!("<mesh>{positions}"))).unwrap();
    assert_eq!(model.area(), 100.0 - 4.0 - 9.0 - 9.0 - 1.0);
}

#[test]
fn a_skin_follows_its_joints() {
    let controller = format!(
        r##"<library_controllers><controller id="c"><skin source="#g">
        <bind_shape_matrix>2 0 0 0 0 2 0 0 0 0 2 0 0 0 0 1</bind_shape_matrix>
        <source id="j"><Name_array>hip</Name_array></source>{}{}
        <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#i"/></joints>
        <vertex_weights><input semantic="JOINT" source="#j" offset="0"/><input semantic="WEIGHT" source="#w" offset="1"/>
        <vcount>1 1 1 1</vcount><v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers><scene>"##,
        collada_source("i", 16, "1 0 0 -1 0 1 0 0 0 0 1 0 0 0 0 1"),
        collada_source("w", 1, "1"),
    );
    let nodes = r##"<scale>0.5 0.5 0.5</scale><node id="root" sid="hip"><translate>5 0 0</translate></node>
        <instance_controller url="#c"><skeleton>#root</skeleton></instance_controller>"##;
    let model = read(collada().replace(INSTANCE, nodes).replace("<scene>", &controller)).unwrap();
    assert_spans(&model, [2.0, 0.0, 0.0], [3.5, 2.0, 3.0]);
}

#[test]
fn xml_is_the_same_however_it_is_saved() {
    let text = collada();
    let variants: [Vec<u8>; _] = [
        format!("\u{feff}\n{}\0\0", text.replace('\n', "\r\n")).into(),
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.replace('"', "'").replace("0 1 3", "0 <!-- 9 --> 1&#10;<![CDATA[3]]>").into(),
        text.replace("<asset>", "<!-- a -- b --><asset><by:hand>R&D</by:hand>").into(),
        text[..text.find("<library_visual").unwrap()].bytes().chain(*b"</COLLADA>").collect(),
    ];
    for bytes in variants {
        assert_eq!(triangles(&bytes), expected(), "{}", bytes.escape_ascii());
    }
}

#[test]
fn what_cannot_be_read_is_named_with_its_line() {
    let cases = [
        ("1.5", "1,5", "line 3: \"1,5\" is not a number: it has a decimal comma"),
        (" 0 0 3<", "<", "line 3: an array is cut short"),
        ("1 2 3</p>", "1 2 4</p>", "line 6: a face uses vertex \"4\", but there are 4"),
        ("1 2 3</p>", "1 2</p>", "line 6: its last face has 2 corners of 3"),
        (" 1 2 3</p>", "</p>", "line 6: <triangles> is cut short"),
        ("<p>0 2 1 0 1 3 0 3 2 1 2 3</p>", "", "line 6: <triangles> is cut short"),
        ("url=\"#g\"", "url=\"#h\"", "line 8: it uses the geometry \"#h\""),
        ("url=\"#g\"", "url=\"b.dae#g\"", "in another file"),
        ("meter=\"1\"", "meter=\"0\"", "line 2: a unit of \"0\" meters"),
        ("</COLLADA>", "", "cut short"),
        (INSTANCE, "<instance_node url=\"#g\"/>", "`nesting`"),
    ];
    for (from, to, cause) in cases {
        assert_fails(read(collada().replace(from, to)), cause);
    }
}

#[test]
fn references_cannot_multiply_past_the_limits() {
    let doubling = |padding: usize, limits: Limits| {
        let node = |at: usize| {
            let next = format!(r##"<instance_node url="#n{}"/>"##, at + 1).repeat(2);
            format!(r#"<node id="n{at}"><scale>1 1 1{}</scale>{next}</node>"#, " ".repeat(padding))
        };
        let nodes = String::from_iter((0..60).map(node)) + r#"<node id="n60"/>"#;
        read_with(
            collada().replace(INSTANCE, &nodes),
            &ImportOptions::default().with_limits(limits),
        )
    };
    assert_fails(doubling(0, Limits::default().with_instances(10_000)), "`instances`");
    assert_fails(
        doubling(10_000, Limits::default().with_decompressed_bytes(1 << 20)),
        "`decompressed_bytes`",
    );
}
