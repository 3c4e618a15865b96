//! Gives a soup's faces their materials. A fault here moves no triangle, and is only noted.

use std::collections::HashMap;

use bolt_hulls::internal::excerpt;

use super::soup::Soup;
use crate::appearance::{Appearance, Image, ImageFormat, Material, Uv};
use crate::file_error::{Result, unsupported};

/// A change of material, in a list that doubles.
const RUN_BYTES: usize = 96;

/// What is recorded if the appearance is wanted.
#[derive(Default)]
pub struct Paint {
    pub appearance: Appearance,
    /// By name, with those that could not be read.
    images: HashMap<String, Option<usize>>,
}

impl Paint {
    fn material(&self) -> Option<Material> {
        self.appearance.runs.last()?.1
    }
}

impl Soup<'_> {
    pub fn is_painted(&self) -> bool {
        self.paint.is_some()
    }

    /// Whether the next face needs texture coordinates.
    #[inline]
    pub fn is_textured(&self) -> bool {
        self.paint.as_ref().and_then(Paint::material).is_some_and(|it| it.image.is_some())
    }

    /// Sets the material of the faces that follow.
    pub fn set_material(&mut self, material: Option<Material>) -> Result<()> {
        let first = self.triangle_count();
        let Some(paint) = self.paint.as_mut().filter(|it| it.material() != material) else {
            return Ok(());
        };
        paint.appearance.runs.push((first, material));
        self.hold(RUN_BYTES)
    }

    /// The index of the image with this name, which is loaded the first time.
    pub fn image(&mut self, name: &str, load: impl FnOnce() -> Result<Vec<u8>>) -> Option<usize> {
        if let Some(&known) = self.paint.as_ref()?.images.get(name) {
            return known;
        }
        let image = load().and_then(|bytes| {
            let foreign = || unsupported(format!("{} is not PNG, JPEG or WebP", excerpt(name)));
            let format = ImageFormat::of(&bytes).ok_or_else(foreign)?;
            self.check_work(bytes.len())?;
            self.hold(bytes.len())?;
            Ok(Image { name: name.into(), format, bytes })
        });
        let image = self.or_note("a texture", image);
        let paint = self.paint.as_mut()?;
        let index = image.is_some().then_some(paint.appearance.images.len());
        paint.appearance.images.extend(image);
        paint.images.insert(name.into(), index);
        index
    }

    /// The value, or else a note that `what` was left out, and why.
    pub fn or_note<T>(&mut self, what: &str, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.note(&format!("{what} was left out: {error}"))).ok()
    }

    /// Adds a polygon, with the texture coordinates of each corner or of none.
    #[inline]
    pub fn add_textured_face(&mut self, corners: &[u32], uvs: &[Uv]) -> Result<()> {
        let first = self.triangle_count();
        self.add_face(corners)?;
        if !self.is_textured() || uvs.len() != corners.len() || uvs.len() < 3 {
            return Ok(());
        }
        let known = self.paint.as_ref().map_or(0, |paint| paint.appearance.uvs.len());
        self.hold((self.triangle_count() - known) * 2 * size_of::<[Uv; 3]>())?;
        if let Some(Paint { appearance, .. }) = &mut self.paint {
            let finite = |uv: Uv| uv.map(|it| if it.is_finite() { it } else { 0.0 });
            appearance.uvs.resize(first, [Uv::default(); 3]);
            appearance.uvs.extend(super::polygon::fan(uvs).map(|corners| corners.map(finite)));
        }
        Ok(())
    }
}
