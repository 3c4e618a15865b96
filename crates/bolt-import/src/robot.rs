//! A robot's links, and what each collides as.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use bolt_core::internal::to_f64;
use bolt_core::{Convex, Point, Pose, tessellate};

use crate::file_error::Result;
use crate::imported::Imported;
use crate::parse::soup::Soup;
use crate::readers::ROUNDNESS;

/// A robot's links, from a URDF file. Moving its joints is left to the caller's own kinematics.
///
/// ```
/// use bolt::import::{ImportOptions, import_bytes};
///
/// let urdf = br#"<robot name="snowman"><link name="head">
///   <collision><origin xyz="0 0 2"/><geometry><sphere radius="0.5"/></geometry></collision>
/// </link></robot>"#;
/// let file = import_bytes(urdf, &ImportOptions::default())?;
/// let head = &file.robot().unwrap().links()[0];
/// assert_eq!((&*head.name, head.parts[0].pose.translation.z), ("head", 2.0));
/// # Ok::<(), bolt::import::FileError>(())
/// ```
#[doc(alias = "urdf")]
#[derive(Clone, Debug)]
pub struct Robot {
    pub(crate) name: String,
    pub(crate) links: Vec<Link>,
    pub(crate) description: Description,
}

/// A rigid body of a [`Robot`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// Its name, which no other link has.
    pub name: String,
    /// The place among the robot's links of the one that it hangs from. The root has none.
    pub parent: Option<usize>,
    /// Where it stands in the root link's frame, when every joint is at zero.
    pub zero_pose: Pose,
    /// Its collision elements, or its visuals if it has none.
    pub parts: Vec<LinkPart>,
}

/// One shape of a [`Link`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinkPart {
    /// Where it stands in the link's frame.
    pub pose: Pose,
    /// What it is.
    pub geometry: LinkGeometry,
}

/// What a [`LinkPart`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LinkGeometry {
    /// A box, a sphere, a cylinder or a capsule. The part's pose turns Bolt's axis to URDF's.
    Convex(Convex),
    /// A mesh file, at the scale that the robot gives it. Parts with one file and scale share it.
    Mesh(Arc<Imported>),
}

/// What it takes to write a robot's file again.
#[derive(Clone, Debug)]
pub struct Description {
    /// The whole file.
    pub text: String,
    /// Each mesh that collides, by where its `<mesh>` starts in the text.
    pub meshes: BTreeMap<usize, Arc<Imported>>,
    /// The link that the others hang from.
    pub root: usize,
}

/// The robot's file.
pub fn description_of(robot: &Robot) -> &Description {
    &robot.description
}

impl Robot {
    /// The robot's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every link, in the file's order.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub(crate) fn mesh_files(&self) -> BTreeSet<PathBuf> {
        self.description.meshes.values().flat_map(|mesh| mesh.sources()).cloned().collect()
    }

    pub(crate) fn add_at_zero_pose(&self, soup: &mut Soup) -> Result<()> {
        for (link, part) in
            self.links.iter().flat_map(|it| it.parts.iter().map(move |part| (it, part)))
        {
            let pose = link.zero_pose.cast::<f64>() * part.pose.cast::<f64>();
            let mut add = |positions: &[Point], triangles| {
                let placed = |&at| pose.transform_point(&to_f64(at).into()).coords;
                soup.add_mesh(positions.iter().map(placed), triangles)
            };
            match &part.geometry {
                LinkGeometry::Mesh(file) => {
                    add(file.model()?.positions(), file.model()?.triangles())?
                }
                LinkGeometry::Convex(shape) => {
                    let hull = tessellate(shape, ROUNDNESS)?;
                    add(hull.vertices(), hull.triangles())?;
                }
            }
        }
        Ok(())
    }
}
