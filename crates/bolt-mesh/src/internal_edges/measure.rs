//! Each pair's own contact, or a cheap bound on it.
//!
//! Most triangles under a shape end up covered by a neighbor's plane. So a pair that needs GJK or EPA
//! first gets only the separation along its triangle's normal, and the rest if the rule asks for it.

use bolt_contact::internal::{IncidentFace, signed_distance};
use bolt_core::internal::lanes::Four;
use bolt_core::internal::{
    Core, DVec, Frame, Pair, PosedRef, RESOLUTION, SLOP, Thresholds, Witness, dispatch, larger,
};
use fearless_simd::f64x4;
use fearless_simd::prelude::*;

use super::candidate::{Candidate, CoreBounds, State};
use super::storage::Candidates;
use crate::midphase::{PairId, Scene};
use crate::shapes::Surface;
use crate::triangles::{ClosestPoints, TriangleLanes};

const LANES: usize = 4;

/// Adds a candidate for each of the sorted pairs that may be within `limit` of contact.
pub(super) fn measure(scene: &Scene, ids: &[PairId], limit: f64, candidates: &mut Candidates) {
    debug_assert!(ids.is_sorted());
    for run in ids.chunk_by(|a, b| (a.obstacle, a.children[0]) == (b.obstacle, b.children[0])) {
        scene.with_obstacle(run[0].obstacle, |obstacle| match obstacle.surface() {
            Some(surface) => scene.with_body_part(run[0].children[0], |shape| {
                let batch = Batch {
                    shape,
                    surface,
                    frame: &obstacle.frame,
                    tolerance: scene.tolerance,
                    limit,
                };
                batch.measure(run, candidates);
            }),
            None => run.iter().for_each(|&id| measure_pair(scene, id, limit, candidates)),
        });
    }
}

fn measure_pair(scene: &Scene, id: PairId, limit: f64, candidates: &mut Candidates) {
    scene.with_pair(id, |pair| {
        let Some(contact) = signed_distance(pair, limit, None) else { return };
        let Pair { a, b, thresholds, .. } = *pair;
        let (radii, cores) =
            ([a, b].map(|part| part.proxy.radius as f64), [core_bounds(a), core_bounds(b)]);
        candidates.push(Candidate {
            id,
            state: State::Exact,
            contact,
            thresholds,
            radii,
            cores,
            face: None,
        });
    });
}

#[inline(always)]
fn core_bounds(part: PosedRef) -> CoreBounds {
    match part.proxy.core {
        Core::Triangle(corners) => {
            CoreBounds::Triangle(corners.map(|corner| part.frame.transform_point(corner.into())))
        }
        _ => CoreBounds::Solid {
            center: part.frame.origin,
            radius: part.proxy.core_bounding_radius as f64,
        },
    }
}

impl Candidate {
    /// Replaces a bound with the pair's own contact, or drops the pair if it is beyond `limit`.
    pub fn make_exact(&mut self, scene: &Scene, limit: f64) {
        let Self { id, contact: bound, thresholds, .. } = *self;
        // A point that is as deep as the best axis proves that axis.
        let clipped =
            self.triangle().filter(|_| self.state == State::OnAxis).and_then(|triangle| {
                let mut face = IncidentFace::blank();
                scene.with_body_part(id.children[0], |part| face.find(part, bound.normal));
                face.deepest(&triangle, &thresholds)
            });
        let proved =
            clipped.filter(|point| point.separation <= bound.separation + thresholds.accuracy);
        let found = proved.or_else(|| {
            scene.with_pair(id, |pair| signed_distance(pair, limit, Some(bound.normal)))
        });
        match found.filter(|contact| contact.separation <= limit + thresholds.contact) {
            Some(contact) => (self.state, self.contact) = (State::Exact, contact),
            None => self.state = State::Dropped,
        }
    }
}

/// One convex shape, and the surface whose triangles are near it.
struct Batch<'a> {
    shape: PosedRef<'a>,
    surface: &'a Surface<'a>,
    frame: &'a Frame,
    tolerance: f32,
    limit: f64,
}

/// What a kernel finds for four triangles. Separations are those of the cores.
struct Measured<S: Simd> {
    normal: Four<S>,
    separation: f64x4<S>,
    /// From the shape's origin. It counts only in the lanes that are `exact`.
    on_triangle: Four<S>,
    exact: u64,
    face_normal: Four<S>,
    face_separation: f64x4<S>,
}

impl Batch<'_> {
    #[inline(never)]
    fn measure(&self, ids: &[PairId], candidates: &mut Candidates) {
        dispatch!(simd => for ids in ids.chunks(LANES) {
            self.measure_lanes(simd, ids, candidates);
        });
    }

    #[inline(always)]
    fn measure_lanes<S: Simd>(&self, simd: S, ids: &[PairId], candidates: &mut Candidates) {
        let (shape, triangles) = (self.shape, self.load(simd, ids));
        let sizes = triangles.sizes()
            + (shape.proxy.bounding_radius() + self.surface.mesh_scale.margin) as f64;
        let thresholds = |lane: usize| Thresholds::new(sizes[lane], 0.0, self.tolerance);
        let radii = [shape.proxy.radius as f64, self.surface.mesh_scale.margin as f64];
        let (radius, origin) = (radii[0] + radii[1], shape.frame.origin);
        let far = (sizes * SLOP).max(self.tolerance as f64) + (radius + self.limit);
        let (found, otherwise) = match shape.proxy.core {
            Core::Point => (
                round(&triangles, triangles.closest_to_point(DVec::ZERO), DVec::ZERO, sizes),
                State::Bounded,
            ),
            Core::Segment { half_height } => {
                let spine = shape.frame.axes[0] * half_height as f64;
                (
                    round(&triangles, triangles.closest_to_segment(spine), spine, sizes),
                    State::Bounded,
                )
            }
            Core::Cuboid { half_size } => {
                let bias = f64x4::load_array(
                    simd,
                    [
                        thresholds(0).accuracy,
                        thresholds(1).accuracy,
                        thresholds(2).accuracy,
                        thresholds(3).accuracy,
                    ],
                );
                (cuboid(&triangles, shape.frame, half_size.into(), bias * 0.5), State::OnAxis)
            }
            _ => (by_support(&triangles, shape, (1 << ids.len()) - 1, sizes, far), State::Bounded),
        };

        let near = !found.separation.simd_gt(far).to_bitmask();
        for (lane, &id) in
            ids.iter().enumerate().take(LANES).filter(|(lane, _)| near >> lane & 1 == 1)
        {
            let (thresholds, core_separation) = (thresholds(lane), found.separation[lane]);
            let (normal, on_b) = (found.normal.lane(lane), found.on_triangle.lane(lane) + origin);
            let [a, b, c] = &triangles.corners;
            // A triangle that is scaled down to no area has no normal, and is left to GJK.
            let has_face = found.face_separation[lane].is_finite();
            candidates.push(Candidate {
                id,
                state: if found.exact >> lane & 1 == 1 { State::Exact } else { otherwise },
                contact: Witness {
                    point_a: on_b + normal * (core_separation - radii[0]),
                    point_b: on_b + normal * radii[1],
                    normal,
                    separation: larger(core_separation - radius, f64::MIN),
                },
                thresholds,
                radii,
                cores: [
                    core_bounds(shape),
                    CoreBounds::Triangle([
                        a.lane(lane) + origin,
                        b.lane(lane) + origin,
                        c.lane(lane) + origin,
                    ]),
                ],
                face: has_face
                    .then(|| (found.face_normal.lane(lane), found.face_separation[lane] - radius)),
            });
        }
    }

    /// The triangles along the world's axes. Spare lanes repeat the last.
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, ids: &[PairId]) -> TriangleLanes<S> {
        let mut rows = [[[0.0; LANES]; 3]; 3];
        let mut corners = [Default::default(); 3];
        for lane in 0..LANES {
            if let Some(id) = ids.get(lane) {
                corners = self
                    .surface
                    .store
                    .triangle(id.children[1] as usize)
                    .expect("the midphase found it");
            }
            for ([x, y, z], corner) in rows.iter_mut().zip(corners) {
                (x[lane], y[lane], z[lane]) = (corner.x as f64, corner.y as f64, corner.z as f64);
            }
        }
        let (scale, [x, y, z]) = (DVec::from(self.surface.mesh_scale.scale), self.frame.axes);
        let frame = &Frame {
            axes: [x * scale.x, y * scale.y, z * scale.z],
            origin: self.frame.origin - self.shape.frame.origin,
        };
        let [a, b, c] = &rows;
        TriangleLanes::new([
            Four::load(simd, a).transformed(frame),
            Four::load(simd, b).transformed(frame),
            Four::load(simd, c).transformed(frame),
        ])
    }
}

/// Each triangle's normal toward a point, and how far the origin is along that.
#[inline(always)]
fn facing<S: Simd>(triangles: &TriangleLanes<S>, point: DVec) -> (Four<S>, f64x4<S>) {
    let (normal, first) = (triangles.normal, triangles.corners[0]);
    let simd = normal.x.simd;
    let side =
        f64x4::splat(simd, 1.0).copysign((Four::zip(simd, [point; LANES]) - first).dot(normal));
    (normal * side, -first.dot(normal) * side)
}

/// A sphere or a capsule is exact while its core is clear.
#[inline(always)]
fn round<S: Simd>(
    triangles: &TriangleLanes<S>,
    closest: ClosestPoints<S>,
    spine: DVec,
    sizes: f64x4<S>,
) -> Measured<S> {
    let ((face_normal, height), distance) =
        (facing(triangles, DVec::ZERO), closest.offset.dot(closest.offset).sqrt());
    let face_separation = height - Four::zip(height.simd, [spine; LANES]).dot(face_normal).abs();
    let is_exact = distance.simd_gt(sizes * RESOLUTION) & !closest.is_crossing;
    Measured {
        normal: (closest.offset * distance.recip())
            .or_else(is_exact & !closest.is_on_face, face_normal),
        separation: is_exact.select(distance, face_separation),
        on_triangle: closest.on_triangle,
        exact: is_exact.to_bitmask(),
        face_normal,
        face_separation,
    }
}

#[inline(always)]
fn cuboid<S: Simd>(
    triangles: &TriangleLanes<S>,
    frame: &Frame,
    half: DVec,
    bias: f64x4<S>,
) -> Measured<S> {
    let (simd, best) = (bias.simd, triangles.separate_from_box(&frame.axes, half, bias));
    let (face_normal, height) = facing(triangles, DVec::ZERO);
    let mut lowest = Four::zip(simd, [DVec::ZERO; LANES]);
    for (axis, half) in frame.axes.into_iter().zip(half.to_array()) {
        let axis = Four::zip(simd, [axis; LANES]);
        lowest = lowest - axis * f64x4::splat(simd, half).copysign(axis.dot(face_normal));
    }
    let face_separation = height + lowest.dot(face_normal);
    let is_exact = best.is_face & triangles.is_under(lowest, f64x4::splat(simd, 0.0));
    Measured {
        normal: best.axis,
        separation: best.separation,
        on_triangle: lowest - face_normal * face_separation,
        exact: is_exact.to_bitmask(),
        face_normal,
        face_separation,
    }
}

/// Any other core is exact if its lowest point lies well over the triangle.
///
/// The segment from there to the core's middle crosses the plane. A move that is shorter than the
/// depth carries that crossing at most as far again along the segment, and by its own length aside.
/// If the triangle holds all of those places, no such move frees the core.
#[inline(always)]
fn by_support<S: Simd>(
    triangles: &TriangleLanes<S>,
    shape: PosedRef,
    used: u64,
    sizes: f64x4<S>,
    far: f64x4<S>,
) -> Measured<S> {
    let (simd, middle) = (triangles.normal.x.simd, shape.interior_point());
    let (normal, height) = facing(triangles, middle);
    // For a triangle off to one side, the way from its nearest point to the middle is a better axis
    // than its normal, and most need no more.
    let nearest = triangles.closest_to_point(middle);
    let distance = nearest.offset.dot(nearest.offset).sqrt();
    let axis = nearest.offset * distance.recip();
    let is_aside = distance.simd_gt(sizes * RESOLUTION) & !nearest.is_on_face;
    let along_axis =
        (lowest_along(shape, axis, is_aside.to_bitmask() & used) - nearest.on_triangle).dot(axis);
    let is_far = is_aside & along_axis.simd_gt(far);

    let lowest = lowest_along(shape, normal, used & !is_far.to_bitmask());
    let (separation, upward) =
        (height + lowest.dot(normal), Four::zip(simd, [middle; LANES]) - lowest);
    let zero = f64x4::splat(simd, 0.0);
    let depth = separation.simd_lt(0.0).select(-separation, zero);
    let share = (depth + depth) / upward.dot(normal);
    let is_exact = triangles.is_under(lowest, depth)
        & triangles.is_under(lowest + upward * share, depth)
        & share.simd_le(1.0)
        & !is_far;
    let is_better = is_far | (is_aside & along_axis.simd_gt(separation) & !is_exact);
    Measured {
        normal: axis.or_else(is_better, normal),
        separation: is_better.select(along_axis, separation),
        on_triangle: lowest - normal * separation,
        exact: is_exact.to_bitmask(),
        face_normal: normal,
        face_separation: separation,
    }
}

/// The core's support points against the directions in some lanes, from its origin.
#[inline(always)]
fn lowest_along<S: Simd>(shape: PosedRef, directions: Four<S>, mut lanes: u64) -> Four<S> {
    let (simd, [x, y, z]) = (directions.x.simd, shape.frame.axes);
    let local = directions.along(&[
        Four::zip(simd, [-x; LANES]),
        Four::zip(simd, [-y; LANES]),
        Four::zip(simd, [-z; LANES]),
    ]);
    let mut points = [DVec::ZERO; LANES];
    let [xs, ys, zs] = local.to_rows();
    while lanes != 0 {
        let lane = lanes.trailing_zeros() as usize % LANES;
        points[lane] = shape.proxy.core.support(simd, DVec::new(xs[lane], ys[lane], zs[lane]));
        lanes &= lanes - 1;
    }
    Four::zip(simd, points).transformed(&Frame { origin: DVec::ZERO, ..*shape.frame })
}
