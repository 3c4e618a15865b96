//! Each material's base color and its texture.
//!
//! They are parsed apart from the geometry, so that a fault in them is only noted.

use serde::Deserialize;

use super::buffers::Buffers;
use super::schema::{Index, Primitive};
use crate::appearance::{Material, Uv};
use crate::file_error::{Result, unsupported};
use crate::parse::nearby::is_data;
use crate::parse::soup::Soup;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Materials {
    materials: Vec<Definition>,
    textures: Vec<Texture>,
    images: Vec<Source>,
    buffers: Vec<Source>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Definition {
    pbr_metallic_roughness: Option<Box<Base>>,
    alpha_mode: Option<String>,
    extensions: DefinitionExtensions,
}

#[derive(Default, Deserialize)]
struct DefinitionExtensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<Box<Base>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Base {
    #[serde(alias = "diffuseFactor")]
    base_color_factor: Option<[f32; 4]>,
    #[serde(alias = "diffuseTexture")]
    base_color_texture: Option<Mapping>,
}

/// A texture, and how it lies on a surface.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Mapping {
    index: Index,
    #[serde(default)]
    tex_coord: Index,
    #[serde(default)]
    extensions: MappingExtensions,
}

#[derive(Default, Deserialize)]
struct MappingExtensions {
    #[serde(default, rename = "KHR_texture_transform")]
    transform: UvTransform,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct UvTransform {
    offset: [f64; 2],
    rotation: f64,
    scale: Option<[f64; 2]>,
    tex_coord: Option<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Texture {
    source: Option<Index>,
    extensions: Option<Box<TextureExtensions>>,
}

#[derive(Deserialize)]
struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    webp: Option<Texture>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Source {
    uri: Option<String>,
    buffer_view: Option<Index>,
}

impl Materials {
    /// The primitive's material, and its mapping if that has an image.
    pub fn of(
        &self,
        primitive: &Primitive,
        buffers: &Buffers,
        soup: &mut Soup,
    ) -> Option<(Material, Option<&Mapping>)> {
        let definition = self.materials.get(primitive.material.filter(|&it| it >= 0.0)? as usize)?;
        let base = definition.extensions.specular_glossiness.as_ref();
        let base = base.or(definition.pbr_metallic_roughness.as_ref())?;
        let mut color = base.base_color_factor.unwrap_or(Material::WHITE);
        if definition.alpha_mode.as_deref() != Some("BLEND") {
            color[3] = 1.0;
        }
        let mapping = base.base_color_texture.as_ref();
        let source = mapping.and_then(|it| soup.or_note("a texture", self.source(it.index)));
        let image = source.and_then(|(index, source)| {
            soup.image(&format!("image {}", index.0), || match source {
                Source { uri: Some(uri), .. } => buffers.nearby.fetch_artwork("image", uri),
                Source { buffer_view, .. } => {
                    Ok(buffers.view(buffer_view.unwrap_or_default())?.into())
                }
            })
        });
        Some((Material::new(color, image), mapping.filter(|_| image.is_some())))
    }

    fn source(&self, index: Index) -> Result<(Index, &Source)> {
        let texture = index.of(&self.textures, "texture")?;
        let webp = || texture.extensions.as_ref()?.webp.as_ref()?.source;
        let foreign = || unsupported(format!("texture {} is not PNG, JPEG or WebP", index.0));
        let image = texture.source.or_else(webp).ok_or_else(foreign)?;
        Ok((image, image.of(&self.images, "image")?))
    }

    /// The buffers and images that are files of their own.
    pub fn files(self) -> Vec<String> {
        let uris = self.buffers.into_iter().chain(self.images).filter_map(|source| source.uri);
        uris.filter(|uri| !is_data(uri)).collect()
    }
}

impl Mapping {
    /// Which of a primitive's sets of texture coordinates it takes.
    pub fn set(&self) -> usize {
        self.extensions.transform.tex_coord.unwrap_or(self.tex_coord).get()
    }

    /// In glTF, images begin at their upper left corner.
    pub fn uv(&self, [u, v]: [f64; 2]) -> Uv {
        let UvTransform { offset, rotation, scale, .. } = self.extensions.transform;
        let ([wide, high], (sin, cos)) = (scale.unwrap_or([1.0; 2]), libm::sincos(rotation));
        let (u, v) = (u * wide, v * high);
        [offset[0] + cos * u + sin * v, 1.0 - (offset[1] - sin * u + cos * v)].map(|it| it as f32)
    }
}
