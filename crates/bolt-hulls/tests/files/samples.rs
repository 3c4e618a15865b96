//! Blobs built from the format's description, and models written by the rbx-dom crates.

use bolt_hulls::HullFile;
use rbx_dom_weak::types::{BinaryString, SharedString, Vector3};
use rbx_dom_weak::{InstanceBuilder, WeakDom};

use crate::TETRAHEDRON;

pub const CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [2., 0., 0.], [0., 4., 0.], [0., 0., 6.]];
pub const BLOCK: &[u8] = b"CSGPHS\0\0\0\0BLOCK";

pub fn words(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn floats(points: &[[f32; 3]]) -> Vec<u8> {
    points.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn plain_hull(points: &[[f32; 3]], triangles: &[[u32; 3]]) -> Vec<u8> {
    let head = words(&[16, 0, 0, 0, 0, 16, 0, 0, 0, 0x3f80_0000, 3 * points.len() as u32, 4]);
    let count = words(&[3 * triangles.len() as u32]);
    [head, floats(points), count, words(triangles.as_flattened())].concat()
}

pub fn blob(version: u32, body: &[u8]) -> Vec<u8> {
    let preamble = match version {
        6 => vec![0; 40],
        7 => vec![99; 41],
        8 => vec![99, 0],
        _ => vec![],
    };
    let body = if version == 8 { zstd::bulk::compress(body, 1).unwrap() } else { body.into() };
    [b"CSGPHS".into(), words(&[version]), preamble, body].concat()
}

pub fn tetrahedron() -> Vec<u8> {
    blob(3, &plain_hull(&CORNERS, &TETRAHEDRON))
}

/// A version 8 payload: one raw tetrahedron, then a hull for each run of symbols.
/// Coded vertex `i` of the blob lies at x = `i`.
pub fn coded_payload(hulls: &[&str]) -> Vec<u8> {
    let symbols = hulls.concat();
    let code = |symbol| ["0", "100", "101", "110", "111"]["CSLRE".find(symbol).unwrap()];
    let bits: String = symbols.chars().map(code).collect();
    let word = |bits: &[u8]| bits.iter().fold(0, |word, bit| word << 1 | u32::from(bit - b'0'));
    let stream = words(&bits.as_bytes().chunks(32).map(word).collect::<Vec<_>>());
    let vertex_count = 3 * hulls.len() + symbols.matches('C').count();
    let positions = floats(&(0..vertex_count).map(|i| [i as f32, 0.0, 0.0]).collect::<Vec<_>>());
    let marks = words(&[2, 0, 12]);
    let raw = [marks.clone(), words(TETRAHEDRON.as_flattened()), marks, floats(&CORNERS)].concat();
    let counts = [hulls.len(), vertex_count, symbols.len() + hulls.len(), 0, 0];
    let lengths = [raw.len(), bits.len(), stream.len(), positions.len()];
    let header: Vec<_> = counts.into_iter().chain(lengths).map(|it| it as u32).collect();
    [words(&header), vec![0; 24], raw, stream, positions].concat()
}

pub fn part(class: &str, name: &str) -> InstanceBuilder {
    InstanceBuilder::new(class).with_name(name).with_property("Size", Vector3::new(4.0, 2.0, 3.0))
}

pub fn mesh(name: &str, blob: &[u8]) -> InstanceBuilder {
    part("MeshPart", name)
        .with_property("InitialSize", Vector3::new(2.0, 4.0, 6.0))
        .with_property("PhysicalConfigData", SharedString::new(blob.into()))
}

pub fn old_union(name: &str, blob: &[u8]) -> InstanceBuilder {
    part("UnionOperation", name)
        .with_property("InitialSize", Vector3::new(2.0, 4.0, 6.0))
        .with_property("PhysicsData", BinaryString::from(blob))
}

pub fn group(class: &str, children: impl IntoIterator<Item = InstanceBuilder>) -> InstanceBuilder {
    InstanceBuilder::new(class).with_children(children)
}

/// The same instances as binary with LZ4, with zstd and uncompressed, and last as XML.
pub fn containers(roots: impl IntoIterator<Item = InstanceBuilder>) -> [Vec<u8>; 4] {
    use rbx_binary::CompressionType::{Lz4, None, Zstd};
    let dom = WeakDom::new(group("DataModel", roots));
    [Some(Lz4), Some(Zstd), Some(None), Option::None].map(|compression| {
        let (mut bytes, roots) = (Vec::new(), dom.root().children());
        match compression {
            Some(compression) => {
                let serializer = rbx_binary::Serializer::new().compression_type(compression);
                serializer.serialize(&mut bytes, &dom, roots).unwrap();
            }
            _ => rbx_xml::to_writer_default(&mut bytes, &dom, roots).unwrap(),
        }
        bytes
    })
}

pub fn files(roots: impl IntoIterator<Item = InstanceBuilder>) -> [HullFile; 4] {
    containers(roots).map(|bytes| HullFile::from_bytes(&bytes).unwrap())
}

pub fn paths(file: &HullFile) -> Vec<String> {
    file.parts().iter().map(|part| part.path().to_string()).collect()
}
