//! glTF 2.0 and GLB: every instance in the scene, where it stands.

mod accessor;
mod buffers;
mod container;
mod draco;
mod extensions;
mod materials;
mod primitive;
mod scene;
mod schema;
mod skin;

use accessor::Accessors;
use bolt_core::internal::VectorF64;
use buffers::Buffers;
pub use container::GLB_MAGIC;
use materials::{Mapping, Materials};
use primitive::{Mode, Vertices};
use scene::Instance;
use schema::{Document, Index, Mesh, Primitive, Semantic};
use skin::{Influences, Palette};

use crate::file_error::{Result, check_limit, malformed};
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::transform::{is_mirrored, transform_point};

struct Reader<'a> {
    accessors: Accessors<'a>,
    materials: Materials,
    palettes: Vec<Result<Palette>>,
    /// Whether the scene has no triangles, so that its points are all there is.
    is_point_cloud: bool,
}

pub fn read(bytes: &[u8], nearby: &Nearby, soup: &mut Soup) -> Result<()> {
    let container = container::open(bytes, soup)?;
    let document: Document = container.parse()?;
    let buffers = Buffers::new(&document, container.binary, nearby, soup)?;
    let accessors = Accessors { document: &document, buffers };
    let is_point_cloud = check_size(&accessors, soup)? == 0;
    let materials = soup.is_painted().then(|| container.parse());
    let materials = materials.and_then(|it| soup.or_note("every material", it)).unwrap_or_default();
    let palettes = skin::palettes(&accessors, soup)?;
    let (reader, mut streams) =
        (Reader { accessors, materials, palettes, is_point_cloud }, draco::Streams::default());
    scene::visit(&reader.accessors, soup.limits, |instance| {
        let mesh = instance.mesh.of(&document.meshes, "mesh")?;
        mesh.primitives.iter().try_for_each(|it| reader.add(instance, mesh, it, &mut streams, soup))
    })
}

/// The other files that it names.
pub fn files(bytes: &[u8], soup: &mut Soup) -> Result<Vec<String>> {
    Ok(container::open(bytes, soup)?.parse::<Materials>()?.files())
}

/// Counts before it builds, since instances multiply a small file. Returns the triangles.
fn check_size(accessors: &Accessors, soup: &Soup) -> Result<usize> {
    let (mut parts, mut vertices, mut triangles) = (0_usize, 0_usize, 0_usize);
    scene::visit(accessors, soup.limits, |instance| {
        let mesh = instance.mesh.of(&accessors.document.meshes, "mesh")?;
        for primitive in &mesh.primitives {
            parts += 1 + primitive.targets.len();
            let Some(positions) = primitive.attributes.position else { continue };
            let corners = accessors.count(primitive.indices.unwrap_or(positions))?;
            triangles = triangles.saturating_add(match Mode::of(primitive)? {
                Mode::PointsOrLines => continue,
                Mode::Triangles => corners / 3,
                Mode::Strip | Mode::Fan => corners.saturating_sub(2),
            });
            let copies = 1 + morphs(instance, mesh, primitive).count();
            vertices = vertices.saturating_add(accessors.count(positions)?.saturating_mul(copies));
        }
        check_limit("instances", soup.limits.instances(), parts)?;
        soup.check_room(vertices, triangles)
    })?;
    Ok(triangles)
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

impl Reader<'_> {
    fn add(
        &self,
        instance: &Instance,
        mesh: &Mesh,
        primitive: &Primitive,
        streams: &mut draco::Streams,
        soup: &mut Soup,
    ) -> Result<()> {
        let (accessors, mode) = (&self.accessors, Mode::of(primitive)?);
        let is_wanted = mode != Mode::PointsOrLines || self.is_point_cloud;
        let Some(positions) = primitive.attributes.position.filter(|_| is_wanted) else {
            soup.note_points_and_lines();
            return Ok(());
        };
        let stream =
            primitive.draco().map(|it| streams.get(it.buffer_view, &accessors.buffers, soup));
        let vertices = Vertices::new(accessors, primitive, positions, stream.transpose()?)?;
        let morphs = Vec::from_iter(morphs(instance, mesh, primitive));
        soup.check_room(vertices.count.saturating_mul(1 + morphs.len()), 0)?;
        let first = soup.vertex_count() as u32;
        let is_mirrored = self.add_vertices(instance, &vertices, &morphs, soup)?;
        if mode == Mode::PointsOrLines {
            return Ok(());
        }

        let (material, mapping) = self.materials.of(primitive, &accessors.buffers, soup).unzip();
        let with_uvs =
            |mapping: &Mapping| vertices.attribute::<2>(Semantic::TexCoord(mapping.set()));
        let mapping = mapping.flatten();
        let uvs = mapping.and_then(|it| soup.or_note("a texture", with_uvs(it))).flatten();
        soup.set_material(material)?;
        vertices.triangles(mode, |[a, b, c]| {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
            let mapped = mapping.zip(uvs.as_ref());
            let uvs =
                mapped.map(|(mapping, uvs)| corners.map(|it| mapping.uv(uvs.get(it as usize))));
            soup.add_textured_face(&corners.map(|it| first + it), uvs.as_slice().as_flattened())
        })
    }

    /// Returns whether they were mirrored.
    fn add_vertices(
        &self,
        instance: &Instance,
        vertices: &Vertices,
        morphs: &[(Index, f64)],
        soup: &mut Soup,
    ) -> Result<bool> {
        let mut terms = Vec::from_iter(vertices.attribute(Semantic::Position)?.map(|it| (it, 1.0)));
        for &(target, weight) in morphs {
            if self.accessors.count(target)? != vertices.count {
                return Err(malformed(format!(
                    "the morph target {} has the wrong length",
                    target.0
                )));
            }
            terms.push((self.accessors.elements::<3>(target)?, weight));
        }
        // Its joints place a skinned mesh, and its node does not.
        let influences = match instance.node.skin {
            Some(skin) => {
                soup.note("a skinned mesh is taken as its joints stand, with no animation");
                let palette = skin.of(&self.palettes, "skin")?.as_ref().map_err(Clone::clone)?;
                Influences::of(vertices, palette)?
            }
            None => None,
        };
        let mut transform = instance.transform;
        for at in 0..vertices.count {
            if let Some(influences) = &influences {
                transform = influences.transform(at)?;
            }
            let local =
                terms.iter().map(|(it, weight)| VectorF64::from(it.get(at)) * *weight).sum();
            soup.add_vertex(transform_point(&transform, local).into())?;
        }
        Ok(is_mirrored(&transform))
    }
}
