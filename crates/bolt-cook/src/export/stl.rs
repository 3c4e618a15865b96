//! Binary STL, which is the only kind that MuJoCo reads.

use bolt_core::internal::{gather, to_f64};
use bolt_import::internal::{area_vector, narrow};

use super::asset::Mesh;

const TITLE_BYTES: usize = 80;

pub fn encode(meshes: &[Mesh]) -> Vec<u8> {
    let count: usize = meshes.iter().map(|mesh| mesh.triangles.len()).sum();
    let mut bytes = format!("{:TITLE_BYTES$}", "Bolt").into_bytes();
    bytes.extend((count as u32).to_le_bytes());
    for mesh in meshes {
        for &triangle in mesh.triangles {
            let corners = gather(&mesh.positions, triangle);
            let normal = area_vector(corners.map(to_f64)).try_normalize(0.0).unwrap_or_default();
            let vectors = [narrow(normal)].into_iter().chain(corners);
            bytes.extend(vectors.flat_map(<[f32; 3]>::from).flat_map(f32::to_le_bytes));
            bytes.extend([0; 2]);
        }
    }
    bytes
}
