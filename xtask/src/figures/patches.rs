//! A box on a floor of triangles, as a contact, as manifolds and as a patch.

use anyhow::{Context, Result};
use bolt::prelude::*;

use super::panel::Panel;

pub fn box_on_a_floor() -> Result<Vec<Panel>> {
    let (floor, corner) = (HeightField::new(5, 5, &[0.0; 25])?, Pose::translation(-2.0, 0.0, -2.0));
    let (slab, options) = (Cuboid::new(Vector::new(2.4, 0.6, 2.0))?, Options::default());
    let pose = Pose::new(Vector::new(0.0, 0.299, 0.0), Vector::y() * 0.25);
    let panel = |title: &str, points: &[Point], normals: &[(Point, Vector)]| {
        let mut panel = Panel::new(title, 40.0).oblique(0.8);
        panel.wireframe(&corner, &floor);
        panel.silhouette(&pose, &slab, "a");
        panel.wireframe(&pose, &slab);
        points.iter().for_each(|&point| panel.dot(point));
        normals.iter().for_each(|&(point, normal)| panel.arrow(point, normal * 0.7, "normal"));
        panel
    };

    let contact = query::contact(&pose, &slab, &corner, &floor, &options).context("no contact")?;
    let deepest = panel("contact", &[contact.point_b], &[(contact.point_b, contact.normal)]);

    let mut manifolds = Vec::new();
    query::manifolds(&pose, &slab, &corner, &floor, &options, &mut manifolds);
    let points = Vec::from_iter(manifolds.iter().flat_map(|it| it.points()).map(|it| it.point_b));
    let text =
        format!("One for each triangle:\n{} manifolds, {} points.", manifolds.len(), points.len());
    let each = panel("manifolds", &points, &[]).caption(&text);

    let mut patches = Vec::new();
    query::patches(&pose, &slab, &corner, &floor, &options, &mut patches);
    let patch = patches.first().context("no patch")?;
    let points = Vec::from_iter(patch.points().iter().map(|it| it.point_b));
    let normals = Vec::from_iter(points.iter().map(|&point| (point, patch.normal)));
    let text = format!("One for each normal:\n{} patch, {} points.", patches.len(), points.len());
    let merged = panel("patches", &points, &normals).caption(&text);

    Ok(vec![deepest.caption("The deepest point alone."), each, merged])
}
