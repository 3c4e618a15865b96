//! The exact moments of a polytope that is inflated by a ball.
//!
//! Steiner's decomposition: the polytope, a prism on each triangle, a wedge of a cylinder on each
//! edge, and a sector of the ball on each vertex.

use std::f64::consts::{PI, TAU};

use nalgebra::Matrix3;

use super::moments::{Moments, square, symmetric};
use crate::Polytope;
use crate::polytope::{GaussArc, VectorF64, to_f64};

/// The moments about `origin` of everything within `radius` of `core`.
///
/// Directions and angles come from the vertices as they are. Measured from an origin that is far off,
/// the ends of a short edge can round to one point.
pub(super) fn rounded_moments(core: &Polytope, radius: f64, origin: VectorF64) -> Moments {
    let triangles = || core.triangles_f64().map(|corners| corners.map(|corner| corner - origin));
    let is_solid = core.volume() > 0.0;
    let inside: Moments = triangles().filter(|_| is_solid).map(Moments::of_cone).sum();
    if radius == 0.0 {
        return inside;
    }
    let vertices = core.vertices().iter().map(|&vertex| to_f64(vertex) - origin);
    // A vertex's solid angle is 2π less the angles of its triangles. A lone point has it all.
    let solid_angle = if core.vertices().len() == 1 { 2.0 * TAU } else { TAU };
    let sectors = vertices.map(|vertex| even_sector(solid_angle, radius).translated(vertex));
    let prisms = triangles().zip(core.triangle_normals());
    let prisms = prisms.map(|(corners, normal)| prism(corners, normal * radius));
    let deficits = core.triangles_f64().map(|corners| corner_deficits(corners, radius, origin));
    let wedges = gauss_arcs(core).into_iter().map(|arc| wedge_and_its_ends(&arc, radius, origin));
    inside + sectors.chain(prisms).chain(deficits).chain(wedges).sum()
}

/// The arcs of a polytope's Gauss map. A segment has one, a full circle.
fn gauss_arcs(core: &Polytope) -> Vec<GaussArc> {
    let &[from, to] = core.vertices() else { return core.gauss_arcs() };
    let along = (to_f64(to) - to_f64(from)).normalize();
    let normal = along.cross(&VectorF64::ith(along.iamin(), 1.0)).normalize();
    vec![GaussArc {
        ends: [from, to].map(to_f64),
        normal,
        outward: along.cross(&normal),
        angle: TAU,
    }]
}

fn prism(corners @ [a, b, c]: [VectorF64; 3], rise: VectorF64) -> Moments {
    let base = Moments::of_simplex(corners, (b - a).cross(&(c - a)).norm() / 2.0);
    base.swept(Moments::of_simplex([VectorF64::zeros(), rise], rise.norm()))
}

/// The part of a sector's moments that depends on its solid angle alone.
fn even_sector(solid_angle: f64, radius: f64) -> Moments {
    let measure = solid_angle * radius * radius * radius / 3.0;
    let second = Matrix3::identity() * (measure * radius * radius / 5.0);
    Moments { measure, first: VectorF64::zeros(), second }
}

/// What a triangle's three angles take from the sectors on its corners.
fn corner_deficits([a, b, c]: [VectorF64; 3], radius: f64, origin: VectorF64) -> Moments {
    let deficit = |[at, next, last]: [VectorF64; 3]| {
        let (u, v) = (next - at, last - at);
        even_sector(-libm::atan2(u.cross(&v).norm(), u.dot(&v)), radius).translated(at - origin)
    };
    [[a, b, c], [b, c, a], [c, a, b]].into_iter().map(deficit).sum()
}

/// The wedge on an edge, and what its two flat ends add to the sectors that they bound.
fn wedge_and_its_ends(arc: &GaussArc, radius: f64, origin: VectorF64) -> Moments {
    let GaussArc { ends: [from, to], angle, .. } = *arc;
    let slice = disc_sector(arc, radius);
    let length = (to - from).norm();
    // By the divergence theorem, the rest of a sector's moments are integrals over its sides.
    let end = |vertex: VectorF64, away: VectorF64| {
        let (square, fourth) = (radius * radius, radius * radius * radius * radius);
        let first = away * (angle * fourth / 8.0);
        let second = symmetric(&away, &slice.first) * (square / 10.0);
        Moments { measure: 0.0, first, second }.translated(vertex)
    };
    let along = (to - from) / length;
    let (from, to) = (from - origin, to - origin);
    Moments::of_simplex([from, to], length).swept(slice) + end(to, along) + end(from, -along)
}

/// The cross-section of the wedge on an edge.
fn disc_sector(arc: &GaussArc, radius: f64) -> Moments {
    let half = arc.angle / 2.0;
    let (middle, across) = (arc.normal_at(half), arc.normal_at(half + PI / 2.0));
    let (area, spread) = (radius * radius, libm::sin(arc.angle) / 2.0);
    Moments {
        measure: half * area,
        first: middle * (2.0 / 3.0 * libm::sin(half) * area * radius),
        second: (square(&middle) * (half + spread) + square(&across) * (half - spread))
            * (area * area / 4.0),
    }
}
