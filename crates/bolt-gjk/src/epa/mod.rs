//! EPA: the penetration depth of two convex shapes, by the expanding polytope algorithm of van den
//! Bergen, "Proximity Queries and Penetration Depth Computation on 3D Game Objects" (2001).
//!
//! The depth is the distance from the origin to the surface of the Minkowski difference, from inside.
//! A polytope grows there from GJK's last simplex. Its nearest face bounds the depth from below and
//! each support plane from above. Radii add to the depth at the end.

mod descent;
mod polytope;

use bolt_core::internal::dispatch;
use bolt_core::internal::{DVec, MinkowskiDifference, Pair, SupportPoint, Thresholds, Witness};
use fearless_simd::Simd;
use polytope::Polytope;

use crate::gjk::{Status, gjk};
use crate::simplex::{Simplex, SimplexStorage};

/// The signed distance, unless it is more than `limit` and the tolerance: by GJK while the cores are
/// apart, and by EPA once they meet. GJK starts along `hint`.
pub fn signed_distance(pair: &Pair, limit: f64, hint: Option<DVec>) -> Option<Witness> {
    let witness = dispatch!(simd => {
        let difference = MinkowskiDifference::new(simd, pair);
        let range = [pair.thresholds.resolution, pair.contact_radius() + limit];
        let storage = &mut SimplexStorage::default();
        let (status, simplex) = gjk(&difference, &pair.thresholds, hint, range, storage);
        match status {
            Status::Beyond => None,
            Status::Between => simplex.feature.direction.try_normalize().map(|normal| pair.witness(simplex.nearest(), normal)),
            Status::Within => Some(expand(&difference, pair, &simplex)),
        }
    })?;
    (witness.separation <= limit + pair.thresholds.contact).then_some(witness)
}

#[inline(always)]
fn expand<S: Simd>(difference: &MinkowskiDifference<S>, pair: &Pair, simplex: &Simplex) -> Witness {
    let simd = difference.simd();
    // Start from a tetrahedron around the origin.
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
        // Push the nearest face outward. If the surface is no further, that face is the answer.
        let face = polytope.nearest_face(simd);
        let vertex = difference.support(face.outward);
        let depth = vertex.point.dot(face.outward);
        if depth - face.distance <= accuracy {
            // An origin on the surface may project far off a thin polytope, but GJK has found it.
            let foot = if face.distance <= resolution {
                simplex.nearest()
            } else {
                polytope.foot(&face, resolution)
            };
            return Witness {
                separation: -depth - pair.radius,
                ..pair.witness(foot, -face.outward)
            };
        }
        // Otherwise expand to the support point. A full polytope leaves the rest to a descent.
        if !polytope.add(simd, vertex, face.distance, resolution) {
            return descent::refine_depth(pair, -face.outward, &polytope);
        }
    }
}

/// A tetrahedron that holds the simplex, or else a normal along which the cores only touch.
#[inline(always)]
fn thicken(pair: &Pair, simplex: &Simplex) -> Result<[SupportPoint; 4], DVec> {
    let mut corners = simplex.corners().map(|corner| *corner);
    for count in simplex.feature.count..4 {
        let edge = |index: usize| corners[index].point - corners[0].point;
        let across = match count {
            1 => None,
            2 => edge(1).try_normalize().map(|along| along.basis()[0]),
            _ => edge(1).cross(edge(2)).try_normalize(),
        };
        // A shape that rests on another is the likeliest cause, so try the way that parts them.
        let across = across.unwrap_or(DVec::Y);
        let normal = across * 1f64.copysign(across.dot(pair.center().point));
        corners[count] = pair.support(-normal);
        if (corners[0].point - corners[count].point).dot(normal) <= pair.thresholds.resolution {
            return Err(normal);
        }
    }
    Ok(corners)
}
