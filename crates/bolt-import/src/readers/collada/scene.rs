//! Where each instance of a geometry stands.

use std::iter::successors;

use bolt_core::internal::VectorF64;

use super::document::Document;
use crate::file_error::{Result, check_limit, unsupported};
use crate::parse::soup::Soup;
use crate::parse::transform::{Transform, rotation};
use crate::parse::xml::Element;

pub struct Instance<'a> {
    /// An `<instance_geometry>` or `<instance_controller>`, or in a file without a scene a
    /// `<geometry>`.
    pub element: Element<'a>,
    pub transform: Transform,
}

/// Visits the instances in the file's scene, depth first.
pub fn visit<'a>(
    document: &Document<'a>,
    soup: &mut Soup,
    mut visit: impl FnMut(Instance<'a>, &mut Soup) -> Result<()>,
) -> Result<()> {
    let root = document.root;
    let chosen = root.child("scene").and_then(|scene| scene.child("instance_visual_scene"));
    let chosen = chosen.map(|it| document.follow(it, "url", "visual_scene")).transpose()?;
    let tops = match chosen.or_else(|| root.find("visual_scene")) {
        Some(scene) => vec![scene],
        None => root.all("library_geometries").collect(),
    };
    // A node's transform may be faulty as long as nothing but a camera or a light stands there.
    let mut path: Vec<(_, Result<_>)> =
        Vec::from_iter(tops.iter().map(|it| (it.children(), Ok(Transform::identity()))));
    let mut count = 0;
    while let Some((children, above)) = path.last_mut() {
        let Some(element) = children.next() else {
            path.pop();
            continue;
        };
        count += 1;
        check_limit("instances", soup.limits.instances(), count)?;
        element.check_work(soup)?;
        let node = match element.name() {
            "node" => element,
            "instance_node" => document.follow(element, "url", "node")?,
            "instance_geometry" | "instance_controller" | "geometry" => {
                visit(Instance { element, transform: above.clone()? }, soup)?;
                continue;
            }
            _ => continue,
        };
        let transform = above.clone().and_then(|above| Ok(above * local(node)?));
        path.push((node.children(), transform));
        check_limit("nesting", soup.limits.nesting(), path.len())?;
    }
    Ok(())
}

/// Where a node stands, under the nodes that it is written in.
pub fn world_transform(node: Element) -> Result<Transform> {
    let mut nodes = successors(Some(node), |it| it.parent()).take_while(|it| it.name() == "node");
    nodes.try_fold(Transform::identity(), |below, node| Ok(local(node)? * below))
}

fn local(node: Element) -> Result<Transform> {
    node.children().try_fold(Transform::identity(), |product, it| {
        let step = match it.name() {
            "matrix" => matrix(it)?,
            "translate" => Transform::new_translation(&it.numbers::<3>(&it.text())?.into()),
            "scale" => Transform::new_nonuniform_scaling(&it.numbers::<3>(&it.text())?.into()),
            "rotate" => {
                let [x, y, z, degrees] = it.numbers(&it.text())?;
                rotation([x, y, z].into(), degrees.to_radians()).to_homogeneous()
            }
            "lookat" => look_at(it.numbers(&it.text())?),
            "skew" if it.numbers::<7>(&it.text())?[0] != 0.0 => {
                return Err(it.locate(unsupported("<skew> is not read; export baked matrices")));
            }
            _ => return Ok(product),
        };
        Ok(product * step)
    })
}

pub fn matrix(element: Element) -> Result<Transform> {
    Ok(Transform::from_row_slice(&element.numbers::<16>(&element.text())?))
}

/// The frame at an eye whose -Z faces a target, from those two points and an up direction.
fn look_at(values: [f64; 9]) -> Transform {
    let [eye, target, up] = [0, 3, 6].map(|at| VectorF64::from_column_slice(&values[at..at + 3]));
    let z = (eye - target).normalize();
    let x = up.cross(&z).normalize();
    Transform::from_columns(&[x.push(0.0), z.cross(&x).push(0.0), z.push(0.0), eye.push(1.0)])
}
