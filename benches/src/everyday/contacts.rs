//! The contacts that an engine asks for in every frame.

use super::ground::Ground;
use super::pairs::Outcome::{NearMiss, Touching};
use super::pairs::pair;
use super::tracks::{RESTING, SLIDING, on_box, on_floor};
use super::{ball, block, brick, cube, frames, pill, rock};
use crate::job::Query::{Contact, Manifolds};
use crate::{Job, Row};

#[rustfmt::skip]
pub(crate) const ROWS: &[Row] = &[
    Row::of_job("contact/sphere-sphere", 1.0, |random| pair(Contact, Touching, [ball(), ball()], random)),
    Row::of_job("contact/sphere-box", 1.0, |random| pair(Contact, Touching, [ball(), block()], random)),
    Row::of_job("contact/capsule-capsule", 1.3, |random| pair(Contact, Touching, [pill(), pill()], random)),
    Row::of_job("contact/capsule-box", 2.5, |random| pair(Contact, Touching, [pill(), block()], random)),
    Row::of_job("contact/sphere-hull32", 1.8, |random| pair(Contact, Touching, [ball(), rock(random)], random)),
    Row::of_job("manifold/sphere-sphere", 1.2, |random| pair(Manifolds, Touching, [ball(), ball()], random)),
    Row::of_job("manifold/sphere-box", 1.0, |random| pair(Manifolds, Touching, [ball(), block()], random)),
    Row::of_job("manifold/capsule-capsule", 1.2, |random| pair(Manifolds, Touching, [pill(), pill()], random)),
    Row::of_job("manifold/capsule-box", 3.1, |random| pair(Manifolds, Touching, [pill(), block()], random)),
    Row::of_job("contact-miss/sphere-sphere", 1.0, |random| pair(Contact, NearMiss, [ball(), ball()], random)),
    Row::of_job("contact-miss/box-box", 2.5, |random| pair(Contact, NearMiss, [brick(), block()], random)),
    Row::of_job("contact-miss/hull32-hull32", 2.0, |random| pair(Contact, NearMiss, [rock(random), rock(random)], random)),
    Row::of_job("manifold-miss/sphere-box", 1.0, |random| pair(Manifolds, NearMiss, [ball(), block()], random)),
    Row::of_job("manifold-miss/capsule-box", 3.2, |random| pair(Manifolds, NearMiss, [pill(), block()], random)),
    Row::of_job("manifold-miss/box-box", 2.0, |random| pair(Manifolds, NearMiss, [brick(), block()], random)),
    Row::of_job("manifold-miss/hull32-hull32", 1.9, |random| pair(Manifolds, NearMiss, [rock(random), rock(random)], random)),
    Row::of_job("resting/box-on-floor", 1.0, |random| on_floor(cube(), RESTING, random)),
    Row::of_job("resting/box-on-box", 1.0, |random| on_box(RESTING, random)),
    Row::of_job("resting/capsule-on-floor", 1.0, |random| on_floor(pill(), RESTING, random)),
    Row::of_job("resting/sphere-on-floor", 1.0, |random| on_floor(ball(), RESTING, random)),
    Row::of_job("sliding/box-on-floor", 2.5, |random| on_floor(cube(), SLIDING, random)),
    Row::of_job("sliding/box-on-box", 1.8, |random| on_box(SLIDING, random)),
    Row::of_job("resting-cold/box-on-box", 1.3, |random| Job { query: Manifolds, ..on_box(RESTING, random) }),
    Row::of_job("manifold/sphere@field", 1.9, |random| Ground::field().drops(ball(), random)),
    Row::of_job("manifold/capsule@field", 2.3, |random| Ground::field().drops(pill(), random)),
    Row::of_job("manifold/box@field", 1.0, |random| Ground::field().drops(brick(), random)),
    Row::of_job("manifold/hull32@field", 2.0, |random| Ground::field().drops(rock(random), random)),
    Row::of_job("resting/capsule@field", 1.1, |random| Ground::field().rests(pill(), random)),
    Row::of_job("resting/box@field", 1.2, |random| Ground::field().rests(brick(), random)),
    Row::new("frame/stacks-1000", 1.0, 1.5, |random| frames::stacks(1000, random)),
    Row::new("frame/stacks-5000", 1.1, 1.65, |random| frames::stacks(5000, random)),
    Row::new("frame/mixed-1000", 1.1, 1.65, |random| frames::mixed(1000, random)),
];

/// The rows on a real level, which is in `BOLT_SHARED`.
#[rustfmt::skip]
pub(crate) const REAL_ROWS: &[Row] = &[
    Row::of_job("manifold/sphere@dungeon", 1.9, |random| Ground::dungeon().drops(ball(), random)),
    Row::of_job("manifold/capsule@dungeon", 2.4, |random| Ground::dungeon().drops(pill(), random)),
    Row::of_job("manifold/box@dungeon", 1.6, |random| Ground::dungeon().drops(brick(), random)),
    Row::of_job("manifold/hull32@dungeon", 2.0, |random| Ground::dungeon().drops(rock(random), random)),
    Row::of_job("resting/sphere@dungeon", 1.9, |random| Ground::dungeon().rests(ball(), random)),
    Row::of_job("resting/capsule@dungeon", 1.6, |random| Ground::dungeon().rests(pill(), random)),
    Row::of_job("resting/box@dungeon", 1.4, |random| Ground::dungeon().rests(brick(), random)),
    Row::of_job("resting/hull32@dungeon", 3.3, |random| Ground::dungeon().rests(rock(random), random)),
];
