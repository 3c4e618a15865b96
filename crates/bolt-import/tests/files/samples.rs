//! One tetrahedron in every format, with a volume of 1.5.

use bolt_core::Point;
use bolt_import::{FileError, ImportOptions, Model, import_bytes};

pub const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [1.5, 0., 0.], [0., 2., 0.], [0., 0., 3.]];
pub const FACES: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

pub const OBJ: &str = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

pub fn expected() -> Vec<[Point; 3]> {
    FACES.map(|face| face.map(|corner| CORNERS[corner as usize].into())).into()
}

pub fn stl() -> String {
    let vertex = |at: Point| format!("vertex {} {} {}\n", at.x, at.y, at.z);
    let facet = |corners: [Point; 3]| {
        format!(
            "facet normal nan 0 0\nouter loop\n{}endloop\nendfacet\n",
            corners.map(vertex).concat()
        )
    };
    format!("solid a vertex\n{}endsolid\n", String::from_iter(expected().into_iter().map(facet)))
}

pub fn binary_stl(title: &str) -> Vec<u8> {
    let mut bytes = format!("{title:80}\x04\0\0\0").into_bytes();
    for corners in expected() {
        bytes.extend([0; 12]);
        bytes.extend(corners.iter().flat_map(|at| at.iter()).flat_map(|it| it.to_le_bytes()));
        bytes.extend([0; 2]);
    }
    bytes
}

fn ply_header(format: &str) -> String {
    format!(
        "ply\nformat {format} 1.0\ncomment a b\nelement vertex 4\nproperty float x\nproperty float y\n\
         property float z\nelement face 4\nproperty list uchar int vertex_indices\nend_header\n"
    )
}

pub fn ply() -> String {
    ply_header("ascii") + "0 0 0\n1.5 0 0\n0 2 0\n0 0 3\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"
}

pub fn binary_ply(is_big: bool) -> Vec<u8> {
    let word = |it: u32| if is_big { it.to_be_bytes() } else { it.to_le_bytes() };
    let format = if is_big { "binary_big_endian" } else { "binary_little_endian" };
    let mut bytes = ply_header(format).into_bytes();
    bytes.extend(CORNERS.as_flattened().iter().flat_map(|it| word(it.to_bits())));
    bytes.extend(FACES.iter().flat_map(|face| [&[3], face.map(word).as_flattened()].concat()));
    bytes
}

pub fn read_with(bytes: impl AsRef<[u8]>, options: &ImportOptions) -> Result<Model, FileError> {
    import_bytes(bytes.as_ref(), options)?.into_model()
}

pub fn read(bytes: impl AsRef<[u8]>) -> Result<Model, FileError> {
    read_with(bytes, &ImportOptions::default())
}

pub fn triangles(bytes: impl AsRef<[u8]>) -> Vec<[Point; 3]> {
    let model = read(bytes).unwrap();
    model.triangles().iter().map(|face| face.map(|it| model.positions()[it as usize])).collect()
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T, FileError>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
}

pub const TRIANGLES: &str = r##"<triangles count="4" material="paint">
<input semantic="VERTEX" source="#v" offset="0"/><p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles>"##;

pub const INSTANCE: &str = r##"<instance_geometry url="#g"/>"##;

pub fn collada_source(id: &str, stride: usize, values: &str) -> String {
    let count = values.split(' ').count() / stride;
    format!(
        r##"<source id="{id}"><float_array id="{id}s">{values}</float_array><technique_common>
<accessor source="#{id}s" count="{count}" stride="{stride}"/></technique_common></source>"##
    )
}

pub fn collada() -> String {
    let positions = collada_source("p", 3, "0 0 0 1.5 0 0 0 2 0 0 0 3");
    format!(
        r##"<?xml version="1.0"?>
<COLLADA version="1.4.1"><asset><unit meter="1"/><up_axis>Z_UP</up_axis></asset>
<library_geometries><geometry id="g"><mesh>{positions}
<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
{TRIANGLES}</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="s"><node id="g">{INSTANCE}</node></visual_scene>
</library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>"##
    )
}

/// A folder that holds these files.
pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

#[track_caller]
pub fn assert_spans(model: &Model, min: [f32; 3], max: [f32; 3]) {
    let bounds = model.bounds();
    let error = (bounds.min() - Point::from(min)).norm() + (bounds.max() - Point::from(max)).norm();
    assert!(error < 1e-3, "{bounds:?} is not from {min:?} to {max:?}");
}

/// Positive if the triangles face outwards.
pub fn signed_volume(model: &Model) -> f32 {
    let corners =
        model.triangles().iter().map(|it| it.map(|at| model.positions()[at as usize].coords));
    corners.map(|[a, b, c]| a.dot(&b.cross(&c)) / 6.0).sum()
}
