//! Wavefront OBJ.

use std::fmt::{self, Write};

use bolt_core::internal::{VectorF64, gather, to_f64};

use super::asset::{Asset, Mesh};
use super::text::written;

/// An object for each mesh.
pub fn objects(asset: &Asset) -> String {
    written(|out| {
        let (name, mut first) = (asset.name.text().replace([' ', '#'], "_"), 1);
        for mesh in asset.meshes() {
            writeln!(out, "o {name}_{}", mesh.label)?;
            vertices(out, &mesh)?;
            for triangle in mesh.triangles {
                let [a, b, c] = triangle.map(|corner| first + corner as usize);
                writeln!(out, "f {a} {b} {c}")?;
            }
            first += mesh.positions.len();
        }
        Ok(())
    })
}

/// One mesh with a normal for each vertex, without which some importers pass it over.
pub(super) fn with_normals(mesh: &Mesh) -> String {
    let mut normals = vec![VectorF64::zeros(); mesh.positions.len()];
    for &triangle in mesh.triangles {
        let [a, b, c] = gather(&mesh.positions, triangle).map(to_f64);
        triangle.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(&(c - a)));
    }
    written(|out| {
        vertices(out, mesh)?;
        for normal in normals {
            let unit = normal.try_normalize(0.0).unwrap_or(VectorF64::z());
            writeln!(out, "vn {:.4} {:.4} {:.4}", unit.x, unit.y, unit.z)?;
        }
        mesh.triangles.iter().try_for_each(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner + 1);
            writeln!(out, "f {a}//{a} {b}//{b} {c}//{c}")
        })
    })
}

fn vertices(out: &mut String, mesh: &Mesh) -> fmt::Result {
    mesh.positions.iter().try_for_each(|at| writeln!(out, "v {:?} {:?} {:?}", at.x, at.y, at.z))
}
