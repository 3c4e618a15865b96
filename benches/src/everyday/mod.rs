//! The contacts that an engine asks for in every frame.

mod frames;
mod ground;
mod pairs;
mod tracks;

use bolt::prelude::*;

use crate::random::Random;
use crate::subjects::{self, Subject};
use crate::{Row, Workload};
use ground::Ground;
use pairs::{contact, manifold, near_misses, touching};
use tracks::{RESTING, SLIDING, cached, cold, on_box, on_floor};

const PREDICTION: f32 = 0.02;

/// parry keeps a manifold's points until they slip by 1e-3 or its normal turns by a degree.
pub const PARRY_REUSE: Options = Options::new().with_reuse(1e-3, 1.0f32.to_radians());

/// The floor is the fastest peer's speed over parry, and the goal is half as much again.
const fn row(name: &'static str, best_peer: f64, build: fn(&mut Random) -> Workload) -> Row {
    Row::new(name, best_peer, 1.5 * best_peer, build)
}

#[rustfmt::skip]
pub(crate) const ROWS: &[Row] = &[
    row("contact/sphere-sphere", 1.0, |random| contact(touching(ball(), ball(), random))),
    row("contact/sphere-box", 1.0, |random| contact(touching(ball(), block(), random))),
    row("contact/capsule-capsule", 1.3, |random| contact(touching(pill(), pill(), random))),
    row("contact/capsule-box", 2.5, |random| contact(touching(pill(), block(), random))),
    row("contact/sphere-hull32", 1.8, |random| contact(touching(ball(), rock(random), random))),
    row("manifold/sphere-sphere", 1.2, |random| manifold(touching(ball(), ball(), random))),
    row("manifold/sphere-box", 1.0, |random| manifold(touching(ball(), block(), random))),
    row("manifold/capsule-capsule", 1.2, |random| manifold(touching(pill(), pill(), random))),
    row("manifold/capsule-box", 3.1, |random| manifold(touching(pill(), block(), random))),
    row("contact-miss/sphere-sphere", 1.0, |random| contact(near_misses(ball(), ball(), random))),
    row("contact-miss/box-box", 2.5, |random| contact(near_misses(brick(), block(), random))),
    row("contact-miss/hull32-hull32", 2.0, |random| contact(near_misses(rock(random), rock(random), random))),
    row("manifold-miss/sphere-box", 1.0, |random| manifold(near_misses(ball(), block(), random))),
    row("manifold-miss/capsule-box", 3.2, |random| manifold(near_misses(pill(), block(), random))),
    row("manifold-miss/box-box", 2.0, |random| manifold(near_misses(brick(), block(), random))),
    row("manifold-miss/hull32-hull32", 1.9, |random| manifold(near_misses(rock(random), rock(random), random))),
    row("resting/box-on-floor", 1.0, |random| cached(on_floor(cube(), RESTING, random))),
    row("resting/box-on-box", 1.0, |random| cached(on_box(RESTING, random))),
    row("resting/capsule-on-floor", 1.0, |random| cached(on_floor(pill(), RESTING, random))),
    row("resting/sphere-on-floor", 1.0, |random| cached(on_floor(ball(), RESTING, random))),
    row("sliding/box-on-floor", 2.5, |random| cached(on_floor(cube(), SLIDING, random))),
    row("sliding/box-on-box", 1.8, |random| cached(on_box(SLIDING, random))),
    row("resting-cold/box-on-box", 1.3, |random| cold(on_box(RESTING, random))),
    row("manifold/sphere@field", 1.9, |random| cold(Ground::field().drops(ball(), random))),
    row("manifold/capsule@field", 2.3, |random| cold(Ground::field().drops(pill(), random))),
    row("manifold/box@field", 1.0, |random| cold(Ground::field().drops(brick(), random))),
    row("manifold/hull32@field", 2.0, |random| cold(Ground::field().drops(rock(random), random))),
    row("resting/capsule@field", 1.1, |random| cached(Ground::field().rests(pill(), random))),
    row("resting/box@field", 1.2, |random| cached(Ground::field().rests(brick(), random))),
    row("frame/stacks-1000", 1.0, |random| frames::stacks(1000, random)),
    row("frame/stacks-5000", 1.1, |random| frames::stacks(5000, random)),
    row("frame/mixed-1000", 1.1, |random| frames::mixed(1000, random)),
];

/// The rows on a real level, which is in `BOLT_SHARED`.
#[rustfmt::skip]
pub(crate) const REAL_ROWS: &[Row] = &[
    row("manifold/sphere@dungeon", 1.9, |random| cold(Ground::dungeon().drops(ball(), random))),
    row("manifold/capsule@dungeon", 2.4, |random| cold(Ground::dungeon().drops(pill(), random))),
    row("manifold/box@dungeon", 1.6, |random| cold(Ground::dungeon().drops(brick(), random))),
    row("manifold/hull32@dungeon", 2.0, |random| cold(Ground::dungeon().drops(rock(random), random))),
    row("resting/sphere@dungeon", 1.9, |random| cached(Ground::dungeon().rests(ball(), random))),
    row("resting/capsule@dungeon", 1.6, |random| cached(Ground::dungeon().rests(pill(), random))),
    row("resting/box@dungeon", 1.4, |random| cached(Ground::dungeon().rests(brick(), random))),
    row("resting/hull32@dungeon", 3.3, |random| cached(Ground::dungeon().rests(rock(random), random))),
];

fn ball() -> Subject {
    subjects::sphere(0.5)
}

fn pill() -> Subject {
    subjects::capsule()
}

fn cube() -> Subject {
    subjects::cuboid(0.5, 0.5, 0.5)
}

fn brick() -> Subject {
    subjects::cuboid(0.8, 0.6, 0.4)
}

fn block() -> Subject {
    subjects::cuboid(0.5, 0.7, 0.6)
}

fn rock(random: &mut Random) -> Subject {
    subjects::hull(random, 32)
}

/// A level pose, facing any way.
fn yawed_at(position: Vector, random: &mut Random) -> Pose {
    Pose::new(position, Vector::y() * random.between(0.0, std::f32::consts::TAU))
}
