//! The figures of a hull that simulators limit, besides its counts.

use bolt_core::Polytope;
use bolt_core::internal::{VectorF64, gather, to_f64};
use bolt_import::internal::{DisjointSets, area_vector, by_edge, sorted_half_edges};

use crate::geometry::vertices_of;

/// Triangles whose normals are this near are one face to a simulator. MJX joins up to 0.0142.
const FLAT_ANGLE: f64 = 0.016;

/// The most corners of any face, with faces that are nearly in one plane taken as one.
pub(super) fn max_corners(hull: &Polytope) -> usize {
    let triangles = hull.triangles();
    let normal = |&corners: &[u32; 3]| {
        area_vector(gather(hull.vertices(), corners).map(to_f64)).try_normalize(0.0)
    };
    let normals: Vec<VectorF64> =
        triangles.iter().map(|it| normal(it).unwrap_or_default()).collect();
    let mut faces = DisjointSets::new(triangles.len());
    for halves in by_edge(&sorted_half_edges(triangles)) {
        for (index, a) in halves.iter().enumerate() {
            for b in &halves[..index] {
                let [first, second] = gather(&normals, [a.triangle, b.triangle]);
                if (first - second).norm() < FLAT_ANGLE {
                    faces.join(a.triangle, b.triangle);
                }
            }
        }
    }
    let mut corners: Vec<[u32; 2]> = Vec::with_capacity(3 * triangles.len());
    for (index, triangle) in (0..).zip(triangles) {
        corners.extend(triangle.map(|corner| [faces.root(index), corner]));
    }
    corners.sort_unstable();
    corners.dedup();
    let joined = corners.chunk_by(|a, b| a[0] == b[0]).map(<[_]>::len);
    joined.chain(hull.faces().map(|face| face.vertices().len())).max().unwrap_or(0)
}

/// The center of mass, or of a flat hull the mean of its vertices.
pub(super) fn center_of(hull: &Polytope) -> VectorF64 {
    if hull.faces().len() > 2 && hull.volume().is_normal() {
        return to_f64(hull.mass_properties().center());
    }
    vertices_of(hull).sum::<VectorF64>() / hull.vertices().len() as f64
}

/// The distances from the center to the nearest face and to the furthest vertex.
pub(super) fn radii(hull: &Polytope) -> [f64; 2] {
    let center = center_of(hull);
    let distances = hull.faces().map(|face| {
        let corner = to_f64(hull.vertices()[face.vertices()[0] as usize]);
        (corner - center).dot(&face.normal().cast()).max(0.0)
    });
    let outer = vertices_of(hull).map(|vertex| (vertex - center).norm()).fold(0.0, f64::max);
    [distances.reduce(f64::min).unwrap_or(0.0), outer]
}
