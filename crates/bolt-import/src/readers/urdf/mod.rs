//! URDF: each link's shapes, and where the links stand with every joint at zero.

mod finder;
mod joints;
mod meshes;

use std::f64::consts::FRAC_PI_2;
use std::path::Path;

use bolt_core::internal::{MAX_LENGTH, VectorF64};
use bolt_core::nalgebra::Isometry3;
use bolt_core::{Capsule, Convex, Cuboid, Cylinder, Pose, Sphere};
use bolt_hulls::internal::excerpt;
pub use finder::MeshFinder;
use meshes::Meshes;

use crate::file_error::{InFile, Result};
use crate::options::ImportOptions;
use crate::parse::soup::Soup;
use crate::parse::transform::rotation;
use crate::parse::xml::{self, Element, Tree};
use crate::robot::{Description, Link, LinkGeometry, LinkPart, Robot};

const XACRO_ADVICE: &str = "it is a xacro template; run `xacro` on it first";

pub fn read(
    bytes: &[u8],
    path: Option<&Path>,
    options: &ImportOptions,
    soup: &mut Soup,
) -> Result<Robot> {
    let text = xml::decode(bytes, soup)?;
    soup.hold(text.content.len())?;
    let tree = Tree::within_limits(&text.content, soup)?;
    let robot = tree.root();
    if robot.name() != "robot" {
        return Err(robot.fault(format!("its root is {}, not robot", excerpt(robot.name()))));
    }
    let is_template = robot.children().any(|it| it.full_name().starts_with("xacro:"));
    if robot.child("link").is_none() {
        return Err(robot.fault(if is_template { XACRO_ADVICE } else { "the robot has no link" }));
    }
    if is_template {
        soup.note("its xacro elements were left out; run `xacro` on it to expand them");
    }

    let mut meshes = Meshes::new(MeshFinder::new(path, options), bytes.len());
    let mut links = Vec::new();
    for link in robot.all("link") {
        let name = link.required("name")?;
        if name.contains(char::REPLACEMENT_CHARACTER) && text.is_lossy {
            return Err(
                link.fault(format!("the name {} is not UTF-8; save the file so", excerpt(&name)))
            );
        }
        // Its list may have grown to twice its length.
        soup.hold(2 * size_of::<Link>() + name.len())?;
        let parts = colliders_of(link).filter_map(|it| part(it, &mut meshes, soup).transpose());
        let parts = parts.collect::<Result<_>>().map_err(|error| error.in_link(&name))?;
        links.push(Link { name: name.into(), parent: None, zero_pose: Pose::identity(), parts });
    }
    let root = joints::place_links(robot, &mut links, soup)?;
    note_visuals(robot, soup);
    let name = robot.attribute("name").unwrap_or_default().into();
    let meshes = meshes.by_element;
    Ok(Robot {
        name,
        links,
        description: Description { text: text.content.to_string(), meshes, root },
    })
}

/// A link's collision elements, or its visuals if it has none.
pub fn colliders_of(link: Element) -> impl Iterator<Item = Element> {
    link.all(if link.child("collision").is_some() { "collision" } else { "visual" })
}

/// The `<mesh>`, `<box>` or other shape of a collision or visual element.
pub fn shape_of(element: Element) -> Option<Element> {
    element.child("geometry")?.children().next()
}

fn note_visuals(robot: Element, soup: &mut Soup) {
    let mut links =
        robot.all("link").filter(|&link| colliders_of(link).any(|it| it.name() == "visual"));
    if let Some(first) = links.next().and_then(|link| link.attribute("name")) {
        let others = match links.count() {
            0 => String::new(),
            count => format!(" and {count} more"),
        };
        soup.note(&format!(
            "links without a collision element took their visuals: {first:?}{others}"
        ));
    }
}

fn part(element: Element, meshes: &mut Meshes, soup: &mut Soup) -> Result<Option<LinkPart>> {
    let Some(shape) = shape_of(element) else {
        soup.note(&format!("a <{}> without a shape was left out", element.name()));
        return Ok(None);
    };
    let mut pose = origin(element)?;
    let length = |name| Ok::<_, crate::FileError>(numbers::<1>(shape, name, None)?[0] as f32);
    let convex = match shape.name() {
        "mesh" => {
            let mesh = meshes.load(shape, soup).map_err(|error| shape.locate(error))?;
            return Ok(
                mesh.map(|it| LinkPart { pose: pose.cast(), geometry: LinkGeometry::Mesh(it) })
            );
        }
        "box" => {
            Cuboid::new(numbers(shape, "size", None)?.map(|it| it as f32).into()).map(Convex::from)
        }
        "sphere" => Sphere::new(length("radius")?).map(Convex::from),
        "cylinder" => Cylinder::new(length("radius")?, length("length")?).map(Convex::from),
        "capsule" => Capsule::new(length("radius")?, length("length")?).map(Convex::from),
        other => {
            soup.note(&format!("a shape of the kind {} was left out", excerpt(other)));
            return Ok(None);
        }
    };
    if matches!(shape.name(), "cylinder" | "capsule") {
        // Their axis is X in Bolt, and Z in URDF.
        pose.rotation *= rotation(VectorF64::y(), -FRAC_PI_2);
    }
    let geometry = LinkGeometry::Convex(convex.map_err(|error| shape.locate(error.into()))?);
    Ok(Some(LinkPart { pose: pose.cast(), geometry }))
}

/// Roll, pitch and yaw are about the fixed X, Y and Z, in that order.
fn origin(parent: Element) -> Result<Isometry3<f64>> {
    let Some(origin) = parent.child("origin") else { return Ok(Isometry3::identity()) };
    let (position, angles) =
        (numbers::<3>(origin, "xyz", Some(0.0))?, numbers::<3>(origin, "rpy", Some(0.0))?);
    if position.iter().any(|it| it.abs() > MAX_LENGTH.into()) {
        return Err(origin.fault(format!("the position {position:?} is out of range")));
    }
    let [roll, pitch, yaw] =
        [0, 1, 2].map(|axis| rotation(VectorF64::ith(axis, 1.0), angles[axis]));
    Ok(Isometry3::from_parts(position.into(), yaw * pitch * roll))
}

fn numbers<const N: usize>(
    element: Element,
    attribute: &str,
    default: Option<f64>,
) -> Result<[f64; N]> {
    match (element.attribute(attribute).filter(|text| !text.trim().is_empty()), default) {
        (None, Some(default)) => Ok([default; N]),
        _ => element.numbers(&expanded(element, attribute)?),
    }
}

/// An attribute that must be there, with no expression of xacro's left in it.
fn expanded(element: Element, attribute: &str) -> Result<String> {
    let text = element.required(attribute)?;
    if text.contains("${") || text.contains("$(") {
        return Err(
            element.fault(format!("the {attribute} is {}, so {XACRO_ADVICE}", excerpt(&text)))
        );
    }
    Ok(text.into())
}
