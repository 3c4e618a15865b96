//! What `bolt cook` prints of a robot.

use bolt::cook::{CookedMesh, RobotReport};
use serde::Serialize;

use crate::output::Report;
use crate::table::Align::{Left, Right};
use crate::table::{counted, fields, number, table};

#[derive(Serialize)]
pub struct Cooking<'a> {
    output: String,
    files: Vec<String>,
    links: usize,
    hulls: usize,
    meshes: Vec<Mesh<'a>>,
    seconds: f64,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Mesh<'a> {
    source: String,
    #[serde(skip)]
    file_name: String,
    links: &'a [String],
    hulls: usize,
    vertices: usize,
    error: f32,
    relative_error: f32,
}

impl<'a> Cooking<'a> {
    pub fn of(report: &'a RobotReport) -> Self {
        let files: Vec<_> = report.files.iter().map(|path| path.display().to_string()).collect();
        Self {
            output: files.first().cloned().unwrap_or_default(),
            files,
            links: report.links,
            hulls: report.meshes.iter().map(|mesh| mesh.hulls).sum(),
            meshes: report.meshes.iter().map(Mesh::of).collect(),
            seconds: report.time.as_secs_f64(),
            notes: &report.notes,
        }
    }
}

impl<'a> Mesh<'a> {
    fn of(mesh: &'a CookedMesh) -> Self {
        Self {
            source: mesh.source.display().to_string(),
            file_name: mesh.source.file_name().unwrap_or_default().to_string_lossy().into(),
            links: &mesh.links,
            hulls: mesh.hulls,
            vertices: mesh.vertices,
            error: mesh.error,
            relative_error: mesh.error / mesh.diagonal,
        }
    }

    fn row(&self) -> Vec<String> {
        let link = match self.links {
            [only] => only.clone(),
            all => format!("{} and {} more", all[0], all.len() - 1),
        };
        let [hulls, vertices] = [self.hulls, self.vertices].map(|count| count.to_string());
        let share = format!("{:.2}%", 100.0 * self.relative_error);
        vec![link, self.file_name.clone(), hulls, vertices, number(self.error.into()), share]
    }
}

impl Report for Cooking<'_> {
    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if !self.meshes.is_empty() {
            let figures = ["hulls", "vertices", "error", "of diagonal"].map(|it| (it, Right));
            let columns = [&[("link", Left), ("mesh", Left)], &figures[..]].concat();
            lines = table(&columns, self.meshes.iter().map(Mesh::row));
            lines.push(String::new());
        }
        lines.extend(fields([
            (
                "wrote",
                format!("{} and {}", self.output, counted(self.files.len() - 1, "other file")),
            ),
            ("links", self.links.to_string()),
            ("hulls", self.hulls.to_string()),
            ("time", format!("{:.2} s", self.seconds)),
        ]));
        lines
    }
}
