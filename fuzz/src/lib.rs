//! What the fuzz targets share.

use bolt::cook::{ImportOptions, Imported, import_bytes};
use bolt::hulls::{HullFile, Limits};
use bolt::prelude::*;
use bolt_import::internal::{appearance_of, with_appearance};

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

/// Reads a model with its appearance. Content alone is passed, so no other file is ever opened.
pub fn read_model(bytes: &[u8]) -> Option<Imported> {
    let options = with_appearance(ImportOptions::default().with_limits(limits()));
    let file =
        import_bytes(bytes, &options).and_then(|file| file.model().cloned().map(|it| (file, it)));
    let (file, model) = file.map_err(|error| assert!(!error.to_string().is_empty())).ok()?;
    let count = model.positions().len() as u32;
    assert!(model.triangles().as_flattened().iter().all(|&index| index < count));
    assert!(model.positions().iter().flat_map(|it| it.iter()).all(|it| it.is_finite()));
    assert!(model.triangles().len() <= options.limits().triangles());
    let appearance = appearance_of(&file).unwrap();
    assert!(appearance.uvs.len() <= model.triangles().len());
    assert!(appearance.uvs.as_flattened().as_flattened().iter().all(|it| it.is_finite()));
    Some(file)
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
