//! Each material's diffuse color or texture.

use super::document::Document;
use crate::appearance::Material;
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::xml::Element;

pub struct Materials<'a> {
    pub document: &'a Document<'a>,
    pub nearby: &'a Nearby<'a>,
}

impl<'a> Materials<'a> {
    /// The material that an instance binds to a list of faces.
    pub fn of(&self, faces: Element, instance: Element, soup: &mut Soup) -> Option<Material> {
        let (symbol, document) = (faces.attribute("material")?, self.document);
        let mut bindings = instance.descendants().filter(|it| it.name() == "instance_material");
        let binding = bindings.find(|it| it.attribute("symbol").as_ref() == Some(&symbol));
        let target = binding.and_then(|it| it.attribute("target")).unwrap_or(symbol);
        let effect =
            document.get("material", &target)?.child("instance_effect")?.attribute("url")?;
        let effect = document.get("effect", &effect)?;
        let diffuse = effect.find("diffuse").or_else(|| effect.find("emission"))?;
        if let Some(texture) = diffuse.child("texture") {
            let file = file_of(self.image(effect, &texture.attribute("texture")?)?)?;
            let image = soup.image(&file, || self.nearby.fetch_artwork("image", &file))?;
            return Some(Material::new(Material::WHITE, Some(image)));
        }
        // Exporters disagree on what its fourth number means.
        let color = diffuse.child("color")?;
        let text = color.text();
        let mut values = text.split_whitespace().map(|word| word.parse().ok());
        Some(Material::new([values.next()??, values.next()??, values.next()??, 1.0], None))
    }

    /// A texture names a sampler, which in 1.4 names a surface, which names the image. Some
    /// exporters name the image at once.
    fn image(&self, effect: Element<'a>, texture: &str) -> Option<Element<'a>> {
        let parameter = |sid: &str| {
            let mut parameters = effect.descendants().filter(|it| it.name() == "newparam");
            parameters.find(|it| it.attribute("sid").is_some_and(|it| it == sid.trim()))
        };
        let Some(sampler) = parameter(texture) else { return self.document.get("image", texture) };
        let id = match sampler.find("instance_image") {
            Some(instance) => instance.attribute("url")?,
            None => parameter(&sampler.find("source")?.text())?.find("init_from")?.text(),
        };
        self.document.get("image", &id)
    }
}

pub fn file_of(image: Element) -> Option<String> {
    let uri = image.child("init_from")?.text();
    Some(uri.trim().trim_start_matches("file://").to_owned()).filter(|uri| !uri.is_empty())
}
