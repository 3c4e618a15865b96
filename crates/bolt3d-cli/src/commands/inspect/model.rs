//! The figures of a model.

use bolt::cook::{Imported, MassMode};
use clap::ValueEnum;
use serde::Serialize;

use super::robot::Links;
use crate::mass::Mass;
use crate::output::Report;
use crate::preset::Preset;
use crate::table::{counted, fields, number, triple};

#[derive(Serialize)]
pub struct Inspection {
    mesh: Mesh,
    #[serde(skip_serializing_if = "Option::is_none")]
    robot: Option<Links>,
}

#[derive(Serialize)]
struct Mesh {
    format: String,
    triangles: usize,
    vertices: usize,
    bounds: [[f32; 3]; 2],
    offset: [f64; 3],
    /// The axis that the file states to be up.
    up: Option<String>,
    area: f32,
    watertight: bool,
    bodies: usize,
    open_edges: usize,
    overused_edges: usize,
    miswound_edges: usize,
    winding_consistent: bool,
    volume: Option<f32>,
    hull_volume: f32,
    hull_vertices: usize,
    hull_faces: usize,
    /// The presets that do not admit the exact hull.
    broken_budgets: Vec<Preset>,
    mass: Masses,
}

/// At a density of 1.
#[derive(Serialize)]
struct Masses {
    convex: Mass,
    exact: Option<Mass>,
    shell: Mass,
}

impl Inspection {
    pub fn of(imported: &Imported) -> anyhow::Result<Self> {
        let model = imported.model()?;
        let (bounds, topology) = (model.bounds(), model.topology());
        let (hull, volume) = (model.convex_hull(), model.volume());
        let presets = Preset::value_variants().iter().copied();
        let mesh = Mesh {
            format: imported.format().to_string(),
            triangles: model.triangles().len(),
            vertices: topology.vertices,
            bounds: [bounds.min().into(), bounds.max().into()],
            offset: imported.offset(),
            up: imported.up().map(|axis| format!("{axis:?}").to_lowercase()),
            area: model.area(),
            watertight: volume.is_some(),
            bodies: topology.bodies,
            open_edges: topology.open_edges,
            overused_edges: topology.overused_edges,
            miswound_edges: topology.miswound_edges,
            winding_consistent: topology.is_winding_consistent(),
            volume,
            hull_volume: hull.volume(),
            hull_vertices: hull.vertices().len(),
            hull_faces: hull.faces().len(),
            broken_budgets: presets.filter(|preset| !preset.budget().admits(&hull)).collect(),
            mass: Masses {
                convex: hull.mass_properties().into(),
                exact: model.mass_properties(MassMode::Exact).ok().map(Into::into),
                shell: model.mass_properties(MassMode::Shell)?.into(),
            },
        };
        Ok(Self { mesh, robot: imported.robot().map(Links::of) })
    }
}

impl Mesh {
    fn watertightness(&self) -> String {
        if self.watertight {
            return "yes".into();
        }
        let flaws = [
            (self.open_edges, "open edge"),
            (self.overused_edges, "overused edge"),
            (self.miswound_edges, "miswound edge"),
        ];
        let found =
            flaws.iter().filter(|(count, _)| *count > 0).map(|&(count, noun)| counted(count, noun));
        format!("no: {}", found.collect::<Vec<_>>().join(", "))
    }

    fn budgets(&self) -> String {
        match Vec::from_iter(self.broken_budgets.iter().map(|preset| preset.name())) {
            names if names.is_empty() => "the hull is within every preset".into(),
            names => format!("the hull is over {}", names.join(", ")),
        }
    }
}

impl Report for Inspection {
    fn lines(&self) -> Vec<String> {
        let (mesh, unknown) = (&self.mesh, || "none: it is not watertight".to_owned());
        let [min, max] = mesh.bounds;
        let up = mesh.up.as_ref().map_or_else(String::new, |axis| format!(", with {axis} up"));
        let mut lines = self.robot.as_ref().map_or_else(Vec::new, Links::lines);
        lines.extend(fields([
            ("format", mesh.format.clone() + &up),
            ("triangles", mesh.triangles.to_string()),
            ("vertices", mesh.vertices.to_string()),
            ("bodies", mesh.bodies.to_string()),
            ("size", triple([0, 1, 2].map(|axis| max[axis] - min[axis]), " x ")),
            ("bounds", format!("{} to {}", triple(min, ","), triple(max, ","))),
            ("watertight", mesh.watertightness()),
            ("area", number(mesh.area.into())),
            ("volume", mesh.volume.map_or_else(unknown, |volume| number(volume.into()))),
            ("hull volume", number(mesh.hull_volume.into())),
            (
                "hull",
                format!("{} vertices, {}", mesh.hull_vertices, counted(mesh.hull_faces, "face")),
            ),
            ("budgets", mesh.budgets()),
            ("convex mass", mesh.mass.convex.summary()),
            ("exact mass", mesh.mass.exact.as_ref().map_or_else(unknown, Mass::summary)),
            ("shell mass", mesh.mass.shell.summary()),
        ]));
        lines
    }
}
