//! The primitives, with their axes and what their constructors measure.

use anyhow::Result;
use bolt::prelude::*;

use super::panel::{Panel, xy};

const RADIUS: f32 = 0.5;
const HEIGHT: f32 = 1.4;
const SIZE: Vector = Vector::new(1.6, 1.0, 1.2);

pub fn primitives() -> Result<Vec<Panel>> {
    let mut sphere = primitive("Sphere", &Sphere::new(0.7)?);
    sphere.measure([Point::origin(), xy(-0.7, 0.0)], [-44, 6], "radius");
    Ok(vec![
        sphere.caption("The origin is its center."),
        axial("Capsule", &Capsule::new(RADIUS, HEIGHT)?).caption("The height leaves out the caps."),
        axial("Cylinder", &Cylinder::new(RADIUS, HEIGHT)?).caption("It lies along X."),
        axial("Cone", &Cone::new(RADIUS, HEIGHT)?).caption("The origin is halfway to the apex."),
        sized("Cuboid", &Cuboid::new(SIZE)?).caption("Sizes are full extents."),
        sized("Ellipsoid", &Ellipsoid::new(SIZE)?).caption("Sizes are diameters."),
        sized("Wedge", &Wedge::new(SIZE)?).caption("It rises toward +Z."),
        sized("CornerWedge", &CornerWedge::new(SIZE)?).caption("The apex is at +X, +Y, -Z."),
    ])
}

fn primitive(name: &str, shape: &dyn Support) -> Panel {
    let mut panel = Panel::new(name, 58.0).oblique(0.35);
    panel.silhouette(&Pose::identity(), shape, "a");
    panel.wireframe(&Pose::identity(), shape);
    for (axis, name) in
        [(Vector::x() * 1.6, "X"), (Vector::y() * 1.15, "Y"), (Vector::z() * 2.5, "Z")]
    {
        panel.arrow(Point::origin(), axis, "motion");
        panel.label(Point::from(axis + axis.normalize() * 0.2), [0, 0], name);
    }
    panel.dot(Point::origin());
    panel
}

fn axial(name: &str, shape: &dyn Support) -> Panel {
    let (mut panel, end) = (primitive(name, shape), HEIGHT / 2.0);
    for x in [-end, end] {
        panel.line(&[xy(x, 0.0), xy(x, -1.0)], "faint");
    }
    panel.measure([xy(-end, -1.0), xy(end, -1.0)], [0, -12], "height");
    panel.measure([xy(-end, 0.0), xy(-end, RADIUS)], [-14, 26], "radius");
    panel
}

fn sized(name: &str, shape: &dyn Support) -> Panel {
    let mut panel = primitive(name, shape);
    let corner =
        |x: f32, y: f32, z: f32| Point::from(Vector::new(x, y, z).component_mul(&SIZE) / 2.0);
    panel.measure([corner(-1.0, -1.3, 1.0), corner(1.0, -1.3, 1.0)], [-4, -13], "size.x");
    panel.measure([corner(-1.2, -1.0, 1.0), corner(-1.2, 1.0, 1.0)], [-22, 0], "size.y");
    panel.measure([corner(1.0, -1.3, 1.0), corner(1.0, -1.3, -1.0)], [20, -8], "size.z");
    panel
}
