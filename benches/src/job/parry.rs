//! Every public way that parry has to do a job.

use std::hint::black_box;

use parry3d::bounding_volume::Aabb;
use parry3d::math;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::sweep_toi::proxy_distance;
use parry3d::query::{self, ContactManifold, ContactManifoldsWorkspace, Ray, ShapeCastOptions};
use parry3d::query::{DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d::query::{NonlinearRigidMotion, Sweep, SweepToiStatus, ToiProxy};
use parry3d::shape::{Shape as PeerShape, SharedShape};

use super::{Job, Query, Route, TRACKS, read, route};
use crate::peer;

/// The gap at which its sweeps stop, and the one within which shapes overlap.
const SWEEP_SLOP: f32 = 1e-3;
const TOLERANCE: f32 = 1e-4;

/// What a route answers if parry does not have the pair of shapes.
const UNSUPPORTED: f32 = f32::NEG_INFINITY;

#[derive(Clone, Copy)]
struct Case {
    a: math::Pose,
    b: math::Pose,
    motion: math::Vector,
    length: f32,
    end: math::Rotation,
}

impl Case {
    #[inline]
    fn ray(&self) -> Ray {
        Ray::new(self.a.translation, self.motion)
    }
}

pub(super) fn routes(job: &Job) -> Vec<Route> {
    let mut routes = match job.query {
        Query::Build => vec![route(job.sources.clone(), |_, source| {
            let points: Vec<_> = source.vertices.iter().copied().map(peer::point).collect();
            match source.triangles.len() {
                0 => read(&SharedShape::convex_hull(&points), |_| 1.0),
                _ => read(&SharedShape::trimesh(points, source.triangles.clone()).ok(), |_| 1.0),
            }
        })],
        Query::Walk => Vec::new(),
        _ if job.world.is_empty() => {
            [Some(plainly(job)), by_manifolds(job), by_proxies(job)].into_iter().flatten().collect()
        }
        _ => vec![on_world(job)],
    };
    routes.retain(|(answers, _)| !answers.contains(&UNSUPPORTED));
    routes
}

fn cases(job: &Job) -> Vec<Case> {
    let [a, b] = [&job.shapes[0], &job.shapes[1]];
    let convert = |case: &super::Case| Case {
        a: a.peer_pose(&case.a),
        b: b.peer_pose(&case.b),
        motion: peer::vector(case.motion),
        length: case.motion.norm(),
        end: a.peer_pose(&bolt::Pose::from_parts(Default::default(), case.end)).rotation,
    };
    job.cases.iter().map(convert).collect()
}

/// By the function of `parry3d::query` that has the query's name.
fn plainly(job: &Job) -> Route {
    let [a, b] = [0, 1].map(|side| job.shapes[side].theirs.clone());
    let (cases, prediction) = (cases(job), job.prediction);
    match job.query {
        Query::Overlap => route(cases, move |_, case| {
            let found = query::intersection_test(&case.a, &*a, &case.b, &*b);
            found.map_or(UNSUPPORTED, |found| f32::from(found.intersecting))
        }),
        Query::Distance => route(cases, move |_, case| {
            query::distance(&case.a, &*a, &case.b, &*b).map_or(UNSUPPORTED, |found| found.distance)
        }),
        Query::Contact => route(cases, move |_, case| {
            let found = query::contact(&case.a, &*a, &case.b, &*b, prediction);
            found.as_ref().map_or(UNSUPPORTED, |found| read(found, |contact| -contact.dist))
        }),
        Query::Manifolds => cold_manifolds(job),
        Query::CachedManifolds => {
            let mut pairs: Vec<_> = (0..TRACKS).map(|_| PeerPair::default()).collect();
            route(cases, move |index, case| {
                pairs[index % TRACKS].depth(&[case.a, case.b], [&*a, &*b], prediction)
            })
        }
        Query::Ray => route(cases, move |_, case| {
            let hit = b.cast_ray_and_get_normal(&case.b, &case.ray(), 1.0, true);
            read(&hit, |hit| hit.time_of_impact * case.length)
        }),
        Query::AnyRay => {
            route(cases, move |_, case| f32::from(b.intersects_ray(&case.b, &case.ray(), 1.0)))
        }
        Query::Cast => route(cases, move |_, case| {
            let (still, options) =
                (math::Vector::ZERO, ShapeCastOptions::with_max_time_of_impact(1.0));
            let hit = query::cast_shapes(&case.a, case.motion, &*a, &case.b, still, &*b, options);
            hit.as_ref()
                .map_or(UNSUPPORTED, |hit| read(hit, |hit| hit.time_of_impact * case.length))
        }),
        Query::Impact => {
            let pivot = job.shapes[0].peer_pose(&bolt::Pose::identity()).inverse().translation;
            route(cases, move |_, case| {
                let spin = (case.end * case.a.rotation.inverse()).to_scaled_axis();
                let moving = NonlinearRigidMotion::new(case.a, pivot, case.motion, spin);
                let still = NonlinearRigidMotion::constant_position(case.b);
                let hit = query::cast_shapes_nonlinear(&moving, &*a, &still, &*b, 0.0, 1.0, true);
                hit.as_ref()
                    .map_or(UNSUPPORTED, |hit| read(hit, |hit| hit.time_of_impact * case.length))
            })
        }
        Query::ClosestPoint => route(cases, move |_, case| {
            let found = b.project_point(&case.b, case.a.translation, false);
            black_box(&found).point.distance(case.a.translation)
        }),
        Query::ContainsPoint => {
            route(cases, move |_, case| f32::from(b.contains_point(&case.b, case.a.translation)))
        }
        Query::Walk | Query::Build => unreachable!("they are no queries on a pair"),
    }
}

/// Its manifolds often give a depth sooner than its `contact` does.
fn by_manifolds(job: &Job) -> Option<Route> {
    (job.query == Query::Contact).then(|| cold_manifolds(job))
}

fn cold_manifolds(job: &Job) -> Route {
    let [a, b] = [0, 1].map(|side| job.shapes[side].theirs.clone());
    let (mut pair, prediction) = (PeerPair::default(), job.prediction);
    route(cases(job), move |_, case| pair.cold_depth(&[case.a, case.b], [&*a, &*b], prediction))
}

/// By the searches of its module `sweep_toi`, which take polytopes with a radius.
fn by_proxies(job: &Job) -> Option<Route> {
    // A proxy borrows its shape, and the route outlives the job.
    let proxy =
        |side: usize| ToiProxy::from_shape(&**Box::leak(Box::new(job.shapes[side].theirs.clone())));
    let (a, b) = (proxy(0)?, proxy(1)?);
    let distance = move |case: &Case, a: &ToiProxy, b: &ToiProxy| {
        black_box(&proxy_distance(&case.a.inv_mul(&case.b), a, b, true, &mut Default::default()))
            .distance
    };
    Some(match job.query {
        Query::Overlap => {
            route(cases(job), move |_, case| f32::from(distance(case, &a, &b) < TOLERANCE))
        }
        Query::Distance => route(cases(job), move |_, case| distance(case, &a, &b)),
        Query::Impact => route(cases(job), move |_, case| {
            let end = math::Pose::from_parts(case.a.translation + case.motion, case.end);
            let moving = Sweep::from_poses(&case.a, &end, math::Vector::ZERO);
            let still = Sweep::constant(&case.b, math::Vector::ZERO);
            let hit = query::sweep_time_of_impact(&a, &moving, &b, &still, 1.0, SWEEP_SLOP);
            read(&(hit.status != SweepToiStatus::Separated).then_some(hit), |hit| {
                hit.fraction * case.length
            })
        }),
        _ => return None,
    })
}

/// parry has no world, so this asks its tree as rapier does.
fn on_world(job: &Job) -> Route {
    let collider = |(shape, pose): &(usize, bolt::Pose)| {
        (job.shapes[*shape].peer_pose(pose), job.shapes[*shape].theirs.clone())
    };
    let colliders: Vec<_> = job.world.iter().map(collider).collect();
    let boxes: Vec<_> = colliders.iter().map(|(pose, shape)| shape.compute_aabb(pose)).collect();
    let (tree, a) =
        (Bvh::from_leaves(BvhBuildStrategy::default(), &boxes), job.shapes[0].theirs.clone());
    match job.query {
        Query::Ray => route(cases(job), move |_, case| {
            let ray = case.ray();
            let hit = tree.find_best(
                1.0,
                |node, best| node.cast_ray(&ray, best),
                |id, best| {
                    let (pose, shape) = &colliders[id as usize];
                    shape.cast_ray_and_get_normal(pose, &ray, best, true)
                },
            );
            read(&hit, |(_, hit)| hit.time_of_impact * case.length)
        }),
        Query::AnyRay => route(cases(job), move |_, case| {
            let ray = case.ray();
            let is_hit = |id: u32| {
                colliders[id as usize].1.intersects_ray(&colliders[id as usize].0, &ray, 1.0)
            };
            f32::from(tree.leaves(|node| node.cast_ray(&ray, 1.0) <= 1.0).any(is_hit))
        }),
        Query::Cast => route(cases(job), move |_, case| {
            let bounds = a.compute_aabb(&case.a);
            let (ray, half) = (Ray::new(bounds.center(), case.motion), bounds.half_extents());
            let grown = |node: &BvhNode| {
                BvhNode::leaf(Aabb::new(node.mins() - half, node.maxs() + half), 0)
            };
            let hit = tree.find_best(
                1.0,
                |node, best| grown(node).cast_ray(&ray, best),
                |id, best| {
                    let (pose, shape) = &colliders[id as usize];
                    let (still, options) =
                        (math::Vector::ZERO, ShapeCastOptions::with_max_time_of_impact(best));
                    query::cast_shapes(&case.a, case.motion, &*a, pose, still, &**shape, options)
                        .ok()?
                },
            );
            read(&hit, |(_, hit)| hit.time_of_impact * case.length)
        }),
        Query::Overlap => route(cases(job), move |_, case| {
            let touches = |&id: &u32| {
                let (pose, shape) = &colliders[id as usize];
                query::intersection_test(&case.a, &*a, pose, &**shape)
                    .is_ok_and(|it| it.intersecting)
            };
            tree.intersect_aabb(&a.compute_aabb(&case.a)).filter(touches).count() as f32
        }),
        query => unreachable!("no row asks a world for {query:?}"),
    }
}

/// What parry remembers of a pair.
#[derive(Default)]
pub(crate) struct PeerPair {
    manifolds: Vec<ContactManifold<(), ()>>,
    workspace: Option<ContactManifoldsWorkspace>,
}

impl PeerPair {
    #[inline]
    pub fn depth(
        &mut self,
        [at_a, at_b]: &[math::Pose; 2],
        [a, b]: [&dyn PeerShape; 2],
        prediction: f32,
    ) -> f32 {
        let Self { manifolds, workspace } = self;
        let b_in_a = at_a.inv_mul(at_b);
        if DefaultQueryDispatcher
            .contact_manifolds(&b_in_a, a, b, prediction, manifolds, workspace)
            .is_err()
        {
            return UNSUPPORTED;
        }
        let depths =
            manifolds.iter().flat_map(|manifold| &manifold.points).map(|point| -point.dist);
        depths.reduce(f32::max).filter(|&depth| depth >= -prediction).unwrap_or(f32::NAN)
    }

    #[inline]
    fn cold_depth(
        &mut self,
        poses: &[math::Pose; 2],
        shapes: [&dyn PeerShape; 2],
        prediction: f32,
    ) -> f32 {
        // Forgetting the points, but keeping their memory, is parry's cheapest cold start.
        if let ([only], None) = (&mut self.manifolds[..], self.workspace.take()) {
            only.points.clear();
            only.local_n1 = math::Vector::ZERO;
        } else {
            self.manifolds.clear();
        }
        self.depth(poses, shapes, prediction)
    }
}
