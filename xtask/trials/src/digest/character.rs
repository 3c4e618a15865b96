//! Characters that roam among obstacles. One wrong bit in a frame would show in all that follow.

use bolt::prelude::*;
use bolt::world::{BodyKind, Character, CharacterSettings, Collider, Filter, GroundOptions, World};

use crate::awkward::ordinary;
use crate::gallery::{Record, pose, terrain};
use crate::random::Random;

const FRAME_SECONDS: f32 = 1.0 / 30.0;

pub fn roaming(random: &mut Random, record: &mut Record) {
    let mut world = World::new();
    let floor = HalfSpace::new(Vector::y()).unwrap();
    world.insert(Collider::new(&Pose::translation(0.0, -0.2, 0.0), floor)).unwrap();
    world
        .insert(Collider::new(&Pose::translation(-6.0, 0.0, -6.0), terrain(random, 13, 1.0)))
        .unwrap();
    for _ in 0..20 {
        let mut at = pose(random, 5.0);
        at.translation.y = 0.0;
        world.insert(Collider::new(&at, ordinary(random))).unwrap();
    }
    let raft = Collider::new(&Pose::identity(), Cuboid::new(Vector::new(4.0, 1.0, 4.0)).unwrap());
    let (raft, body) = (world.insert(raft).unwrap(), Capsule::new(0.4, 1.0).unwrap());

    for kind in [BodyKind::Capsule, BodyKind::Cuboid, BodyKind::Cylinder].repeat(2) {
        let start = Point::new(random.between(-3.0, 3.0), 1.0, random.between(-3.0, 3.0));
        let settings = CharacterSettings::default().with_body_kind(kind);
        let mut hero = Character::new(start, &settings).unwrap();
        // A bystander stands in its place, and stays for those who come later.
        world.insert(hero.collider()).unwrap();
        let mut velocity = Vector::zeros();
        for frame in 0..100 {
            let drift = frame as f32 * 0.005;
            let turn = Rotation::new_normalize([0.0, drift, 0.0, 1.0].into());
            world.set_pose(raft, &Pose::from_parts((Vector::x() * drift).into(), turn)).unwrap();
            if frame % 20 == 0 {
                velocity = random.in_cube(5.0).component_mul(&Vector::new(1.0, 0.0, 1.0));
            }
            if frame % 45 == 44 {
                hero.jump(4.0).unwrap();
            }
            if frame == 70 {
                hero.knock(random.in_cube(5.0)).unwrap();
            }
            hero.update(&world, velocity, FRAME_SECONDS, Filter::new()).unwrap();
            record("motion", &(hero.pose(), hero.velocity(), hero.momentum(), hero.turn()));
            record("state", &hero.state());
            record("touches", &(hero.ground(), hero.touches(), hero.is_stuck()));

            let (center, options) = (hero.position() + Vector::y() * 0.8, GroundOptions::new());
            let collision = world.collide_capsule(
                center,
                &body,
                Vector::y(),
                velocity,
                Filter::new(),
                &options,
            );
            record("capsule", &collision);
        }
    }
}
