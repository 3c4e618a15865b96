//! What the answers of queries mean, and what widens a contact.

use anyhow::{Context, Result};
use bolt::prelude::*;

use super::panel::{Panel, xy};

/// The pose of B, a slab whose top is at `y = -0.4`.
fn below() -> Pose {
    Pose::translation(0.0, -0.9, 0.0)
}

fn slab() -> Result<Cuboid> {
    Ok(Cuboid::new(Vector::new(3.6, 1.0, 2.0))?)
}

fn panel_with_slab(title: &str) -> Result<Panel> {
    let mut panel = Panel::new(title, 56.0);
    panel.silhouette(&below(), &slab()?, "b");
    panel.label(xy(1.55, -1.15), [0, 0], "B");
    Ok(panel)
}

fn draw_a(panel: &mut Panel, pose: &Pose, shape: &dyn Support) {
    panel.silhouette(pose, shape, "a");
    panel.label(pose * Point::origin(), [-14, 14], "A");
}

fn draw_normal(panel: &mut Panel, point: Point, normal: Vector) {
    panel.arrow(point, normal * 0.8, "normal");
    panel.label(point + normal * 0.8, [0, 10], "normal");
}

pub fn normals() -> Result<Vec<Panel>> {
    Ok(vec![distance()?, contact()?, raycast()?, shapecast()?])
}

fn distance() -> Result<Panel> {
    let (mut panel, ball) = (panel_with_slab("distance")?, Sphere::new(0.5)?);
    let pose = Pose::translation(-0.2, 0.9, 0.0);
    let gap = query::distance(&pose, &ball, &below(), &slab()?, &Options::default());
    let (a, b) = gap.point_a.zip(gap.point_b).context("the shapes touch")?;
    draw_a(&mut panel, &pose, &ball);
    panel.measure([a, b], [-30, 0], "distance");
    panel.mark(a, [32, -4], "point_a");
    panel.mark(b, [0, -12], "point_b");
    draw_normal(&mut panel, b + Vector::x() * 1.5, gap.normal.context("no normal")?);
    Ok(panel.caption("A normal points from B toward A."))
}

fn contact() -> Result<Panel> {
    let (mut panel, ball) = (panel_with_slab("contact")?, Sphere::new(0.9)?);
    let pose = Pose::translation(-0.2, -0.05, 0.0);
    let contact = query::contact(&pose, &ball, &below(), &slab()?, &Options::default());
    let contact = contact.context("the shapes are apart")?;
    panel.silhouette(&(Pose::from(contact.normal * contact.depth) * pose), &ball, "faint");
    draw_a(&mut panel, &pose, &ball);
    panel.measure([contact.point_a, contact.point_b], [-22, 2], "depth");
    panel.mark(contact.point_a, [0, -12], "point_a");
    panel.mark(contact.point_b, [26, 9], "point_b");
    draw_normal(&mut panel, contact.point_b + Vector::x() * 1.5, contact.normal);
    Ok(panel.caption("Move A by normal * depth\nto separate the shapes."))
}

fn raycast() -> Result<Panel> {
    let mut panel = panel_with_slab("raycast")?;
    let ray = Ray::between(xy(-1.6, 1.1), xy(1.0, -1.1));
    let hit = query::raycast(&ray, &below(), &slab()?, &Options::default()).context("a miss")?;
    panel.arrow(ray.origin(), ray.direction(), "motion");
    panel.mark(ray.origin(), [0, 12], "origin");
    panel.mark(hit.point, [-14, -12], "point");
    draw_normal(&mut panel, hit.point, hit.normal.context("no normal")?);
    let text =
        format!("The ray ends where its vector does.\nHere the fraction is {:.2}.", hit.fraction);
    Ok(panel.caption(&text))
}

fn shapecast() -> Result<Panel> {
    let (mut panel, ball) = (panel_with_slab("shapecast")?, Sphere::new(0.4)?);
    let (pose, motion) = (Pose::translation(-1.3, 1.0, 0.0), Vector::new(2.5, -1.8, 0.0));
    let hit = query::shapecast(&pose, motion, &ball, &below(), &slab()?, &Options::default());
    let hit = hit.context("a miss")?;
    draw_a(&mut panel, &pose, &ball);
    panel.silhouette(&(Pose::from(motion * hit.fraction) * pose), &ball, "faint");
    panel.arrow(pose * Point::origin(), motion, "motion");
    panel.label(pose * Point::from(motion), [-10, -12], "motion");
    panel.mark(hit.point, [-14, -12], "point");
    draw_normal(&mut panel, hit.point, hit.normal.context("no normal")?);
    Ok(panel.caption("A stops at motion * fraction."))
}

pub fn margins() -> Result<Vec<Panel>> {
    const WIDTH: f32 = 0.4;
    let (cube, pose) = (Cuboid::new(Vector::repeat(1.0))?, Pose::translation(0.0, 0.4, 0.0));
    let verdict = |cube: &Cuboid, options: &Options| -> Result<String> {
        let overlap = query::overlap(&pose, cube, &below(), &slab()?, options);
        let contact = query::contact(&pose, cube, &below(), &slab()?, options);
        Ok(format!("overlap: {overlap}, depth: {:.1}", contact.context("no contact")?.depth))
    };

    let (mut margin, rounded) = (panel_with_slab("A margin of 0.4")?, cube.with_margin(WIDTH));
    margin.silhouette(&pose, &rounded, "a");
    margin.silhouette(&pose, &cube, "faint");
    margin.label(pose * Point::origin(), [0, 0], "A");
    margin.measure([pose * xy(0.5, 0.0), pose * xy(0.5 + WIDTH, 0.0)], [36, 0], "margin");
    let text = format!("The shape itself grows.\n{}", verdict(&rounded, &Options::default())?);
    let mut panels = vec![margin.caption(&text)];

    for (name, meaning, options) in [
        ("tolerance", "The gap counts as touching.", Options::default().with_tolerance(WIDTH)),
        ("prediction", "The gap is a negative depth.", Options::default().with_prediction(WIDTH)),
    ] {
        let mut panel = panel_with_slab(&format!("A {name} of 0.4"))?;
        panel.line(&[xy(-1.8, WIDTH - 0.4), xy(1.8, WIDTH - 0.4)], "faint");
        panel.silhouette(&pose, &cube, "a");
        panel.label(pose * Point::origin(), [0, 0], "A");
        panel.measure([xy(0.7, -0.4), xy(0.7, WIDTH - 0.4)], [35, 0], name);
        panel.measure([xy(-0.5, -0.4), pose * xy(-0.5, -0.5)], [-16, 0], "0.3");
        panels.push(panel.caption(&format!("{meaning}\n{}", verdict(&cube, &options)?)));
    }
    Ok(panels)
}
