//! COLLADA 1.4 and 1.5: every instance in the scene, where it stands, in meters.

mod document;
mod materials;
mod mesh;
mod scene;
mod skin;
mod source;

use bolt_hulls::internal::excerpt;
use document::Document;
use materials::Materials;
use scene::Instance;

use crate::file_error::Result;
use crate::options::Axis;
use crate::parse::nearby::Nearby;
use crate::parse::soup::Soup;
use crate::parse::transform::{is_mirrored, transform_point};
use crate::parse::xml::{self, Element, Tree};

pub fn read(bytes: &[u8], nearby: &Nearby, soup: &mut Soup) -> Result<()> {
    let text = xml::decode(bytes, soup)?.content;
    let tree = Tree::within_limits(&text, soup)?;
    let document = Document::new(tree.root())?;
    let asset = tree.root().child("asset");
    let unit = asset.and_then(|it| it.child("unit")).map_or(Ok(1.0), meters)?;
    soup.up = Some(asset.and_then(|it| it.child("up_axis")).map_or(Ok(Axis::Y), up_axis)?);
    let materials = Materials { document: &document, nearby };
    scene::visit(&document, soup, |Instance { element, transform }, soup| {
        let (geometry, skin) = skin::geometry_of(element, &document)?;
        let Some(mesh) = geometry.child("mesh").or(geometry.child("convex_mesh")) else {
            soup.note("geometry that is not a mesh was left out");
            return Ok(());
        };
        let mut positions = mesh::positions(mesh, &document, soup)?;
        let bytes = size_of_val(&positions[..]);
        soup.hold(bytes)?;
        let mirrored = match skin {
            Some(skin) => skin::pose(&mut positions, skin, element, &transform, &document, soup)?,
            None => {
                positions.iter_mut().for_each(|it| *it = transform_point(&transform, *it));
                is_mirrored(&transform)
            }
        };
        let first = soup.vertex_count() as u32;
        soup.add_mesh(positions.into_iter().map(|it| it * unit), &[])?;
        soup.release(bytes);
        let vertices = first..soup.vertex_count() as u32;
        mesh::Faces { mesh, instance: element, vertices, is_mirrored: mirrored }
            .add(&materials, soup)
    })
}

/// The images that it names.
pub fn files(bytes: &[u8], soup: &mut Soup) -> Result<Vec<String>> {
    let text = xml::decode(bytes, soup)?.content;
    let tree = Tree::within_limits(&text, soup)?;
    let images = tree.root().descendants().filter(|it| it.name() == "image");
    Ok(images.filter_map(materials::file_of).collect())
}

fn meters(unit: Element) -> Result<f64> {
    let text = unit.attribute("meter").unwrap_or("1".into());
    match unit.numbers(&text)? {
        [meters] if meters > 0.0 => Ok(meters),
        _ => Err(unit.fault(format!("a unit of {} meters is not positive", excerpt(&text)))),
    }
}

fn up_axis(element: Element) -> Result<Axis> {
    match &*element.text().trim().to_ascii_uppercase() {
        "X_UP" => Ok(Axis::X),
        "Y_UP" | "" => Ok(Axis::Y),
        "Z_UP" => Ok(Axis::Z),
        other => {
            Err(element.fault(format!("the up axis {} is not X_UP, Y_UP or Z_UP", excerpt(other))))
        }
    }
}
