//! The links of a robot.

use bolt::cook::{Link, LinkGeometry, Robot};
use serde::Serialize;

use crate::table::Align::{Left, Right};
use crate::table::{table, triple};

#[derive(Serialize)]
pub struct Links {
    name: String,
    links: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    primitives: usize,
    meshes: usize,
    triangles: usize,
    position: [f32; 3],
    rotation: [f32; 4],
}

impl Links {
    pub fn of(robot: &Robot) -> Self {
        Self { name: robot.name().into(), links: robot.links().iter().map(Row::of).collect() }
    }

    pub fn lines(&self) -> Vec<String> {
        let counts = ["primitives", "meshes", "triangles"].map(|it| (it, Right));
        let columns = [&[("link", Left)], &counts[..], &[("position", Left)]].concat();
        let mut lines = table(&columns, self.links.iter().map(Row::cells));
        lines.extend([String::new(), "With every joint at zero:".into()]);
        lines
    }
}

impl Row {
    fn of(link: &Link) -> Self {
        let meshes = Vec::from_iter(link.parts.iter().filter_map(|part| match &part.geometry {
            LinkGeometry::Mesh(file) => file.model().ok(),
            _ => None,
        }));
        Self {
            name: link.name.clone(),
            primitives: link.parts.len() - meshes.len(),
            meshes: meshes.len(),
            triangles: meshes.iter().map(|model| model.triangles().len()).sum(),
            position: link.zero_pose.translation.vector.into(),
            rotation: link.zero_pose.rotation.coords.into(),
        }
    }

    fn cells(&self) -> Vec<String> {
        let counts = [self.primitives, self.meshes, self.triangles].map(|count| count.to_string());
        [self.name.clone()].into_iter().chain(counts).chain([triple(self.position, ",")]).collect()
    }
}
