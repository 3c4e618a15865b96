//! A robot's links as shapes for Bolt's own queries.

use std::collections::HashMap;
use std::ops::ControlFlow;

use bolt_core::Pose;
use bolt_import::internal::{InFile, Result, invalid_request};
use bolt_import::{FileError, LinkGeometry, Robot};
use bolt_mesh::{Composite, Shape, TriMesh};

use super::meshes::{self, Mesh};
use crate::export::{Collider, OutputFormat};
use crate::pipeline::options::CookOptions;

/// One part of a link, ready for queries.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkShape {
    /// The name of its link.
    pub link: String,
    /// Where it stands in the link's frame.
    pub pose: Pose,
    /// A primitive as it is, or a mesh as its hulls or its triangles.
    pub shape: Shape,
}

/// A shape for each part of each link, in the file's order. Meshes are cooked as the options' mode
/// and hulls say, in parallel.
///
/// ```
/// use bolt::cook::{CookOptions, ImportOptions, import_bytes, link_shapes};
/// use bolt::prelude::*;
///
/// let urdf = br#"<robot name="post"><link name="pole">
///   <collision><origin xyz="0 0 1"/><geometry><cylinder radius="0.1" length="2"/></geometry></collision>
/// </link></robot>"#;
/// let file = import_bytes(urdf, &ImportOptions::default())?;
/// let pole = &link_shapes(file.robot().unwrap(), &CookOptions::default())?[0];
///
/// // Your own kinematics says where the link is.
/// let pose = Pose::translation(5.0, 0.0, 0.0) * pole.pose;
/// let down = Ray::new(Point::new(5.0, 0.0, 3.0), Vector::z() * -3.0);
/// let hit = query::raycast(&down, &pose, &pole.shape, &Options::default()).unwrap();
/// assert!(pole.link == "pole" && (hit.distance - 1.0).abs() < 1e-5);
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
///
/// # Errors
/// If the options are out of range, or a mesh cannot be cooked.
#[doc(alias = "urdf")]
pub fn link_shapes(robot: &Robot, options: &CookOptions) -> Result<Vec<LinkShape>, FileError> {
    link_shapes_with_progress(robot, options, |_| ControlFlow::Continue(()))
}

/// As [`link_shapes`], with `progress` as for [`cook_robot`](crate::cook_robot).
///
/// # Errors
/// As for [`link_shapes`], and if `progress` breaks.
pub fn link_shapes_with_progress(
    robot: &Robot,
    options: &CookOptions,
    progress: impl Fn(f32) -> ControlFlow<()> + Sync,
) -> Result<Vec<LinkShape>, FileError> {
    // As in Bolt's own format, flat hulls stay flat.
    let meshes = meshes::cook(robot, options, OutputFormat::Blth, progress)?;
    let shapes = meshes.iter().map(|mesh| Ok((mesh.key(), shape_of(mesh)?)));
    let shapes = shapes.collect::<Result<HashMap<_, _>>>()?;
    let parts =
        robot.links().iter().flat_map(|link| link.parts.iter().map(move |part| (link, part)));
    let placed = parts.filter_map(|(link, part)| {
        let shape = match &part.geometry {
            LinkGeometry::Convex(shape) => shape.clone().into(),
            LinkGeometry::Mesh(file) => shapes[&meshes::key(file)].clone(),
            _ => return None,
        };
        Some(LinkShape { link: link.name.clone(), pose: part.pose, shape })
    });
    Ok(placed.collect())
}

fn shape_of(mesh: &Mesh) -> Result<Shape> {
    let shape = match mesh.collider() {
        Collider::Hulls(data) => Composite::from_hulls(data, data.size()).map(Shape::from),
        Collider::Triangles(model) => {
            TriMesh::new(model.positions(), model.triangles()).map(Shape::from)
        }
    };
    shape.map_err(|error| {
        invalid_request(error.to_string()).in_file(mesh.path()).in_link(mesh.links[0])
    })
}
