//! Nothing catches on a flat floor, however it is cut up.

use std::f32::consts::FRAC_PI_2;
use std::iter::repeat;

use bolt_core::{Convex, Cuboid, Cylinder, Point, Pose, Sphere, Vector};
use bolt_mesh::{Composite, HeightField, TriMesh};
use bolt_world::{Collider, Filter, Handle, World};

use crate::scenes::{OPTIONS, at, cube};

const HALF_WIDTH: f32 = 18.0;

const SPEED: f32 = 8.0;
const FRAME: f32 = 1.0 / 60.0;

/// The most that a contact may change a body's speed by.
const MAX_KICK: f32 = 0.1;

fn grid(cell: f32) -> TriMesh {
    let side = (2.0 * HALF_WIDTH / cell) as u32 + 1;
    let along = |index: u32| index as f32 * cell - HALF_WIDTH;
    let vertices = (0..side * side).map(|at| Point::new(along(at % side), 0.0, along(at / side)));
    let cells = (0..side * (side - 1)).filter(|at| at % side < side - 1);
    let halves = cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    TriMesh::new(&Vec::from_iter(vertices), &Vec::from_iter(halves)).unwrap()
}

fn tiles() -> impl Iterator<Item = (Pose, Cuboid)> {
    let tile = Cuboid::new(Vector::new(2.0, 1.0, 2.0)).unwrap();
    let along = |index: usize| 2.0 * index as f32 + 1.0 - HALF_WIDTH;
    (0..18 * 18).map(move |index| (at(along(index % 18), -0.5, along(index / 18)), tile))
}

fn level(parts: impl IntoIterator<Item = Collider>) -> World {
    let mut world = World::new();
    world.insert_all(parts.into_iter().map(|part| part.with_static(true))).unwrap();
    world
}

fn tile_colliders() -> World {
    level(tiles().map(|(pose, tile)| Collider::new(&pose, tile)))
}

/// A body that slides in a straight line, 0.001 deep in the floor.
#[derive(Debug)]
struct Run {
    shape: Convex,
    start: Pose,
    velocity: Vector,
}

/// A box, a drum, a log and a ball, each in eight directions.
fn runs() -> impl Iterator<Item = Run> {
    let cylinder = Convex::from(Cylinder::new(0.5, 1.0).unwrap());
    let ball = Sphere::new(0.5).unwrap().into();
    let bodies =
        [(cube().into(), 0.0), (cylinder.clone(), FRAC_PI_2), (cylinder, 0.0), (ball, 0.0)];
    bodies.into_iter().flat_map(|(shape, roll)| {
        (0..8).map(|run| run as f32).map(move |run| Run {
            shape: shape.clone(),
            start: Pose::new(Vector::new(0.13 * run, 0.499, 0.3), Vector::y() * 0.37 * run)
                * Pose::rotation(Vector::z() * roll),
            velocity: Vector::new((0.9 * run).cos(), 0.0, (0.9 * run).sin()) * SPEED,
        })
    })
}

impl Run {
    fn poses(&self) -> impl Iterator<Item = Pose> {
        (0..120).map(|frame| Pose::from(self.velocity * FRAME * frame as f32) * self.start)
    }

    /// Checks the speed that a frictionless impulse would take from the body to stop it at a point.
    fn assert_no_kick(&self, pose: &Pose, normal: Vector, point: Point, depth: f32) {
        let mass = self.shape.mass_properties();
        let lever = pose.inverse() * (point - pose * mass.center()).cross(&normal);
        let turning = mass.mass() * lever.dot(&(mass.inertia().try_inverse().unwrap() * lever));
        let kick = (depth.min(0.0) / FRAME - normal.dot(&self.velocity)) / (1.0 + turning);
        assert!(kick <= MAX_KICK, "{self:?} at {pose:?} is kicked by {kick} along {normal:?}");
    }
}

fn assert_nothing_is_kicked(mut world: World) {
    for (run, prediction) in [0.02, 0.2].into_iter().flat_map(|it| runs().zip(repeat(it))) {
        let body = world.insert(Collider::new(&run.start, run.shape.clone())).unwrap();
        for pose in run.poses() {
            world.set_pose(body, &pose).unwrap();
            let contacts = world.update_contacts(&OPTIONS.with_prediction(prediction));
            let mut depth = f32::NEG_INFINITY;
            for patch in contacts.of(body).flat_map(|pair| pair.patches()) {
                depth = depth.max(patch.depth());
                for point in patch.points() {
                    run.assert_no_kick(&pose, patch.normal, point.point_a, point.depth);
                }
            }
            assert!((depth - 1e-3).abs() < 1e-4, "{run:?} at {pose:?} is {depth} deep");
        }
        world.remove(body);
    }
}

#[test]
fn nothing_is_kicked_on_meshes() {
    for cell in [1.0, 0.25] {
        assert_nothing_is_kicked(level([Collider::new(&Pose::identity(), grid(cell))]));
    }
}

#[test]
fn nothing_is_kicked_on_a_height_field() {
    let field = HeightField::new(37, 37, &[0.0; 37 * 37]).unwrap();
    assert_nothing_is_kicked(level([Collider::new(&at(-HALF_WIDTH, 0.0, -HALF_WIDTH), field)]));
}

#[test]
fn nothing_is_kicked_on_a_composite_of_tiles() {
    let floor = Composite::new(tiles()).unwrap();
    assert_nothing_is_kicked(level([Collider::new(&Pose::identity(), floor)]));
}

#[test]
fn nothing_is_kicked_on_static_tiles() {
    assert_nothing_is_kicked(tile_colliders());
}

#[test]
fn queries_see_no_seams_between_static_tiles() {
    let (world, options) = (tile_colliders(), &OPTIONS.with_prediction(0.2));
    let (mut contacts, mut manifolds) = (Vec::new(), Vec::new());
    for run in runs() {
        for pose in run.poses().step_by(5) {
            let deepest = world.contact(&pose, &run.shape, Filter::new(), options).unwrap();
            world.contacts(&pose, &run.shape, Filter::new(), options, &mut contacts);
            world.manifolds(&pose, &run.shape, Filter::new(), options, &mut manifolds);
            assert!(contacts.contains(&deepest) && !manifolds.is_empty());
            for contact in &contacts {
                run.assert_no_kick(&pose, contact.normal, contact.point_a, contact.depth);
            }
            for manifold in &manifolds {
                for point in manifold.points() {
                    run.assert_no_kick(&pose, manifold.normal, point.point_a, point.depth);
                }
            }
        }
    }
}

#[test]
fn a_seam_becomes_an_edge_when_the_tile_beside_it_goes() {
    let removals: [fn(&mut World, Handle); 3] = [
        |world, tile| drop(world.remove(tile)),
        |world, tile| world.set_pose(tile, &at(0.0, -9.0, 0.0)).unwrap(),
        |world, tile| world.set_static(tile, false).unwrap(),
    ];
    for take_away in removals {
        let (mut world, options) = (World::new(), OPTIONS.with_prediction(0.2));
        let tile = |x| Collider::new(&at(x, -0.5, 0.0), cube()).with_static(true);
        let [near, far] = [0.0, 1.0].map(|x| world.insert(tile(x)).unwrap());
        let ball = Collider::new(&at(0.3, 0.499, 0.0), Sphere::new(0.5).unwrap());
        let ball = world.insert(ball).unwrap();
        let leans = |world: &mut World| {
            let pair = world.update_contacts(&options).get([ball, far]);
            pair.is_some_and(|pair| pair.patches()[0].normal.x < -0.01)
        };
        assert!(!leans(&mut world));
        take_away(&mut world, near);
        assert!(leans(&mut world));
    }
}
