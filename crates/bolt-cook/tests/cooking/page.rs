//! The data in a page. How it looks is tested in a browser, by `checks/viewer`.

use bolt_cook::{ImportOptions, Imported, Page, import, import_bytes};
use serde_json::Value;

/// Two tetrahedra that touch along a face, each with vertices of its own.
const HULLS: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n\
                     v 0 0 0\nv -2 0 0\nv 0 2 0\nv 0 0 3\nf 5 6 7\nf 5 8 6\nf 5 7 8\nf 6 8 7\n";

fn read(text: &str) -> Imported {
    import_bytes(text.as_bytes(), &ImportOptions::default()).unwrap()
}

/// The scene, cut out where a browser would end its element.
fn scene_of(page: &Page) -> Value {
    let html = page.to_html();
    let (_, rest) = html.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split('<').next().unwrap()).unwrap()
}

#[test]
fn hulls_that_touch_in_a_model_file_stay_apart() {
    let scene = scene_of(&Page::from_files(&read(HULLS), &read(HULLS)).unwrap());
    let hulls = scene["meshes"][0]["hulls"].as_array().unwrap();
    assert_eq!(Vec::from_iter(hulls.iter().map(|hull| &hull["volume"])), [1.0, 2.0]);
}

#[test]
fn each_hull_is_measured_against_the_model() {
    let first = HULLS.split("v 0 0 0\nv -2").next().unwrap();
    let scene = scene_of(&Page::from_files(&read(first), &read(HULLS)).unwrap());
    assert_eq!([&scene["fits"][0]["error"], &scene["fits"][1]["error"]], [0.0, 2.0]);
    assert!((scene["fits"][1]["at"][0].as_f64().unwrap() + 2.0).abs() < 1e-6);
}

#[test]
fn an_open_piece_is_not_taken_for_a_hull() {
    let open = read(HULLS.strip_suffix("f 6 8 7\n").unwrap());
    let error = Page::from_files(&open, &open).unwrap_err().to_string();
    assert!(
        error.starts_with("piece 1, of 3 triangles on 4 vertices, is no closed hull"),
        "{error}"
    );
}

#[test]
fn no_name_can_end_the_data_or_pass_for_a_marker() {
    let title = "</script><!--/*script*//*style*//*scene*/\\u003c\0";
    assert_eq!(scene_of(&Page::new(title))["title"], title);
}

#[test]
fn a_page_is_never_written_over_a_file_that_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hulls.obj");
    std::fs::write(&path, HULLS).unwrap();
    let page =
        Page::from_files(&read(HULLS), &import(&path, &ImportOptions::default()).unwrap()).unwrap();
    assert!(page.write(&path).unwrap_err().to_string().contains("it is an input"));
    assert_eq!(std::fs::read_to_string(&path).unwrap(), HULLS);
}
