//! A model's colors and textures, which only its visual mesh needs.

/// A place in an image, from its lower left corner.
pub type Uv = [f32; 2];

/// What a model looks like.
#[derive(Clone, Debug, Default)]
pub struct Appearance {
    /// The textures.
    pub images: Vec<Image>,
    /// Each change of material: the first triangle that has it, in rising order.
    pub runs: Vec<(usize, Option<Material>)>,
    /// For each triangle's corners, up to the last triangle that has a texture.
    pub uvs: Vec<[Uv; 3]>,
}

/// A surface's base color.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// Red, green, blue and opacity, from 0 to 1. They multiply the image.
    pub color: [f32; 4],
    /// An index into [`Appearance::images`].
    pub image: Option<usize>,
}

impl Material {
    pub(crate) const WHITE: [f32; 4] = [1.0; 4];

    pub(crate) fn new(color: [f32; 4], image: Option<usize>) -> Self {
        Self { color: color.map(|it| if it.is_nan() { 1.0 } else { it.clamp(0.0, 1.0) }), image }
    }
}

/// An image file's content.
#[derive(Clone, Debug)]
pub struct Image {
    /// What the model calls it.
    pub name: String,
    /// How it is encoded.
    pub format: ImageFormat,
    /// The whole file.
    pub bytes: Vec<u8>,
}

/// The formats that a texture may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    /// PNG.
    Png,
    /// JPEG.
    Jpeg,
    /// WebP.
    WebP,
}

impl ImageFormat {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(Self::Png),
            [0xff, 0xd8, 0xff, ..] => Some(Self::Jpeg),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some(Self::WebP),
            _ => None,
        }
    }
}
