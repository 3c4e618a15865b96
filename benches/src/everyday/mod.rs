//! What games and engines ask in every frame.

pub(crate) mod contacts;
mod crowd;
mod frames;
mod ground;
mod pairs;
pub(crate) mod queries;
mod tracks;

use bolt::prelude::*;

use crate::random::Random;
use crate::subjects::{self, Subject};
pub(crate) use pairs::{Outcome, scatter};

const PREDICTION: f32 = 0.02;

/// parry keeps a manifold's points until they slip by 1e-3 or its normal turns by a degree.
pub const PARRY_REUSE: Options = Options::new().with_reuse(1e-3, 1.0f32.to_radians());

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
