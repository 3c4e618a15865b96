//! The mesh from which a simulator bakes a signed distance field.
//!
//! Simulators take a field as a mesh and a resolution, and need that mesh to be closed and to face
//! outward. The surface of Bolt's own field is, whatever the model's flaws.

use bolt_core::{MassProperties, Point, Pose};
use bolt_import::Model;
use bolt_import::internal::{Result, invalid_request};
use bolt_mesh::query::{self, Options};
use bolt_mesh::{DistanceField, FieldGrid, MeshError, TriMesh};

use super::options::{CookOptions, Inertia, Mode};
use crate::export::OutputFormat;

/// PhysX takes no fewer cells.
const MIN_RESOLUTION: u32 = 2;

/// A field's surface and mass, and the furthest that it stands out from the model.
pub(super) struct Baked {
    pub surface: Model,
    /// At unit density.
    pub mass: MassProperties,
    pub error: f32,
    pub error_at: Option<Point>,
}

/// Refuses options that do not suit a field, and a resolution for anything else.
pub(super) fn check(options: &CookOptions, format: OutputFormat) -> Result<()> {
    let resolution = options.resolution();
    let reason = if options.mode() != Mode::Sdf {
        if !options.has_resolution() {
            return Ok(());
        }
        format!("the resolution is {resolution}, but only the mode `sdf` has one")
    } else if !matches!(format, OutputFormat::Mjcf | OutputFormat::Usda) {
        format!(
            "a .{} file has no signed distance field; write .xml for MuJoCo or .usda for PhysX, or \
             use the mode `decompose`",
            format.extension()
        )
    } else if resolution < MIN_RESOLUTION {
        format!("the resolution is {resolution}, but must be at least {MIN_RESOLUTION}")
    } else if options.inertia() == Some(Inertia::Hulls) {
        "the inertia `hulls` needs hulls, but a signed distance field has none".into()
    } else {
        return Ok(());
    };
    Err(invalid_request(reason))
}

pub(super) fn bake(model: &Model, resolution: u32) -> Result<Baked> {
    let refusal =
        |cause: MeshError| invalid_request(format!("at a resolution of {resolution}, {cause}"));
    let (positions, triangles) = (model.positions(), model.triangles());
    let field = DistanceField::new(positions, triangles, FieldGrid::Resolution(resolution))
        .map_err(refusal)?;
    let (original, surface) =
        (TriMesh::new(positions, triangles).map_err(refusal)?, field.surface());

    let middles = surface.triangles().map(|(_, [a, b, c])| a + ((b - a) + (c - a)) / 3.0);
    let gap = |point| query::signed_distance(point, &Pose::identity(), &original, &Options::new());
    let gaps = surface.vertices().into_iter().chain(middles).map(|point| (gap(point), point));
    let widest = gaps.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
    Ok(Baked {
        surface: Model::new(surface.vertices(), surface.indices().into())?,
        mass: field.mass_properties(),
        error: widest.map_or(0.0, |it| it.0),
        error_at: widest.map(|it| it.1),
    })
}
