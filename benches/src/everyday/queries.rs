//! The rays, casts, point queries and builds that a game asks for.

use super::crowd::crowd;
use super::ground::Ground;
use super::ground::Motion::{Anywhere, Down, Downward, ToAnEye};
use super::pairs::Outcome::{Apart, Mixed};
use super::pairs::{pair, scatter};
use super::{ball, block, brick, pill, rock};
use crate::job::Query::{AnyRay, Cast, ClosestPoint, Distance, Impact, Overlap, Ray};
use crate::levels::{TERRAIN_TRIANGLES, terrain};
use crate::random::Random;
use crate::soup::Soup;
use crate::subjects::{HULL_AXES, Subject, cuboid, point};
use crate::{Job, Row};

/// Embree takes this many times as long in its watertight mode, which is what Bolt must match.
const WATERTIGHT: f64 = 1.3;

#[rustfmt::skip]
pub(crate) const ROWS: &[Row] = &[
    Row::of_job("overlap/sphere-sphere", 1.0, |random| pair(Overlap, Mixed, [ball(), ball()], random)),
    Row::of_job("overlap/sphere-box", 1.0, |random| pair(Overlap, Mixed, [ball(), block()], random)),
    Row::of_job("overlap/capsule-capsule", 1.8, |random| pair(Overlap, Mixed, [pill(), pill()], random)),
    Row::of_job("overlap/capsule-box", 1.9, |random| pair(Overlap, Mixed, [pill(), block()], random)),
    Row::of_job("shapecast/sphere-sphere", 1.0, |random| pair(Cast, Mixed, [ball(), ball()], random)),
    Row::of_job("shapecast/sphere-box", 7.4, |random| pair(Cast, Mixed, [ball(), block()], random)),
    Row::of_job("shapecast/capsule-box", 5.1, |random| pair(Cast, Mixed, [pill(), block()], random)),
    Row::of_job("raycast/sphere", 1.4, |random| pair(Ray, Mixed, [point(), ball()], random)),
    Row::of_job("raycast/box", 2.8, |random| pair(Ray, Mixed, [point(), block()], random)),
    Row::of_job("raycast/capsule", 2.3, |random| pair(Ray, Mixed, [point(), pill()], random)),
    Row::of_job("impact/box-box", 1.3, |random| pair(Impact, Mixed, [brick(), block()], random)),
    Row::of_job("impact/capsule-box", 1.4, |random| pair(Impact, Mixed, [pill(), block()], random)),
    Row::of_job("impact/hull32-hull32", 1.0, |random| pair(Impact, Mixed, [rock(random), rock(random)], random)),
    Row::of_job("shapecast/sphere@field", 21.2, |random| Ground::field().looks(Cast, ball(), Downward(6.0), random)),
    Row::of_job("shapecast/box@field", 6.4, |random| Ground::field().looks(Cast, brick(), Downward(6.0), random)),
    Row::of_job("raycast@field", 1.8, |random| Ground::field().looks(Ray, point(), Downward(100.0), random)),
    Row::of_job("raycast-down@field", 2.1, |random| Ground::field().looks(Ray, point(), Down(5.0), random)),
    Row::of_job("raycast@terrain", 3.3 / WATERTIGHT, |random| Ground::of_mesh(&bumps(random)).looks(Ray, point(), Downward(100.0), random)),
    Row::of_job("walk@field", 1.0, |random| Ground::field().walks(random)),
    Row::of_job("world/raycast", 1.5, |random| crowd(Ray, point(), 50.0, random)),
    Row::of_job("world/raycast-any", 1.5, |random| crowd(AnyRay, point(), 50.0, random)),
    Row::of_job("world/spherecast", 2.8, |random| crowd(Cast, ball(), 10.0, random)),
    Row::of_job("world/capsulecast", 2.7, |random| crowd(Cast, pill(), 10.0, random)),
    Row::of_job("world/overlap-box", 1.5, |random| crowd(Overlap, cuboid(1.5, 1.5, 1.5), 0.0, random)),
    Row::of_job("build/hull8", 2.1, |random| hulls(8, random)),
    Row::of_job("build/hull16", 1.6, |random| hulls(16, random)),
    Row::of_job("build/hull32", 1.7, |random| hulls(32, random)),
    Row::of_job("build/hull64", 1.0, |random| hulls(64, random)),
    Row::of_job("build@terrain", 3.2, |random| Job::building(vec![bumps(random)])),
];

/// The rows on real meshes, which are in `BOLT_SHARED`.
#[rustfmt::skip]
pub(crate) const REAL_ROWS: &[Row] = &[
    Row::of_job("shapecast/sphere@dungeon", 3.9, |random| Ground::dungeon().looks(Cast, ball(), Anywhere(6.0), random)),
    Row::of_job("shapecast/capsule@dungeon", 3.5, |random| Ground::dungeon().looks(Cast, pill(), Anywhere(6.0), random)),
    Row::of_job("shapecast/box@dungeon", 1.9, |random| Ground::dungeon().looks(Cast, brick(), Anywhere(6.0), random)),
    Row::of_job("shapecast/hull32@dungeon", 1.0, |random| Ground::dungeon().looks(Cast, rock(random), Anywhere(6.0), random)),
    Row::of_job("raycast@dungeon", 5.3 / WATERTIGHT, |random| Ground::dungeon().looks(Ray, point(), Anywhere(100.0), random)),
    Row::of_job("raycast@dungeon25", 4.8 / WATERTIGHT, |random| Ground::of_mesh(&Soup::dungeon().tiled(5)).looks(Ray, point(), Anywhere(100.0), random)),
    Row::of_job("raycast@bunny", 4.3 / WATERTIGHT, |random| pair(Ray, Mixed, [point(), bunny()], random)),
    Row::of_job("raycast-down@dungeon", 4.1 / WATERTIGHT, |random| Ground::dungeon().looks(Ray, point(), Down(5.0), random)),
    Row::of_job("raycast-any@dungeon", 4.4 / WATERTIGHT, |random| Ground::dungeon().looks(AnyRay, point(), ToAnEye(30.0), random)),
    Row::of_job("closest@dungeon", 1.3, |random| Ground::dungeon().looks(ClosestPoint, point(), Down(0.0), random)),
    Row::of_job("closest@bunny", 1.0, |random| pair(ClosestPoint, Apart, [point(), bunny()], random)),
    Row::of_job("overlap/bunny-bunny", 1.0, |random| scatter(Overlap, Mixed, [bunny(), bunny()], 128, random)),
    Row::of_job("distance/bunny-bunny", 13.9, |random| scatter(Distance, Apart, [bunny(), bunny()], 32, random)),
    Row::of_job("walk@dungeon", 1.0, |random| Ground::dungeon().walks(random)),
    Row::of_job("build@dungeon", 4.7, |_| Job::building(vec![Soup::dungeon()])),
    Row::of_job("build@dungeon25", 3.1, |_| Job::building(vec![Soup::dungeon().tiled(5)])),
];

fn bumps(random: &mut Random) -> Soup {
    terrain(random, TERRAIN_TRIANGLES)
}

fn bunny() -> Subject {
    Soup::read("meshes/bunny.obj").subject()
}

fn hulls(count: usize, random: &mut Random) -> Job {
    let cloud = |_| Soup { vertices: random.on_ellipsoid(count, HULL_AXES), triangles: Vec::new() };
    Job::building((0..64).map(cloud).collect())
}
