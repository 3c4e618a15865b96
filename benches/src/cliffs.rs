//! Ordinary inputs that could cost far more than their neighbors.
//!
//! A row's other side is parry, or Bolt on the neighboring input. Its floor is one over how many
//! times as long the awkward input may take.

use std::f32::consts::TAU;
use std::hint::black_box;
use std::iter::repeat_with;

use bolt::prelude::*;
use bolt::world::{Collider, World};

use crate::job::{Case, Job, Query};
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::soup::Soup;
use crate::subjects::{self, Subject};
use crate::workload::{Pass, pass};
use crate::{Row, Workload};

/// Enough that a pass takes longer than reading the clock does.
const FRAMES: usize = 1024;

const NEIGHBOR: &str = "neighbor";

const fn cliff(name: &'static str, most: f64, build: fn(&mut Random) -> Workload) -> Row {
    Row::new(name, 1.0 / most, 1.0 / most, build)
}

#[rustfmt::skip]
pub(crate) const ROWS: &[Row] = &[
    cliff("cliff/fan-of-2048", 16.0, |_| beside(1, ball_on_fan(2048), ball_on_fan(256))),
    Row::of_job("cliff/ball-in-hills", 1.0, |random| sunk(subjects::sphere(0.5), 0.4, random)),
    Row::of_job("cliff/car-in-hills", 1.0, |random| sunk(subjects::cuboid(1.0, 0.5, 2.5), 0.5, random)),
    cliff("cliff/depenetration", 10.0, depenetration),
    cliff("cliff/flattened-field", 3.0, |random| nearest_over(0.01, 1.0, random)),
    cliff("cliff/stretched-field", 3.0, |random| nearest_over(100.0, 20.0, random)),
    cliff("cliff/one-mover", 10.0, |_| beside(FRAMES, one_mover(100_000), one_mover(1000))),
    cliff("cliff/parked-colliders", 10.0, |_| beside(FRAMES, parked(6000), parked(60))),
    cliff("cliff/turning-composites", 20.0, turning_composites),
    cliff("cliff/edits", 10.0, |random| beside(EDITS, edits(100_000, random), edits(1000, random))),
    cliff("cliff/field-of-4096", 2.0, |_| large_field()),
];

/// The rows on a robot's links and a shelf, which are in `BOLT_SHARED`.
pub(crate) const REAL_ROWS: &[Row] = &[
    cliff("cliff/turning-forearm", 1.15, turning_forearm),
    cliff("cliff/long-prediction", 3.0, long_prediction),
    Row::of_job("cliff/thin-triangles", 1.0, |random| by_shelf(0.0..f32::INFINITY, 256, random)),
];

fn beside(inputs: usize, awkward: Pass, neighbor: Pass) -> Workload {
    Workload::of_pass(inputs, awkward).with(NEIGHBOR, neighbor)
}

fn ball_on_fan(count: u32) -> Pass {
    let rim = (0..count).map(|spoke| (spoke as f32 / count as f32 * TAU).sin_cos());
    let rim = rim.map(|(z, x)| Point::new(5.0 * x, 0.0, 5.0 * z));
    let fan = Soup {
        vertices: rim.chain([Point::origin()]).collect(),
        triangles: (0..count).map(|spoke| [count, (spoke + 1) % count, spoke]).collect(),
    };
    let (fan, ball) = (fan.ours(), subjects::sphere(0.5).ours);
    pass(vec![Pose::translation(0.03, 0.48, 0.02)], move |pose| {
        query::contact(pose, &ball, &Pose::identity(), &fan, &OPTIONS)
    })
}

fn hill(x: f32, z: f32) -> f32 {
    (0.3 * x).sin() * (0.23 * z).cos() + 0.1 * (1.7 * x + 1.3 * z).sin()
}

/// Hills 100 across in cells of 0.5, with their heights stored in this unit.
fn hills(unit: f32) -> Subject {
    const SIDE: usize = 201;
    let height = |at: usize| hill(0.5 * (at % SIDE) as f32, 0.5 * (at / SIDE) as f32) / unit;
    subjects::height_field(SIDE, 0.5, &(0..SIDE * SIDE).map(height).collect::<Vec<_>>())
}

fn over_hills(height: f32, random: &mut Random) -> Vec<Pose> {
    let pose = |_| {
        let [x, z] = [(); 2].map(|()| random.between(10.0, 90.0));
        Pose::new(Vector::new(x, hill(x, z) + height, z), Vector::y() * random.between(0.0, TAU))
    };
    (0..64).map(pose).collect()
}

fn sunk(body: Subject, height: f32, random: &mut Random) -> Job {
    let cases =
        over_hills(height, random).into_iter().map(|pose| Case::still(pose, Pose::identity()));
    Job::new(Query::Contact, [body, hills(1.0)], cases.collect())
}

/// A box 5 mm into a flat floor of 10 cm cells, beside its contact.
fn depenetration(random: &mut Random) -> Workload {
    let (cube, floor) = (
        subjects::cuboid(0.5, 0.5, 0.5).ours,
        subjects::height_field(101, 0.1, &[0.0; 101 * 101]).ours,
    );
    let pose = |_| {
        Pose::new(
            Vector::new(random.between(4.0, 6.0), 0.495, 5.02),
            Vector::y() * random.between(0.0, TAU),
        )
    };
    let (poses, origin): (Vec<_>, _) = ((0..16).map(pose).collect(), Pose::identity());
    let (same_cube, same_floor) = (cube.clone(), floor.clone());
    beside(
        poses.len(),
        pass(poses.clone(), move |pose| {
            query::depenetration(pose, &cube, &origin, &floor, 1.0, &OPTIONS)
        }),
        pass(poses, move |pose| query::contact(pose, &same_cube, &origin, &same_floor, &OPTIONS)),
    )
}

/// The same hills, with an uneven scale and with an even one.
fn nearest_over(unit: f32, height: f32, random: &mut Random) -> Workload {
    let poses = over_hills(height, random);
    let [uneven, even] = [unit, 0.5].map(|unit| {
        let field =
            hills(unit).ours.scaled(Vector::new(1.0, unit, 1.0)).expect("the unit is valid");
        pass(poses.clone(), move |pose| {
            query::signed_distance(pose * Point::origin(), &Pose::identity(), &field, &OPTIONS)
        })
    });
    beside(poses.len(), uneven, even)
}

fn tiles(count: usize) -> impl Iterator<Item = Collider> {
    let (side, cube) = (count.isqrt(), subjects::cuboid(0.5, 0.5, 0.5).ours);
    let pose =
        move |tile: usize| Pose::translation((tile % side) as f32, 0.0, (tile / side) as f32);
    (0..count).map(move |tile| Collider::new(&pose(tile), cube.clone()).with_static(true))
}

fn one_mover(count: usize) -> Pass {
    let (mut world, mut height) = (World::new(), 0.9);
    world.insert_all(tiles(count)).expect("the poses are finite");
    let ball = Collider::new(&Pose::identity(), subjects::sphere(0.5).ours);
    let ball = world.insert(ball).expect("the pose is finite");
    world.update_pairs();
    Box::new(move |frames| {
        for _ in frames {
            height = 1.7 - height;
            world.set_pose(ball, &Pose::translation(3.0, height, 3.0)).expect("the pose is finite");
            black_box(world.update_pairs());
        }
    })
}

fn parked(count: usize) -> Pass {
    let idle =
        Collider::new(&Pose::identity(), subjects::sphere(0.5).ours).with_layers(0).with_mask(0);
    let mut world = World::new();
    world.insert_all(vec![idle; count]).expect("the poses are finite");
    world.update_pairs();
    Box::new(move |frames| frames.for_each(|_| _ = black_box(world.update_pairs())))
}

const EDITS: usize = 1 << 17;

/// Each input teleports one collider. The row's slowest query is the longest pause.
fn edits(count: usize, random: &mut Random) -> Pass {
    let mut world = World::new();
    let handles = world.insert_all(tiles(count)).expect("the poses are finite");
    let (side, mut random) = (count.isqrt() as f32, Random::new(random.below(1 << 30) as u64));
    Box::new(move |range| {
        for _ in range {
            let pose = Pose::translation(random.between(0.0, side), 0.0, random.between(0.0, side));
            world.set_pose(random.pick(&handles), &pose).expect("the pose is finite");
        }
    })
}

/// Two shells of 640 cubes, as one turns by half a radian and by a hundredth.
fn turning_composites(random: &mut Random) -> Workload {
    let cube = Cuboid::new(Vector::repeat(0.2)).expect("the size is valid");
    let child = |_| {
        let position = random.direction() * 2.0;
        (random.pose_at(position), cube)
    };
    let shell = Composite::new((0..640).map(child)).expect("the children are valid");
    let [wide, slight] = [0.5, 0.01].map(|angle| {
        let (shell, still) = (shell.clone(), Sweep::stationary(&Pose::identity()));
        let end = Pose::new(Vector::x() * 3.0, Vector::y() * angle);
        pass(vec![Sweep::new(&Pose::translation(6.0, 0.0, 0.0), &end)], move |sweep| {
            query::time_of_impact(sweep, &shell, &still, &shell, &OPTIONS)
        })
    });
    beside(1, wide, slight)
}

/// Each side starts from the caller's list of heights.
fn large_field() -> Workload {
    const SIDE: usize = 4096;
    let heights: Vec<_> = (0..SIDE * SIDE).map(|at| (at % 61) as f32 * 0.1).collect();
    let copy = heights.clone();
    Workload::new(
        1,
        move || drop(black_box(HeightField::new(SIDE, SIDE, &heights))),
        move || {
            let grid = parry3d::utils::Array2::new(SIDE, SIDE, copy.clone());
            drop(black_box(parry3d::shape::HeightField::new(grid, parry3d::math::Vector::ONE)));
        },
    )
}

fn link(name: &str) -> Subject {
    let folder = "robots/example-robot-data/robots/ur_description/meshes/ur5/collision";
    Soup::read(&format!("{folder}/{name}.stl")).subject()
}

/// The forearm in and around B's bounds, at a distance from it that is within `gaps`.
fn forearm_by(b: Subject, gaps: std::ops::Range<f32>, count: usize, random: &mut Random) -> Job {
    let (forearm, origin) = (link("forearm"), Pose::identity());
    let bounds = b.ours.bounds(&origin).expanded(0.5);
    let draw = || {
        let position = bounds.center().coords + random.in_cube(0.5).component_mul(&bounds.size());
        Case::still(random.pose_at(position), origin)
    };
    let is_kept = |case: &Case| {
        gaps.contains(&query::distance(&case.a, &forearm.ours, &origin, &b.ours, &OPTIONS).distance)
    };
    let cases = repeat_with(draw).filter(is_kept).take(count).collect();
    Job::new(Query::Overlap, [forearm, b], cases)
}

fn by_shelf(gaps: std::ops::Range<f32>, count: usize, random: &mut Random) -> Job {
    forearm_by(Soup::read("parts/shelf.stl").subject(), gaps, count, random)
}

/// The forearm turns by two radians near the shelf, in one sweep and in four.
fn turning_forearm(random: &mut Random) -> Workload {
    let job = by_shelf(0.1..0.4, 16, random);
    let turn =
        |case: &Case| Sweep::new(&case.a, &(case.a * Rotation::new(random.direction() * 2.0)));
    let sweeps: Vec<_> = job.cases.iter().map(turn).collect();
    let [whole, in_steps] = [1, 4].map(|steps| {
        let [forearm, shelf] = [0, 1].map(|side| job.shapes[side].ours.clone());
        pass(sweeps.clone(), move |sweep| {
            (0..steps).find_map(|step| {
                let [from, to] =
                    [step, step + 1].map(|end| sweep.pose_at(end as f32 / steps as f32));
                let still = Sweep::stationary(&Pose::identity());
                query::time_of_impact(&Sweep::new(&from, &to), &forearm, &still, &shelf, &OPTIONS)
            })
        })
    });
    beside(sweeps.len(), whole, in_steps)
}

/// The contact of two links within 0.1, beside their distance within that.
fn long_prediction(random: &mut Random) -> Workload {
    let job = forearm_by(link("upperarm"), 0.001..0.1, 32, random);
    let options = OPTIONS.with_prediction(0.1).with_max_distance(0.1);
    let shapes = || [0, 1].map(|side| job.shapes[side].ours.clone());
    let ([a, b], [same_a, same_b]) = (shapes(), shapes());
    beside(
        job.cases.len(),
        pass(job.cases.clone(), move |case| query::contact(&case.a, &a, &case.b, &b, &options)),
        pass(job.cases.clone(), move |case| {
            query::distance(&case.a, &same_a, &case.b, &same_b, &options)
        }),
    )
}
