//! SAT for any two small polytopes: every face normal, and every cross product of two edges.

use arrayvec::ArrayVec;
use bolt_core::internal::dispatch;
use bolt_core::internal::{Core, DVec, Pair, PosedRef};
use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::MIN_SINE;

/// With more vertices or directions than these, EPA is faster than trying every axis.
const MAX_VERTICES: usize = 8;
const MAX_DIRECTIONS: usize = 8;

const LANES: usize = 8;

type Directions = ArrayVec<DVec, MAX_DIRECTIONS>;

/// A solid polytope in the world, measured from its own origin.
struct SmallPolytope {
    vertices: ArrayVec<DVec, MAX_VERTICES>,
    /// Unit vectors, of which no two are parallel.
    normals: Directions,
    edges: Directions,
}

impl SmallPolytope {
    fn of(shape: PosedRef) -> Option<Self> {
        let core = &shape.proxy.core;
        let (normals, edges) = match *core {
            Core::Cuboid { .. } => {
                (DVec::AXES.into_iter().collect(), DVec::AXES.into_iter().collect())
            }
            Core::Hull { geometry, scale } if core.vertices().len() <= MAX_VERTICES => {
                let is_solid = geometry.polytope().faces().len() >= 4 && !scale.contains(&0.0);
                is_solid.then_some(())?;
                let (mut normals, mut edges) = (Directions::new(), Directions::new());
                for face in geometry.polytope().faces() {
                    add(
                        &mut normals,
                        DVec::from(face.normal()).scaled(DVec::from(scale).cofactors()),
                    )?;
                    let ends = face.vertices().iter().zip(face.vertices().iter().cycle().skip(1));
                    for (&from, &to) in ends.filter(|(from, to)| from < to) {
                        add(&mut edges, core.vertex(to as usize) - core.vertex(from as usize))?;
                    }
                }
                (normals, edges)
            }
            _ => return None,
        };
        let turned = |directions: Directions| {
            directions.iter().map(|&own| shape.frame.rotate(own)).collect()
        };
        let vertices = core.vertices().map(|vertex| shape.frame.rotate(vertex)).collect();
        Some(Self { vertices, normals: turned(normals), edges: turned(edges) })
    }

    /// The least and the greatest height along each axis.
    #[inline(always)]
    fn extent<S: Simd>(&self, simd: S, [xs, ys, zs]: [f64x8<S>; 3]) -> [f64x8<S>; 2] {
        let mut extent = [f64x8::splat(simd, f64::INFINITY), f64x8::splat(simd, f64::NEG_INFINITY)];
        for vertex in &self.vertices {
            let heights = xs * vertex.x + ys * vertex.y + zs * vertex.z;
            extent = [extent[0].min(heights), extent[1].max(heights)];
        }
        extent
    }
}

/// `None` if the list is full.
fn add(directions: &mut Directions, direction: DVec) -> Option<()> {
    let least = MIN_SINE * MIN_SINE * direction.length_squared();
    if directions.iter().all(|known| known.cross(direction).length_squared() > least) {
        directions.try_push(direction.try_normalize()?).ok()?;
    }
    Some(())
}

/// The axis of greatest separation of the cores, from B toward A, and that separation. It is the true
/// signed distance if it is not positive. `None` unless both are small, solid polytopes.
pub(crate) fn max_separation(pair: &Pair) -> Option<(DVec, f64)> {
    let (a, b) = (SmallPolytope::of(pair.a)?, SmallPolytope::of(pair.b)?);
    let mut axes = ArrayVec::<DVec, { MAX_DIRECTIONS * (MAX_DIRECTIONS + 2) }>::new();
    axes.extend(b.normals.iter().chain(&a.normals).copied());
    for edge in &a.edges {
        let crossed = b.edges.iter().map(|other| edge.cross(*other));
        axes.extend(crossed.filter(|axis| axis.length_squared() > MIN_SINE * MIN_SINE));
    }
    let mut best = (DVec::Y, f64::NEG_INFINITY);
    for chunk in axes.chunks(LANES) {
        let separations = dispatch!(simd => separations_along(simd, chunk, &a, &b, pair.offset));
        for (index, &axis) in chunk.iter().enumerate() {
            for (sign, separations) in [1.0, -1.0].into_iter().zip(&separations) {
                // A later axis must be clearly better, so that a face wins over an edge in it.
                if separations[index] > best.1 + pair.thresholds.resolution {
                    best = (axis * sign, separations[index]);
                }
            }
        }
    }
    Some((best.0.try_normalize()?, best.1))
}

/// The separations with A ahead along each axis, and with A behind.
#[inline(always)]
fn separations_along<S: Simd>(
    simd: S,
    chunk: &[DVec],
    a: &SmallPolytope,
    b: &SmallPolytope,
    offset: DVec,
) -> [[f64; LANES]; 2] {
    let mut lanes = [[1.0; LANES]; 3];
    for (lane, axis) in chunk.iter().enumerate() {
        [lanes[0][lane], lanes[1][lane], lanes[2][lane]] = axis.to_array();
    }
    let axes @ [xs, ys, zs] = [
        f64x8::load_array(simd, lanes[0]),
        f64x8::load_array(simd, lanes[1]),
        f64x8::load_array(simd, lanes[2]),
    ];
    let ([low_a, high_a], [low_b, high_b]) = (a.extent(simd, axes), b.extent(simd, axes));
    let ahead = xs * offset.x + ys * offset.y + zs * offset.z;
    let length = (xs * xs + ys * ys + zs * zs).sqrt();
    [((ahead + low_a - high_b) / length).to_array(), ((low_b - high_a - ahead) / length).to_array()]
}
