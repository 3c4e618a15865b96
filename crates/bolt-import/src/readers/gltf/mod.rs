//! glTF 2.0 and GLB: every instance in the scene, where it stands.

mod accessor;
mod buffers;
mod container;
mod scene;
mod schema;

use std::path::{Path, PathBuf};

use accessor::{Accessors, Elements};
use bolt_core::internal::VectorF64;
use buffers::Buffers;
pub use container::GLB_MAGIC;
use scene::Instance;
use schema::{Index, Mesh, Primitive};

use crate::file_error::{Result, check_limit, malformed};
use crate::parse::polygon;
use crate::parse::scalar::index_below;
use crate::parse::soup::Soup;

const TRIANGLES: u32 = 4;
const STRIP: u32 = 5;
const FAN: u32 = 6;

/// Returns the other files that were read.
pub fn read(bytes: &[u8], path: Option<&Path>, soup: &mut Soup) -> Result<Vec<PathBuf>> {
    let limits = soup.limits;
    let (document, chunk) = container::open(bytes, soup)?;
    for buffer in document.buffers.iter().filter(|buffer| buffer.uri.is_some()) {
        soup.hold(buffer.byte_length.get())?;
    }
    let buffers = Buffers::new(&document.buffers, chunk, path, [bytes.len(), limits.file_bytes()]);
    let accessors = Accessors { document: &document, buffers };
    check_size(&accessors, soup)?;
    scene::visit(&accessors, limits, |instance| {
        if instance.node.skin.is_some() {
            soup.note("a skinned mesh is taken in its bind pose");
        }
        let mesh = instance.mesh.of(&document.meshes, "mesh")?;
        mesh.primitives.iter().try_for_each(|it| add(&accessors, instance, mesh, it, soup))
    })?;
    Ok(accessors.buffers.files.take())
}

/// Counts before it builds, since instances multiply a small file.
fn check_size(accessors: &Accessors, soup: &Soup) -> Result<()> {
    let (mut parts, mut vertices, mut triangles) = (0_usize, 0_usize, 0_usize);
    scene::visit(accessors, soup.limits, |instance| {
        let mesh = instance.mesh.of(&accessors.document.meshes, "mesh")?;
        for primitive in &mesh.primitives {
            parts += 1 + primitive.targets.len();
            let Some((positions, mode)) = surface(primitive)? else { continue };
            let copies = 1 + morphs(instance, mesh, primitive).count();
            vertices = vertices.saturating_add(accessors.count(positions)?.saturating_mul(copies));
            let corners = accessors.count(primitive.indices.unwrap_or(positions))?;
            let more = if mode == TRIANGLES { corners / 3 } else { corners.saturating_sub(2) };
            triangles = triangles.saturating_add(more);
        }
        check_limit("instances", soup.limits.instances(), parts)?;
        soup.check_room(vertices, triangles)
    })
}

/// The accessor of the positions and the mode, unless it draws points or lines.
fn surface(primitive: &Primitive) -> Result<Option<(Index, u32)>> {
    match primitive.mode.map_or(TRIANGLES, |mode| mode.0) {
        ..TRIANGLES => Ok(None),
        mode @ (TRIANGLES | STRIP | FAN) => Ok(primitive.attributes.position.map(|it| (it, mode))),
        mode => Err(malformed(format!("{mode} is no mode of a glTF primitive"))),
    }
}

/// The morph targets that are in effect at rest, with their weights.
fn morphs<'a>(
    instance: &Instance<'a>,
    mesh: &'a Mesh,
    primitive: &'a Primitive,
) -> impl Iterator<Item = (Index, f64)> + 'a {
    let weights = instance.node.weights.as_deref().unwrap_or(&mesh.weights);
    let weighted = primitive.targets.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
    weighted.filter_map(|(target, &weight)| Some((target.position?, weight)))
}

fn add(
    accessors: &Accessors,
    instance: &Instance,
    mesh: &Mesh,
    primitive: &Primitive,
    soup: &mut Soup,
) -> Result<()> {
    let Some((positions, mode)) = surface(primitive)? else {
        soup.note("points and lines were left out");
        return Ok(());
    };
    let first = soup.vertex_count() as u32;
    let positions = filled(accessors, positions)?;
    let mut terms = vec![];
    for (target, weight) in morphs(instance, mesh, primitive) {
        if accessors.count(target)? != positions.count {
            return Err(malformed(format!("the morph target {} has the wrong length", target.0)));
        }
        terms.push((accessors.elements::<3>(target)?, weight));
    }
    for at in 0..positions.count {
        let shift: VectorF64 =
            terms.iter().map(|(it, weight)| VectorF64::from(it.get(at)) * *weight).sum();
        let local = VectorF64::from(positions.get(at)) + shift;
        soup.add_vertex((instance.transform * local.push(1.0)).xyz().into())?;
    }
    let is_mirrored = instance.transform.fixed_view::<3, 3>(0, 0).determinant() < 0.0;
    let corners = corners(accessors, primitive.indices, positions.count)?;
    let mut add = |[a, b, c]: [u32; 3]| {
        soup.add_face(&if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| first + it))
    };
    match (mode, corners.as_chunks::<3>()) {
        (TRIANGLES, (triangles, [])) => triangles.iter().copied().try_for_each(add),
        (TRIANGLES, _) => {
            Err(malformed(format!("{} corners are not whole triangles", corners.len())))
        }
        (FAN, ([_, ..], _)) => polygon::fan(&corners).try_for_each(add),
        _ => polygon::strip(&corners).try_for_each(&mut add),
    }
}

/// A compressed primitive keeps its accessors, but they are empty.
fn filled<'a, const N: usize>(accessors: &'a Accessors, index: Index) -> Result<Elements<'a, N>> {
    Some(accessors.elements(index)?).filter(Elements::has_data).ok_or_else(|| {
        malformed(format!("accessor {} has no data; export the file without compression", index.0))
    })
}

fn corners(accessors: &Accessors, indices: Option<Index>, count: usize) -> Result<Vec<u32>> {
    let Some(indices) = indices else { return Ok((0..count as u32).collect()) };
    let elements = filled(accessors, indices)?;
    let corner = |at| {
        let ([value], accessor) = (elements.get(at), indices.0);
        index_below(value, count).ok_or_else(|| {
            malformed(format!("accessor {accessor} uses vertex {value}, but there are {count}"))
        })
    };
    (0..elements.count).map(corner).collect()
}
