//! Linear blend skinning, with the joints where the file has them.

use std::collections::HashMap;

use bolt_core::internal::VectorF64;
use bolt_hulls::internal::excerpt;

use super::document::{Document, count, required_input, stride};
use super::scene::{matrix, world_transform};
use super::source::values;
use crate::file_error::Result;
use crate::parse::soup::Soup;
use crate::parse::text;
use crate::parse::transform::{Transform, is_mirrored, transform_point};
use crate::parse::xml::Element;

/// The geometry that an instance shows, and its skin. A morph is taken as its base.
pub fn geometry_of<'a>(
    instance: Element<'a>,
    document: &Document<'a>,
) -> Result<(Element<'a>, Option<Element<'a>>)> {
    let controller = match instance.name() {
        "geometry" => return Ok((instance, None)),
        "instance_geometry" => return Ok((document.follow(instance, "url", "geometry")?, None)),
        _ => document.follow(instance, "url", "controller")?,
    };
    let skin = controller.child("skin");
    let inner = skin.and_then(|skin| document.get("controller", &skin.attribute("source")?));
    let user = match (skin, inner.and_then(|it| it.child("morph"))) {
        (_, Some(morph)) => morph,
        (Some(skin), None) => skin,
        (None, None) => controller.required_child("morph")?,
    };
    Ok((document.follow(user, "source", "geometry")?, skin))
}

/// Moves each position to where its joints have it. Returns whether that mirrors them.
pub fn pose(
    positions: &mut [VectorF64],
    skin: Element,
    instance: Element,
    node: &Transform,
    document: &Document,
    soup: &mut Soup,
) -> Result<bool> {
    soup.note("a skinned mesh is taken as its joints stand, with no animation");
    let shape = skin.child("bind_shape_matrix").map_or(Ok(Transform::identity()), matrix)?;
    let palette = palette(skin, instance, document, soup)?;
    let table = skin.required_child("vertex_weights")?;
    let inputs = [required_input(table, "JOINT")?, required_input(table, "WEIGHT")?];
    let [joint_at, weight_at] = [count(inputs[0], "offset")?, count(inputs[1], "offset")?];
    let (weights, stride) = (values::<1>(inputs[1], document, soup)?, stride(table)?);
    let [counts, indices] = ["vcount", "v"].map(|name| table.child(name).map(Element::text));
    let [mut counts, mut indices] =
        [&counts, &indices].map(|it| text::words(it.as_deref().unwrap_or_default()));

    let mut transform = *node;
    for (vertex, position) in positions.iter_mut().enumerate() {
        let wrong = || table.fault(format!("the weights of vertex {vertex} are out of range"));
        let (mut sum, mut total) = (Transform::zeros(), 0.0);
        for _ in 0..counts.next().map_or(Ok(0), str::parse::<usize>).map_err(|_| wrong())? {
            let pick =
                |at: Option<usize>| indices.clone().nth(at.unwrap_or(0))?.parse::<isize>().ok();
            let (joint, weight) = pick(joint_at).zip(pick(weight_at)).ok_or_else(wrong)?;
            indices.nth(stride - 1);
            let [weight] = *weights.get(weight as usize).ok_or_else(wrong)?;
            // Joint -1 is the mesh itself.
            let joint = if joint == -1 { Some(node) } else { palette.get(joint as usize) };
            (sum, total) = (sum + joint.ok_or_else(wrong)? * weight, total + weight);
        }
        transform = if total > 0.0 { sum / total } else { *node } * shape;
        *position = transform_point(&transform, *position);
    }
    Ok(is_mirrored(&transform))
}

/// Each joint's transform times its inverse bind matrix.
fn palette(
    skin: Element,
    instance: Element,
    document: &Document,
    soup: &Soup,
) -> Result<Vec<Transform>> {
    let joints = skin.required_child("joints")?;
    let source = document.follow(required_input(joints, "JOINT")?, "source", "source")?;
    let names =
        source.child("IDREF_array").map_or_else(|| source.required_child("Name_array"), Ok)?;
    let inverses = values::<16>(required_input(joints, "INV_BIND_MATRIX")?, document, soup)?;
    soup.check_work(3 * size_of_val(&inverses[..]))?;

    // A name is sought in the instance's skeletons first.
    let skeletons = instance.all("skeleton").filter_map(|it| document.get("node", &it.text()));
    let mut by_sid = HashMap::new();
    for top in skeletons.chain([document.root]) {
        instance.check_work(soup)?;
        for node in top.descendants().filter(|it| it.name() == "node") {
            node.attribute("sid").map(|sid| by_sid.entry(sid).or_insert(node));
        }
    }
    let joint = |(name, inverse): (&str, [f64; 16])| {
        instance.check_work(soup)?;
        let node = by_sid.get(name).copied().or_else(|| document.get("node", name));
        let missing = || names.fault(format!("no node is the joint {}", excerpt(name)));
        Ok(world_transform(node.ok_or_else(missing)?)? * Transform::from_row_slice(&inverse))
    };
    text::words(&names.text()).zip(inverses).map(joint).collect()
}
