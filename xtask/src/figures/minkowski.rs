//! The support function, and the Minkowski difference that GJK and EPA search.

use anyhow::{Context, Result};
use bolt::prelude::*;

use super::panel::{Panel, xy};

pub fn difference() -> Result<Vec<Panel>> {
    let corners_a = [xy(-0.6, -0.4), xy(0.7, -0.2), xy(-0.1, 0.7)];
    let corners_b = [xy(-0.5, -0.4), xy(0.5, -0.4), xy(0.5, 0.4), xy(-0.5, 0.4)];
    // They are deep along Z, so that the shortest way out lies in the page.
    let prism = |corners: &[Point]| {
        let ends = corners.iter().flat_map(|corner| [-5.0, 5.0].map(|z| corner + Vector::z() * z));
        Hull::new(&Vec::from_iter(ends))
    };
    let (a, b) = (prism(&corners_a)?, prism(&corners_b)?);
    let differences = corners_a.iter().flat_map(|a| corners_b.map(|b| Point::from(a - b)));
    let difference = prism(&Vec::from_iter(differences))?;

    let (mut support, direction) =
        (Panel::new("A support point", 80.0), Vector::new(0.9, 0.3, 0.0));
    let (furthest, across) = (a.support(direction), direction.cross(&Vector::z()));
    support.silhouette(&Pose::identity(), &a, "a");
    support.line(&[furthest - across * 1.2, furthest + across * 0.7], "faint");
    support.arrow(xy(-0.2, 0.0), direction * 0.6, "motion");
    support.dot(furthest);
    let mut panels =
        vec![support.caption("It is the point that lies furthest\nalong a direction.")];

    let options = Options::default().with_prediction(2.0);
    for (title, shift, text) in [
        ("Apart", xy(-1.6, 0.3), "The origin is outside A − B.\nGJK finds the distance."),
        ("Overlapping", xy(-0.45, -0.1), "The origin is inside A − B.\nEPA finds the depth."),
    ] {
        let (mut panel, pose) = (Panel::new(title, 40.0), Pose::from(shift));
        let contact =
            query::contact(&pose, &a, &Pose::identity(), &b, &options).context("too far")?;
        let (above, below) = (Pose::translation(0.6, 1.1, 0.0), Pose::translation(0.6, -1.2, 0.0));
        panel.silhouette(&above, &b, "b");
        panel.silhouette(&(above * pose), &a, "a");
        panel.label(above * Point::origin(), [9, -6], "B");
        panel.label(above * shift, [-4, 0], "A");
        panel.silhouette(&(below * pose), &difference, "wire");
        panel.label(below * shift, [-18, -10], "A − B");
        for (start, end) in [
            (above * contact.point_b, above * contact.point_a),
            (below * Point::origin(), below * Point::from(contact.point_a - contact.point_b)),
        ] {
            panel.line(&[start, end], "measure");
        }
        panel.mark(below * Point::origin(), [20, -10], "origin");
        panels.push(panel.caption(text));
    }
    Ok(panels)
}
