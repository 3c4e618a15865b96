//! Wavefront OBJ.

use std::fmt::{self, Write};

use bolt_core::Point;
use bolt_core::internal::{VectorF64, gather, to_f64};

use super::asset::{Asset, Mesh};
use super::folder::MeshFolder;
use super::text::{joined, written};
use super::visual::{Part, Visual};

/// An object for each mesh.
pub fn objects(asset: &Asset) -> String {
    written(|out| {
        let (name, mut first) = (asset.name.text().replace([' ', '#'], "_"), 1);
        for mesh in asset.meshes() {
            writeln!(out, "o {name}_{}", mesh.label)?;
            vertices(out, &mesh.positions)?;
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
        vertices(out, &mesh.positions)?;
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

/// A file for each part, since PyBullet takes one texture from a file, and their material library.
pub(super) fn visual_files(visual: &Visual, folder: &MeshFolder) -> Vec<(String, Vec<u8>)> {
    let library = folder.file_name("visual", "mtl");
    let materials = written(|out| {
        visual.parts.iter().try_for_each(|Part { label, color, texture, .. }| {
            writeln!(
                out,
                "newmtl {label}
Kd {}
d {:?}",
                joined(&color[..3], " "),
                color[3]
            )?;
            let file = texture.map(|texture| visual.textures[texture].file_name(folder));
            file.map_or(Ok(()), |file| writeln!(out, "map_Kd {file}"))
        })
    });
    let file = |it: &Part| (folder.file_name(&it.label, "obj"), part(it, &library).into());
    visual.parts.iter().map(file).chain([(library.clone(), materials.into())]).collect()
}

fn part(part: &Part, library: &str) -> String {
    written(|out| {
        writeln!(out, "mtllib {library}\nusemtl {}", part.label)?;
        vertices(out, &part.positions)?;
        part.normals.iter().try_for_each(|it| writeln!(out, "vn {} {} {}", it.x, it.y, it.z))?;
        part.uvs.iter().try_for_each(|[u, v]| writeln!(out, "vt {u:?} {v:?}"))?;
        part.triangles.iter().try_for_each(|triangle| {
            let [a, b, c] = triangle.map(|corner| corner + 1);
            match part.texture {
                Some(_) => writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}"),
                None => writeln!(out, "f {a}//{a} {b}//{b} {c}//{c}"),
            }
        })
    })
}

fn vertices(out: &mut String, positions: &[Point]) -> fmt::Result {
    positions.iter().try_for_each(|at| writeln!(out, "v {:?} {:?} {:?}", at.x, at.y, at.z))
}
