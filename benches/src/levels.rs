//! Triangle meshes: building one, and casting rays and capsules at it.

use std::hint::black_box;

use bolt::prelude::*;
use parry3d::math;
use parry3d::query as parry;
use parry3d::shape::SharedShape;

use crate::pairs::are_close;
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::soup::Soup;
use crate::{INPUTS, Row, Workload, peer};

pub(crate) const ROWS: &[Row] = &[
    Row::new("build/terrain", 2.0, 5.5, |random| build(terrain(random, TERRAIN_TRIANGLES))),
    Row::new("raycast/terrain", 2.0, 3.5, |random| {
        rays_at(&terrain(random, TERRAIN_TRIANGLES), random)
    }),
    Row::new("raycast/level", 1.5, 3.0, |random| {
        raycast(&level(random), casts_in_level(random, 100.0))
    }),
    Row::new("shapecast/terrain", 8.0, 18.0, |random| {
        shapecast(
            &terrain(random, TERRAIN_TRIANGLES),
            casts_at_terrain(random, TERRAIN_TRIANGLES, (2.0, 4.0), 6.0),
        )
    }),
    Row::new("shapecast/level", 5.0, 12.0, |random| {
        shapecast(&level(random), casts_in_level(random, 6.0))
    }),
];

pub const TERRAIN_TRIANGLES: usize = 250_000;
const BUMP: f32 = 0.5;

/// Rooms along each side.
const LEVEL_SIDE: usize = 8;
const ROOM: Vector = Vector::new(20.0, 8.0, 20.0);
const LEVEL_TRIANGLES: usize = 50_000;

pub fn terrain(random: &mut Random, triangles: usize) -> Soup {
    let side = terrain_side(triangles);
    let (mut soup, stride) = (Soup::default(), side + 1);
    for at in 0..stride * stride {
        let (column, row) = (at % stride, at / stride);
        soup.vertices.push(Point::new(column as f32, random.between(-BUMP, BUMP), row as f32));
        if column < side && row < side {
            soup.triangles
                .extend([[at, at + stride, at + 1], [at + stride + 1, at + 1, at + stride]]);
        }
    }
    soup
}

/// Rooms with a floor, two walls and a flight of stairs each, and boxes down to 0.02 across.
fn level(random: &mut Random) -> Soup {
    let mut soup = Soup::default();
    for room in 0..LEVEL_SIDE * LEVEL_SIDE {
        let mut add = |center: [f32; 3], size: [f32; 3]| {
            soup.add_box((room_center(room) + Vector::from(center)).into(), size.into());
        };
        add([0.0, -0.25, 0.0], [ROOM.x, 0.5, ROOM.z]);
        add([ROOM.x / 2.0, ROOM.y / 2.0, 1.0], [0.3, ROOM.y, ROOM.z - 2.0]);
        add([1.0, ROOM.y / 2.0, ROOM.z / 2.0], [ROOM.x - 2.0, ROOM.y, 0.3]);
        for step in (0..16).map(|step| step as f32) {
            add([0.3 * step, 0.09 + 0.18 * step, 8.5], [0.3, 0.18, 2.0]);
        }
    }
    while soup.triangles.len() < LEVEL_TRIANGLES {
        let side = 0.02 * (1 << random.below(7)) as f32;
        let spot = in_room(random, (side / 2.0, side));
        soup.add_box(random.pose_at(spot), random.in_cube(0.25 * side).add_scalar(side));
    }
    soup
}

fn room_center(room: usize) -> Vector {
    Vector::new((room % LEVEL_SIDE) as f32, 0.0, (room / LEVEL_SIDE) as f32).component_mul(&ROOM)
}

fn in_room(random: &mut Random, (low, high): (f32, f32)) -> Vector {
    let mut offset = random.in_cube(ROOM.x / 2.0 - 1.5);
    offset.y = random.between(low, high);
    room_center(random.below(LEVEL_SIDE * LEVEL_SIDE)) + offset
}

/// Where a cast starts, and its motion.
type Cast = (Pose, Vector);

/// Cells along each side, for at least this many triangles.
fn terrain_side(triangles: usize) -> u32 {
    (triangles as u32 / 2).isqrt() + 1
}

pub fn rays_at(terrain: &Soup, random: &mut Random) -> Workload {
    raycast(terrain, casts_at_terrain(random, terrain.triangles.len(), (2.0, 20.0), 100.0))
}

fn casts_at_terrain(
    random: &mut Random,
    triangles: usize,
    (low, high): (f32, f32),
    length: f32,
) -> Vec<Cast> {
    let mut one = || {
        let mut start = random.in_cube(0.5).add_scalar(0.5) * (triangles as f32 / 2.0).sqrt();
        start.y = random.between(low, high);
        let mut heading = random.direction();
        heading.y = -heading.y.abs();
        (random.pose_at(start), heading * length)
    };
    (0..INPUTS).map(|_| one()).collect()
}

fn casts_in_level(random: &mut Random, length: f32) -> Vec<Cast> {
    let mut one = || {
        let start = in_room(random, (2.0, 4.0));
        let heading = (random.direction() - Vector::y() * 0.4).normalize();
        (random.pose_at(start), heading * length)
    };
    (0..INPUTS).map(|_| one()).collect()
}

/// Each side copies the caller's lists once.
pub fn build(soup: Soup) -> Workload {
    let copy = soup.clone();
    Workload::new(1, move || drop(black_box(soup.ours())), move || drop(black_box(copy.theirs())))
}

fn raycast(soup: &Soup, casts: Vec<Cast>) -> Workload {
    let (ours, theirs) = (Shape::from(soup.ours()), soup.theirs());
    let (our_pose, their_pose) = (Pose::identity(), math::Pose::IDENTITY);
    let rays =
        casts.iter().map(|(start, motion)| Ray::new(start.translation.vector.into(), *motion));
    Workload::of_queries(
        rays.map(|ray| (ray, peer::ray(&ray))),
        move |ray| query::raycast(ray, black_box(&our_pose), &ours, black_box(&OPTIONS)),
        move |ray| theirs.cast_ray_and_get_normal(black_box(&their_pose), ray, 1.0, true),
        |ours, theirs| {
            are_close(ours.map(|hit| hit.fraction), theirs.map(|hit| hit.time_of_impact))
        },
    )
}

fn shapecast(soup: &Soup, casts: Vec<Cast>) -> Workload {
    let (ours, theirs) = (Shape::from(soup.ours()), soup.theirs());
    let our_capsule = Shape::from(Capsule::new(0.3, 1.2).expect("the size is valid"));
    let their_capsule = SharedShape::capsule_x(0.6, 0.3);
    let (our_pose, their_pose) = (Pose::identity(), math::Pose::IDENTITY);
    Workload::of_queries(
        casts.iter().map(|cast| (*cast, (peer::pose(&cast.0), peer::vector(cast.1)))),
        move |(start, motion)| {
            let (pose, options) = black_box((&our_pose, &OPTIONS));
            query::shapecast(start, *motion, &our_capsule, pose, &ours, options)
        },
        move |(start, motion)| {
            let options = parry::ShapeCastOptions::with_max_time_of_impact(1.0);
            let (pose, still) = (black_box(&their_pose), math::Vector::ZERO);
            parry::cast_shapes(start, *motion, &*their_capsule, pose, still, &*theirs, options)
                .expect("parry casts capsules at meshes")
        },
        |ours, theirs| {
            are_close(ours.map(|hit| hit.fraction), theirs.map(|hit| hit.time_of_impact))
        },
    )
}
