//! Removes the vertices that only rounding has lifted out of a face or an edge.
//!
//! A cut leaves a point on every edge that it crosses, flat ones too. They would use up the budget,
//! and make faces too narrow to have a normal.

use bolt_core::Polytope;
use bolt_core::internal::{VectorF64, gather};
use bolt_import::internal::{Surface, closest_on_triangle};

use crate::geometry::{hull_around, triangles_of, vertices_of};

/// How far a vertex may be left outside, relative to the model's diagonal: a few steps of `f32`.
const NOISE: f64 = 3e-7;

/// The hull with one vertex for those that are within `distance` of each other.
pub(super) fn weld(hull: &Polytope, distance: f64) -> Polytope {
    let mut vertices: Vec<VectorF64> = vertices_of(hull).collect();
    vertices.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut kept: Vec<VectorF64> = Vec::new();
    for vertex in vertices {
        let mut beside = kept.iter().rev().take_while(|other| vertex.x - other.x <= distance);
        if beside.all(|other| (vertex - other).norm() > distance) {
            kept.push(vertex);
        }
    }
    if kept.len() < hull.vertices().len() { hull_around(kept) } else { hull.clone() }
}

/// The hull without its needless vertices. It is in a solid's frame.
pub(crate) fn prune(hull: Polytope) -> Polytope {
    let vertices: Vec<VectorF64> = vertices_of(&hull).collect();
    let mut sharp_corners = vec![0; vertices.len()];
    for face in hull.faces() {
        let corners = face.vertices();
        for (index, &corner) in corners.iter().enumerate() {
            let beside = [corners.len() - 1, 1].map(|step| corners[(index + step) % corners.len()]);
            let ([before, after], point) = (gather(&vertices, beside), vertices[corner as usize]);
            let height = (closest_on_triangle([before, after, after], point) - point).norm();
            sharp_corners[corner as usize] += usize::from(height > NOISE);
        }
    }
    let needed = hull.faces().len().min(3);
    let (sure, doubtful): (Vec<_>, Vec<_>) =
        vertices.into_iter().zip(sharp_corners).partition(|&(_, count)| count >= needed);
    if doubtful.is_empty() || sure.len() < 3 {
        return hull;
    }
    let mut kept: Vec<VectorF64> = sure.into_iter().map(|(vertex, _)| vertex).collect();
    let (first, core) = (kept.len(), hull_around(kept.iter().copied()));
    let surface = Surface::new(triangles_of(&core).collect());
    for (vertex, _) in doubtful {
        let is_near = |point: &VectorF64| (point - vertex).norm() <= NOISE;
        let is_covered = surface.nearest(vertex).is_some_and(|(_, nearest)| is_near(&nearest))
            || kept[first..].last().is_some_and(is_near);
        kept.extend((!is_covered).then_some(vertex));
    }
    if kept.len() == first { core } else { hull_around(kept) }
}
