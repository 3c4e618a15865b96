//! Whole frames of resting bodies: move each, find the pairs, and find their contacts.

use std::cell::RefCell;
use std::collections::HashSet;

use bolt::prelude::*;
use bolt::world::{Collider, World};
use parry3d::bounding_volume::{self, BoundingVolume};
use parry3d::math;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::shape::SharedShape;

use super::{PARRY_REUSE, PREDICTION, ball, cube, pill, yawed_at};
use crate::Workload;
use crate::job::PeerPair;
use crate::random::Random;
use crate::subjects::{self, Subject};

const FRAMES: usize = 4;

/// How deep each body lies in what is under it.
const SINK: f32 = 0.002;

/// How far a body strays in each frame, in place and in angle.
const TREMBLE: f32 = 1e-4;

/// The room that parry's leaves have to move in.
const PEER_PADDING: f32 = 0.01;

type Body = (Subject, Pose);

/// Columns of five cubes.
pub(super) fn stacks(count: usize, random: &mut Random) -> Workload {
    let (cube, columns) = (cube(), count / 5);
    let body = |index: usize| {
        let height = 0.5 - SINK + (index % 5) as f32 * (1.0 - SINK);
        (cube.clone(), standing(index / 5, columns, height, random))
    };
    trembling((0..count).map(body).collect(), random)
}

/// Cubes, balls, capsules and hulls, each alone on the floor.
pub(super) fn mixed(count: usize, random: &mut Random) -> Workload {
    let corners = random.on_ellipsoid(16, Vector::new(0.7, 0.49, 0.35));
    let hull = Hull::new(&corners).expect("the points span a volume");
    let rock = Subject::of(&hull.clone().into()).expect("parry has hulls");
    let kinds = [cube(), ball(), pill(), rock];
    let body = |index: usize| {
        let subject = kinds[index % kinds.len()].clone();
        let down = match subject.ours {
            Shape::Convex(Convex::Hull(_)) => {
                hull.polytope().face(random.below(hull.polytope().faces().len())).normal()
            }
            _ => -Vector::y(),
        };
        let lying = Rotation::rotation_between(&down, &-Vector::y()).unwrap_or_default();
        let height = -subject.ours.bounds(&(Pose::identity() * lying)).min().y - SINK;
        (subject, standing(index, count, height, random) * lying)
    };
    trembling((0..count).map(body).collect(), random)
}

/// A pose near one place of a square grid whose places are 3 apart.
fn standing(place: usize, places: usize, height: f32, random: &mut Random) -> Pose {
    let side = places.isqrt() + 1;
    let [x, z] =
        [place % side, place / side].map(|at| 3.0 * at as f32 - 50.0 + random.between(-0.1, 0.1));
    yawed_at(Vector::new(x, height, z), random)
}

fn trembling(bodies: Vec<Body>, random: &mut Random) -> Workload {
    let floor = (subjects::cuboid(60.0, 0.5, 60.0), Pose::translation(0.0, -0.5, 0.0));
    let frame = |_| {
        let mut shake = || Pose::new(random.in_ball() * TREMBLE, random.in_ball() * TREMBLE);
        let ours: Vec<Pose> = bodies.iter().map(|(_, pose)| pose * shake()).collect();
        let theirs = bodies.iter().zip(&ours).map(|((subject, _), pose)| subject.peer_pose(pose));
        let theirs: Vec<math::Pose> = theirs.collect();
        (ours, theirs)
    };
    let ours = RefCell::new(our_frames(&floor, &bodies));
    let theirs = RefCell::new(PeerWorld::new(&floor, &bodies));
    Workload::of_queries(
        (0..FRAMES).map(frame),
        move |poses| ours.borrow_mut()(poses),
        move |poses| theirs.borrow_mut().frame(poses),
        |&ours, &theirs| ours == theirs && ours == bodies.len(),
    )
}

/// Each call moves the bodies, and returns how many pairs are in contact.
fn our_frames(floor: &Body, bodies: &[Body]) -> impl FnMut(&[Pose]) -> usize + use<> {
    let collider = |(subject, pose): &Body| Collider::new(pose, subject.ours.clone());
    let all = [collider(floor).with_static(true)].into_iter().chain(bodies.iter().map(collider));
    let mut world = World::new();
    let handles = world.insert_all(all).expect("the poses are finite");
    move |poses| {
        for (&handle, pose) in handles[1..].iter().zip(poses) {
            world.set_pose(handle, pose).expect("the poses are finite");
        }
        world.update_contacts(&PARRY_REUSE.with_prediction(PREDICTION)).len()
    }
}

/// parry as an engine uses it: only leaves that have left their padding look for new pairs.
struct PeerWorld {
    /// The floor is first.
    colliders: Vec<(SharedShape, math::Pose)>,
    tree: Bvh,
    workspace: BvhWorkspace,
    known: HashSet<[u32; 2]>,
    pairs: Vec<([u32; 2], PeerPair)>,
}

impl PeerWorld {
    fn new(floor: &Body, bodies: &[Body]) -> Self {
        let collider = |(subject, pose): &Body| (subject.theirs.clone(), subject.peer_pose(pose));
        let colliders: Vec<_> = [floor].into_iter().chain(bodies).map(collider).collect();
        let boxes: Vec<_> = colliders.iter().map(peer_bounds).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::default(), &boxes);
        let (workspace, known, pairs) = Default::default();
        let mut world = Self { colliders, tree, workspace, known, pairs };
        world.find_pairs::<false>();
        world
    }

    fn frame(&mut self, poses: &[math::Pose]) -> usize {
        for ((id, collider), pose) in (1..).zip(&mut self.colliders[1..]).zip(poses) {
            collider.1 = *pose;
            self.tree.insert_or_update_partially(peer_bounds(collider), id, PEER_PADDING);
        }
        self.tree.refit(&mut self.workspace);
        self.find_pairs::<true>();
        let depths = self.pairs.iter_mut().map(|(ids, pair)| {
            let [(a, at_a), (b, at_b)] = ids.map(|id| &self.colliders[id as usize]);
            pair.depth(&[*at_a, *at_b], [&**a, &**b], PREDICTION)
        });
        depths.filter(|depth| !depth.is_nan()).count()
    }

    fn find_pairs<const ONLY_MOVED: bool>(&mut self) {
        self.tree.traverse_bvtt_single_tree::<ONLY_MOVED>(&mut self.workspace, &mut |a, b| {
            let ids = [a.min(b), a.max(b)];
            if self.known.insert(ids) {
                self.pairs.push((ids, PeerPair::default()));
            }
        });
    }
}

fn peer_bounds((shape, pose): &(SharedShape, math::Pose)) -> bounding_volume::Aabb {
    shape.compute_aabb(pose).loosened(0.5 * PREDICTION)
}
