//! The arcs of a polytope's Gauss map: each edge, with the fan of normals that it supports.

use super::exact::{VectorF64, area_vector, to_f64};
use super::{Polytope, gather};

/// An edge. Its normals turn from `normal` towards `outward`, through `angle`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GaussArc {
    pub(crate) ends: [VectorF64; 2],
    pub(crate) normal: VectorF64,
    pub(crate) outward: VectorF64,
    pub(crate) angle: f64,
}

impl GaussArc {
    /// The normal that lies `angle` into the fan.
    pub(crate) fn normal_at(&self, angle: f64) -> VectorF64 {
        self.normal * libm::cos(angle) + self.outward * libm::sin(angle)
    }
}

impl Polytope {
    /// The corners of each triangle.
    pub(crate) fn triangles_f64(&self) -> impl Iterator<Item = [VectorF64; 3]> {
        self.triangles.iter().map(|&triangle| gather(&self.vertices, triangle).map(to_f64))
    }

    /// The unit normal of each triangle.
    pub(crate) fn triangle_normals(&self) -> impl Iterator<Item = VectorF64> {
        self.triangles
            .iter()
            .map(|&triangle| area_vector(gather(&self.vertices, triangle)).normalize())
    }

    /// Every edge that has a triangle on each side.
    pub(crate) fn gauss_arcs(&self) -> Vec<GaussArc> {
        let mut sides = Vec::with_capacity(3 * self.triangles.len());
        for (&[a, b, c], normal) in self.triangles.iter().zip(self.triangle_normals()) {
            let side = |(from, to): (u32, u32)| ([from.min(to), from.max(to)], from > to, normal);
            sides.extend([(a, b), (b, c), (c, a)].map(side));
        }
        sides.sort_by_key(|&(edge, is_reversed, _)| (edge, is_reversed));
        // The diagonals of a flat hull have four sides, and give no arcs.
        let gauss_arcs = sides.chunk_by(|a, b| a.0 == b.0).filter_map(|sides| {
            let &[(edge, _, normal), (_, _, other)] = sides else { return None };
            let ends = gather(&self.vertices, edge).map(to_f64);
            let outward = (ends[1] - ends[0]).cross(&normal).normalize();
            let angle = libm::atan2(other.dot(&outward).abs(), other.dot(&normal));
            Some(GaussArc { ends, normal, outward, angle })
        });
        gauss_arcs.collect()
    }
}
