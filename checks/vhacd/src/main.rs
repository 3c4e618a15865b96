//! Reads `[vertices, triangles]` as JSON, and prints the seconds and each hull's vertices.

use std::time::Instant;

use parry3d::math::Vector;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

fn main() -> serde_json::Result<()> {
    let (vertices, triangles): (Vec<[f32; 3]>, Vec<[u32; 3]>) =
        serde_json::from_reader(std::io::stdin().lock())?;
    let vertices: Vec<_> = vertices.into_iter().map(Vector::from).collect();

    // These are the calls of `SharedShape::convex_decomposition`.
    let start = Instant::now();
    let parts = VHACD::decompose(&VHACDParameters::default(), &vertices, &triangles, true);
    let hulls = parts.compute_exact_convex_hulls(&vertices, &triangles);
    let seconds = start.elapsed().as_secs_f64();

    let corners = |hull: &[Vector]| Vec::from_iter(hull.iter().map(Vector::to_array));
    let hulls = Vec::from_iter(hulls.iter().map(|(vertices, _)| corners(vertices)));
    serde_json::to_writer(std::io::stdout(), &(seconds, hulls))
}
