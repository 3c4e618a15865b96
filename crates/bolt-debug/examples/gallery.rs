//! Prints an SVG picture of what `Lines` can draw. The function `svg` is a whole renderer.

use std::error::Error;

use bolt_core::*;
use bolt_debug::{Color, Lines};
use bolt_mesh::query::{self, Options, Sweep};
use bolt_mesh::{Composite, HeightField, Shape};

fn main() -> Result<(), Box<dyn Error>> {
    let mut lines = Lines::new().with_marker_size(0.15);
    shapes(&mut lines)?;
    results(&mut lines)?;
    println!("{}", svg(&lines));
    Ok(())
}

/// A place on the page, turned so that three sides of a box show.
fn cell(column: usize, row: f32) -> Pose {
    let turn = Rotation::new(Vector::x() * 0.4) * Rotation::new(Vector::y() * -0.5);
    Pose::from_parts(Vector::new(1.8 + 3.2 * column as f32, -row, 0.0).into(), turn)
}

fn shapes(lines: &mut Lines) -> Result<(), Box<dyn Error>> {
    let size = Vector::new(1.8, 1.0, 1.2);
    let shapes: [Shape; 7] = [
        Sphere::new(0.8)?.into(),
        Capsule::new(0.5, 1.2)?.into(),
        Cylinder::new(0.6, 1.6)?.into(),
        Cone::new(0.7, 1.6)?.into(),
        Ellipsoid::new(size)?.into(),
        Cuboid::new(size)?.into(),
        CornerWedge::new(size)?.into(),
    ];
    for (column, shape) in shapes.into_iter().enumerate() {
        lines.shape(&cell(column, 1.5), &shape, Color::distinct(column));
        lines.shape(&cell(column, 4.3), &shape.with_margin(0.25), Color::distinct(column));
    }
    let heights: Vec<f32> = (0..81).map(|i| (i % 9 * (i / 9) % 5) as f32).collect();
    let field =
        Shape::from(HeightField::new(9, 9, &heights)?).scaled(Vector::new(0.4, 0.08, 0.4))?;
    lines.shape(&cell(5, 8.0), &field, Color::GRAY);
    lines.shape_tree_level(&cell(5, 8.0), &field, 1, Color::ORANGE);
    Ok(())
}

fn results(lines: &mut Lines) -> Result<(), Box<dyn Error>> {
    let (options, cube) = (&Options::default(), Cuboid::new(Vector::repeat(0.9))?);
    let floor = Composite::new([(Pose::identity(), Cuboid::new(Vector::new(2.0, 0.3, 2.0))?)])?;
    let floors = [0, 1, 2, 3].map(|column| cell(column, 9.2));
    floors.iter().for_each(|pose| lines.shape(pose, &floor, Color::GRAY));

    let (sunk, mut manifolds) = (floors[0] * Pose::translation(0.0, 0.35, 0.0), Vec::new());
    query::manifolds(&sunk, &cube, &floors[0], &floor, options, &mut manifolds);
    lines.shape(&sunk, &cube, Color::GRAY);
    manifolds.iter().for_each(|manifold| lines.manifold(manifold));

    let ray =
        Ray::new(floors[1] * Point::new(-1.0, 2.5, 0.0), floors[1] * Vector::new(1.5, -3.5, 0.0));
    lines.raycast(&ray, query::raycast(&ray, &floors[1], &floor, options).as_ref());

    let (above, ball) = (floors[2] * Pose::translation(-1.0, 2.5, 0.0), Sphere::new(0.5)?);
    let hit = query::shapecast(&above, ray.direction(), &ball, &floors[2], &floor, options);
    lines.shapecast(&above, ray.direction(), &ball, hit.as_ref());

    let tumble = Sweep::new(
        &(floors[3] * Pose::translation(0.0, 2.5, 0.0)),
        &(floors[3] * Pose::rotation(Vector::z() * 3.0)),
    );
    let hit =
        query::time_of_impact(&tumble, &cube, &Sweep::stationary(&floors[3]), &floor, options);
    lines.sweep(&tumble, &cube, hit.as_ref());
    Ok(())
}

/// The lines as seen along Z.
fn svg(lines: &Lines) -> String {
    let paths = lines.iter().map(|line| {
        let (from, to, [red, green, blue]) = (line.start, line.end, line.color.to_array());
        let path = format!("M{:.3} {:.3}L{:.3} {:.3}", from.x, -from.y, to.x, -to.y);
        format!(r#"<path d="{path}" stroke="rgb({red},{green},{blue})"/>"#)
    });
    let paths: String = paths.collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 23 11" stroke-width="0.025">{paths}</svg>"#
    )
}
