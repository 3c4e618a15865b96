//! The meshes in a Roblox or hull file.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bolt::hulls::{ErrorKind, HullFile, Part, Skipped};
use bolt::{Aabb, HullData, Point, Polytope, ShapeError};
use serde::Serialize;

use super::world::Scenery;
use crate::output::{Output, Report};
use crate::table::Align::{Left, Right};
use crate::table::{center, counted, number, table, triple};

#[derive(Serialize)]
struct Listing<'a> {
    parts: Vec<Entry<'a>>,
    #[serde(flatten)]
    scenery: Scenery<'a>,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: Vec<&'a str>,
    class: &'a str,
    size: Option<[f32; 3]>,
    #[serde(flatten)]
    figures: Figures,
    world_bounds: Option<Bounds>,
    /// Why it has no hulls.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

pub type Bounds = [[f32; 3]; 2];

/// Of the hulls at their reference size, in the part's frame.
#[derive(Clone, Copy, Default, Serialize)]
struct Figures {
    reference_size: Option<[f32; 3]>,
    hulls: usize,
    vertices: usize,
    triangles: usize,
    bounds: Option<Bounds>,
    volume: f64,
}

pub fn run(file: &HullFile, output: &mut Output) -> anyhow::Result<()> {
    let mut measured = HashMap::new();
    let mut parts = Vec::new();
    for part in file.parts() {
        let figures = match part.hulls() {
            Ok(data) => {
                measured.entry(Arc::as_ptr(data)).or_insert_with(|| measure(data)).clone()?
            }
            Err(_) => Figures::default(),
        };
        parts.push(Entry::new(part, figures));
    }
    output.report(&Listing { parts, scenery: Scenery::of(file) })?;
    let errors = file.parts().iter().filter_map(|part| part.hulls().err());
    errors.filter(|error| !error.kind().is_missing_data()).for_each(|error| output.error(error));
    // The listing has no row in which to say why these are not counted.
    let meshes: HashSet<_> = file.parts().iter().map(Part::class).collect();
    let is_listed =
        |it: &Skipped| it.properties.as_ref().is_some_and(|it| meshes.contains(&*it.class));
    for skipped in file.skipped().iter().filter(|it| !is_listed(it)) {
        let is_terrain = skipped.properties.as_ref().is_some_and(|it| &*it.class == "Terrain");
        match skipped.reason.kind() {
            ErrorKind::NotInWorld => {}
            ErrorKind::UnsupportedClass { .. } => output.note(&skipped.reason),
            _ if is_terrain => output.error(&skipped.reason),
            _ if skipped.properties.is_some() => output.note(&skipped.reason),
            _ => {}
        }
    }
    Ok(())
}

fn measure(data: &HullData) -> Result<Figures, ShapeError> {
    let mut figures = Figures {
        reference_size: Some(data.size().into()),
        hulls: data.hulls().len(),
        bounds: corners(&data.bounds()),
        ..Figures::default()
    };
    for hull in data.hulls() {
        figures.vertices += hull.vertices().len();
        figures.triangles += hull.triangles().len();
        figures.volume += f64::from(Polytope::new(hull.vertices())?.volume());
    }
    Ok(figures)
}

fn world_bounds(part: &Part) -> Option<Bounds> {
    let (data, pose) = (part.hulls().ok()?, part.pose().ok()?);
    let scale =
        part.size()?.zip_map(&data.size(), |to, from| if to == from { 1.0 } else { to / from });
    let vertices = data.hulls().iter().flat_map(|hull| hull.placed_vertices());
    corners(&Aabb::from_points(
        vertices.map(|it| pose * Point::from(it.coords.component_mul(&scale))),
    ))
}

pub fn corners(bounds: &Aabb) -> Option<Bounds> {
    (!bounds.is_empty()).then(|| [bounds.min().into(), bounds.max().into()])
}

impl<'a> Entry<'a> {
    fn new(part: &'a Part, figures: Figures) -> Self {
        Self {
            path: part.path().names(),
            class: part.class(),
            size: part.size().map(Into::into),
            figures,
            world_bounds: world_bounds(part),
            reason: part.hulls().err().map(|error| error.kind().to_string()),
        }
    }

    fn is_resized(&self) -> bool {
        self.figures.reference_size.is_some_and(|reference| Some(reference) != self.size)
    }

    fn row(&self, index: usize) -> Vec<String> {
        let size = self.size.map_or("-".into(), |size| triple(size, " x "));
        let mut row = vec![index.to_string(), self.path.join("."), size];
        if let Some(reason) = &self.reason {
            row.push(reason.clone());
            return row;
        }
        let Figures { hulls, vertices, triangles, volume, .. } = self.figures;
        row.extend([hulls, vertices, triangles].map(|count| count.to_string()));
        row.push(number(volume));
        row.push(self.world_bounds.map_or("-".into(), center));
        row
    }
}

impl Report for Listing<'_> {
    fn lines(&self) -> Vec<String> {
        if self.parts.is_empty() {
            let none = "The file has no MeshPart, union or export.".to_owned();
            return [vec![none], self.scenery.lines()].concat();
        }
        let columns = [
            ("#", Right),
            ("part", Left),
            ("size", Left),
            ("hulls", Right),
            ("vertices", Right),
            ("triangles", Right),
            ("volume", Right),
            ("center", Left),
        ];
        let mut lines = table(&columns, self.parts.iter().enumerate().map(|(at, it)| it.row(at)));
        lines.extend([String::new(), self.summary()]);
        lines.extend(self.scenery.lines());
        lines
    }
}

impl Listing<'_> {
    fn summary(&self) -> String {
        let hulls = self.parts.iter().map(|part| part.figures.hulls).sum();
        let mut summary =
            format!("{}, {}", counted(self.parts.len(), "part"), counted(hulls, "hull"));
        if let empty @ 1.. = self.parts.iter().filter(|part| part.reason.is_some()).count() {
            summary += &format!(", {} without hulls", counted(empty, "part"));
        }
        if self.parts.iter().any(Entry::is_resized) {
            summary += ". Volumes are those before resizing";
        }
        summary + "."
    }
}
