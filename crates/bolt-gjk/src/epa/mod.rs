//! The least move that parts two shapes, by the expanding polytope algorithm of van den Bergen,
//! "Proximity Queries and Penetration Depth Computation on 3D Game Objects" (2001).
//!
//! A polytope grows inside the cores' difference. Its nearest face bounds the depth from below and
//! each support plane from above. Radii add to the depth at the end.

mod polish;
mod polytope;

use bolt_core::internal::dispatch;
use bolt_core::internal::{DVec, Difference, Pair, Thresholds, Vertex, Witness};
use fearless_simd::Simd;
use polytope::Polytope;

use crate::search::{Verdict, search};
use crate::simplex::{Room, Simplex};

/// The signed gap, unless it is wider than `limit` and the tolerance.
///
/// The search starts along `hint`.
pub fn signed_gap(pair: &Pair, limit: f64, hint: Option<DVec>) -> Option<Witness> {
    let witness = dispatch!(simd => {
        let difference = Difference::new(simd, pair);
        let range = [pair.thresholds.resolution, pair.contact_radius() + limit];
        let room = &mut Room::default();
        let (verdict, simplex) = search(&difference, &pair.thresholds, hint, range, room);
        match verdict {
            Verdict::Beyond => None,
            Verdict::Between => simplex.feature.direction.unit().map(|normal| pair.witness(simplex.nearest(), normal)),
            Verdict::Within => Some(expand(&difference, pair, &simplex)),
        }
    })?;
    (witness.gap <= limit + pair.thresholds.contact).then_some(witness)
}

#[inline(always)]
fn expand<S: Simd>(difference: &Difference<S>, pair: &Pair, simplex: &Simplex) -> Witness {
    let simd = difference.simd();
    let thickened;
    let corners = if simplex.feature.count == 4 {
        simplex.corners()
    } else {
        thickened = match thicken(pair, simplex) {
            Ok(corners) => corners,
            Err(normal) => return pair.witness(simplex.nearest(), normal),
        };
        thickened.each_ref()
    };
    let mut polytope = Polytope::new();
    polytope.start(simd, corners);
    let Thresholds { accuracy, resolution, .. } = pair.thresholds;
    loop {
        let face = polytope.nearest_face(simd);
        let vertex = difference.lowest(-face.outward);
        let depth = vertex.point.dot(face.outward);
        if depth - face.distance <= accuracy {
            // An origin on the surface may project far off a thin polytope, but GJK has found it.
            let foot = if face.distance <= resolution {
                simplex.nearest()
            } else {
                polytope.foot(&face, resolution)
            };
            return Witness { gap: -depth - pair.radius, ..pair.witness(foot, -face.outward) };
        }
        if !polytope.add(simd, vertex, face.distance, resolution) {
            return polish::polish(pair, -face.outward, &polytope);
        }
    }
}

/// A tetrahedron that holds the simplex, or else a normal along which the cores only touch.
#[inline(always)]
fn thicken(pair: &Pair, simplex: &Simplex) -> Result<[Vertex; 4], DVec> {
    let mut corners = simplex.corners().map(|corner| *corner);
    for count in simplex.feature.count..4 {
        let edge = |index: usize| corners[index].point - corners[0].point;
        let across = match count {
            1 => None,
            2 => edge(1).unit().map(|along| along.basis()[0]),
            _ => edge(1).cross(edge(2)).unit(),
        };
        // A shape that rests on another is the likeliest cause, so try the way that parts them.
        let across = across.unwrap_or(DVec::Y);
        let normal = across * 1f64.copysign(across.dot(pair.center().point));
        corners[count] = pair.lowest(normal);
        if (corners[0].point - corners[count].point).dot(normal) <= pair.thresholds.resolution {
            return Err(normal);
        }
    }
    Ok(corners)
}
