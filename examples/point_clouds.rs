//! A collider from the points of a render mesh: all of them, or a sample that is nearly as good.

use bolt::prelude::*;

fn main() -> Result<(), bolt::ShapeError> {
    let points = pebble(20_000);
    let exact = Hull::new(&points)?;
    println!("all {} points: a hull of {} vertices", points.len(), exact.vertices().len());

    for level in 1..=4 {
        let sampled = Hull::new(&bolt::sample_hull(&points, level)?)?;
        let outside = |vertex| {
            query::signed_distance(vertex, &Pose::identity(), &sampled, &Options::default())
        };
        let error = exact.vertices().map(outside).fold(0.0, f32::max);
        println!(
            "level {level}: {:4} vertices, at most {error:.4} inside the exact hull",
            sampled.vertices().len()
        );
    }

    // Any convex shape can be drawn, with its margin.
    let surface = bolt::tessellate(&exact.with_margin(0.1), 0.01)?;
    println!("for display, with a margin: {} triangles", surface.triangles().len());
    Ok(())
}

/// Points on a bumpy ellipsoid, along a spiral from pole to pole.
fn pebble(count: usize) -> Vec<Point> {
    let point = |index: usize| {
        let (y, turn) = (1.0 - 2.0 * (index as f32 + 0.5) / count as f32, index as f32 * 2.399_963);
        let (ring, bump) =
            ((1.0 - y * y).sqrt(), 1.0 + 0.05 * (5.0 * y).sin() * (3.0 * turn).cos());
        Point::new(1.5 * ring * turn.cos(), 0.6 * y, ring * turn.sin()) * bump
    };
    (0..count).map(point).collect()
}
