//! What the fuzz targets share.

use bolt::hulls::{HullFile, Limits};
use bolt::prelude::*;

/// Limits so low that any large allocation or long run is one that they failed to prevent.
pub fn limits() -> Limits {
    Limits::default()
        .with_decompressed_bytes(1 << 22)
        .with_hulls(1 << 12)
        .with_instances(1 << 12)
        .with_terrain_chunks(1 << 6)
        .with_vertices(1 << 15)
        .with_triangles(1 << 15)
}

/// Reads a Roblox or hull file, and uses what it lists as a program would.
pub fn read_hull_file(bytes: &[u8]) {
    let file = match HullFile::from_bytes_with(bytes, &limits()) {
        Ok(file) => file,
        Err(error) => return assert!(!error.to_string().is_empty()),
    };
    for skipped in file.skipped() {
        assert!(!skipped.reason.to_string().is_empty());
    }
    for record in file.records() {
        assert!(record.pose().to_matrix().iter().all(|value| value.is_finite()));
    }
    if let Some(terrain) = file.terrain() {
        let mesh = TriMesh::from_terrain(terrain).unwrap();
        assert_eq!(mesh.triangle_count(), terrain.triangle_count());
        // By index, since far from the origin a speck of ground rounds to a point and has no inside.
        let edges = mesh.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let (mut forth, mut back): (Vec<_>, Vec<_>) = edges.map(|[a, b]| ([a, b], [b, a])).unzip();
        forth.sort_unstable();
        back.sort_unstable();
        assert!(forth == back, "the surface is not closed");
        probe(&mesh.into());
    }
    let first = file.parts().iter().find_map(|part| Some((part.hulls().ok()?, part.size()?)));
    if let Some(Ok(mesh)) = first.map(|(data, size)| Composite::from_hulls(data, size)) {
        probe(&mesh.into());
    }
}

/// Any shape that was accepted must give finite answers.
pub fn probe(shape: &Shape) {
    let (pose, options) = (Pose::identity(), Options::default());
    let ray = Ray::new(Point::new(0.1, 50.0, 0.2), Vector::y() * -100.0);
    if let Some(hit) = query::raycast(&ray, &pose, shape, &options) {
        assert!(hit.distance.is_finite() && hit.point.iter().all(|value| value.is_finite()));
    }
    let ball = Sphere::new(0.5).unwrap();
    assert!(!query::distance(&pose, &ball, &pose, shape, &options).distance.is_nan());
}
