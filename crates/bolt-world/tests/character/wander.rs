//! Random walks through a closed room full of clutter.

use std::hash::{DefaultHasher, Hash, Hasher};

use bolt_core::{Point, Vector};
use bolt_world::{Character, CharacterSettings, Filter, World};
use fastrand::Rng;

use crate::level::{Level, turns};
use crate::run::{MILLIMETER, Run, each_run};

/// A player who changes course, sprints, pauses and jumps at random.
pub struct Player {
    rng: Rng,
    velocity: Vector,
    /// The size of a meter.
    scale: f32,
}

impl Player {
    pub fn new(seed: u64, scale: f32) -> Self {
        Self { rng: Rng::with_seed(seed), velocity: Vector::zeros(), scale }
    }

    /// The velocity for the next frame, and perhaps the speed of a jump.
    pub fn decide(&mut self, seconds: f32, is_grounded: bool) -> (Vector, Option<f32>) {
        let rng = &mut self.rng;
        if rng.f32() < 2.0 * seconds {
            let speed = self.scale * [0.0, 0.5, 2.0, 5.0, 5.0, 8.0, 40.0][rng.usize(..7)];
            self.velocity = Vector::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5).normalize() * speed;
        }
        let is_jumping = is_grounded && rng.f32() < 0.5 * seconds;
        (self.velocity, is_jumping.then(|| self.scale * (3.0 + 5.0 * rng.f32())))
    }
}

/// Six sheets of no thickness around stairs, blocks and shards at every angle.
fn room() -> Level {
    let mut rng = Rng::with_seed(7);
    let mut around = |size: f32| Vector::from_fn(|_, _| size * (2.0 * rng.f32() - 1.0));
    let mut shards = Level::default().block([-8.0, 0.0, -8.0], [8.0, 6.0, 8.0]).triangles();
    for _ in 0..60 {
        let center = Point::from(around(1.0).component_mul(&Vector::new(8.0, 1.5, 8.0)));
        shards.push([(); 3].map(|()| center + around(1.5)));
    }
    (0..20).fold(Level::of(shards).stairs(0.18, 0.3, 8), |level, _| {
        let center = around(1.0).component_mul(&Vector::new(8.0, 1.0, 8.0));
        let half = around(0.8).abs().add_scalar(0.01);
        level.block((center - half).into(), (center + half).into())
    })
}

/// A hash of the bits of every position.
fn wander(run: &mut Run, seed: u64, steps: usize) -> u64 {
    let (mut player, mut hash, mut distance) = (Player::new(seed, 1.0), DefaultHasher::new(), 0.0);
    run.place([1.0, 3.5, 0.0]);
    for _ in 0..steps {
        let (velocity, jump) = player.decide(run.seconds, run.character.ground().is_some());
        jump.inspect(|&speed| run.character.jump(speed).unwrap());
        let frame = run.step(velocity.into());
        assert!(
            frame.position.xz().coords.amax() < 7.601
                && (-0.001..4.201).contains(&frame.position.y)
        );
        // Nothing flings it: sliding and stepping add only so much to the move that it asked for.
        let asked = (velocity.norm() + 15.0) * run.seconds;
        assert!(frame.moved.xz().norm() <= asked + 0.35, "{frame:?}");
        distance += frame.moved.norm();
        run.character.position().coords.map(f32::to_bits).hash(&mut hash);
    }
    assert!(distance > 0.5 * steps as f32 * run.seconds, "it covered only {distance}");
    hash.finish()
}

fn assert_stays_and_replays(steps: usize) {
    let mut seed = 0;
    each_run(&room(), |run| {
        seed += 1;
        assert_eq!(wander(&mut run.clone(), seed, steps), wander(run, seed, steps));
    });
}

#[test]
fn random_steps_stay_in_the_room_and_replay_exactly() {
    assert_stays_and_replays(2000);
}

#[test]
#[ignore = "takes a minute"]
fn a_million_random_steps_stay_in_the_room_and_replay_exactly() {
    assert_stays_and_replays(1_000_000usize.div_ceil(18));
}

#[test]
fn frames_allocate_nothing() {
    let mut run = Run::new(&room(), CharacterSettings::default(), turns()[2], true);
    let counted = allocation_counter::measure(|| _ = wander(&mut run, 3, 3000));
    // The one is the list of touches, made when the character is placed.
    assert_eq!(counted.count_total, 1);
}

/// Holds a direction for two seconds from each spot. In the second, it must not go back and forth.
pub fn assert_never_shakes(world: &World, spots: &[Point]) {
    let mut rng = Rng::with_seed(8);
    let slim = CharacterSettings::new(0.25, 1.8).with_slope_limit(45f32.to_radians());
    for (index, &spot) in spots.iter().enumerate() {
        let (hertz, settings) = ([30, 60, 240][index % 3], [slim, Default::default()][index % 2]);
        let heading = Vector::new(rng.f32() - 0.5, 0.0, rng.f32() - 0.5).normalize();
        let velocity = heading * [0.0, 0.5, 2.0, 5.0][rng.usize(..4)];
        let mut hero = Character::new(spot, &settings).unwrap();
        let step = |_| {
            hero.update(world, velocity, 1.0 / hertz as f32, Filter::new()).unwrap();
            hero.velocity() / hertz as f32
        };
        let moves: Vec<Vector> = (0..2 * hertz).map(step).collect();
        let is_reversal = |pair: &&[Vector]| {
            pair[0].angle(&pair[1]) > 2.5 && pair[0].norm().min(pair[1].norm()) > 0.1 * MILLIMETER
        };
        let reversals = moves[hertz..].windows(2).filter(is_reversal).count();
        assert!(reversals < 4, "{reversals} reversals at {hertz} Hz and {velocity:?}: {hero:?}");
    }
}

#[test]
fn a_held_direction_never_shakes() {
    let mut rng = Rng::with_seed(9);
    let spots = [(); 300].map(|()| Point::new(14.0 * rng.f32() - 7.0, 3.5, 14.0 * rng.f32() - 7.0));
    assert_never_shakes(&room().world(&turns()[0], true), &spots);
}
