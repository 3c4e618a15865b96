//! A world of every kind of shape.

use bolt::prelude::*;
use bolt::world::{Collider, Filter, Handle, World};

use crate::awkward::ordinary;
use crate::gallery::{self, Record, listed, motion, pose};
use crate::random::Random;

/// How far from the origin colliders stand, along each axis.
const REACH: f32 = 7.0;

pub fn queries(random: &mut Random, record: &mut Record) {
    let (mut world, handles) = crowd(random);
    handles.iter().step_by(2).for_each(|&handle| world.keep_history(handle, 2.0).unwrap());
    for time in 0..4 {
        world.record(time.into()).unwrap();
        ask_past_and_sweeps(&world, f64::from(time) - 0.3, random, record);
        let pairs = world.update_pairs();
        record("pairs", &(pairs.current(), pairs.began(), pairs.ended()));
        ask(&world, random, record);
        batch(&world, random, record);
        shuffle(&mut world, &handles, random);
    }
}

/// A crowd that trembles and is shuffled, of which a third is static and a few are sensors.
pub fn contacts(random: &mut Random, record: &mut Record) {
    let options = Options::new().with_prediction(0.05).with_reuse(1e-3, 0.01);
    let (mut world, handles) = crowd(random);
    for (index, &handle) in handles.iter().enumerate() {
        world.set_static(handle, index % 3 == 0).unwrap();
        world.set_sensor(handle, index % 17 == 0).unwrap();
    }
    for frame in 0..6 {
        let contacts = world.update_contacts(&options);
        record("contact pairs", &(contacts.began(), contacts.ended()));
        for pair in world.contact_pairs_mut() {
            record("contact pairs", &(pair.colliders(), Vec::from_iter(pair.impulses())));
            pair.impulses_mut().for_each(|(patch, impulses)| impulses.fill([patch.depth(); 4]));
        }
        if frame == 3 {
            shuffle(&mut world, &handles, random);
        }
        for (handle, pose) in Vec::from_iter(world.iter().map(|(handle, it)| (handle, *it.pose())))
        {
            world.set_pose(handle, &(Pose::from(random.in_cube(5e-4)) * pose)).unwrap();
        }
    }
}

fn ask_past_and_sweeps(world: &World, time: f64, random: &mut Random, record: &mut Record) {
    let (past, filter, options) = (world.rewind(time).unwrap(), Filter::new(), &Options::new());
    for _ in 0..20 {
        let (start, shape, motion) = (pose(random, REACH), ordinary(random), motion(random, REACH));
        let ray = Ray::new(start.translation.vector.into(), motion);
        record("past", &past.raycast(&ray, filter, options));
        record("past", &past.shapecast(&start, motion, &shape, filter, options));
        let sweep = Sweep::new(&start, &pose(random, REACH));
        record("time of impact", &world.time_of_impact(&sweep, &shape, filter, options));
        record("contains point", &world.contains_point(ray.origin(), filter, options));
    }
}

fn crowd(random: &mut Random) -> (World, Vec<Handle>) {
    let mut shapes = gallery::shapes(random);
    shapes.retain(|shape| shape.circumradius().is_finite());
    let shapes = shapes.iter().cycle().take(200);
    let colliders = shapes.map(|shape| Collider::new(&pose(random, REACH), shape.clone()));
    let mut world = World::new();
    let handles = world.insert_all(colliders).unwrap();
    (world, handles)
}

fn shuffle(world: &mut World, handles: &[Handle], random: &mut Random) {
    for _ in 0..100 {
        // A collider that has been removed stays where it was.
        _ = world.set_pose(random.pick(handles), &pose(random, REACH));
    }
    world.remove(random.pick(handles));
    world.insert(Collider::new(&pose(random, REACH), ordinary(random))).unwrap();
}

fn ask(world: &World, random: &mut Random, record: &mut Record) {
    let (all, options) = (Filter::new(), &Options::default());
    for _ in 0..15 {
        let (at, shape, motion) = (&pose(random, REACH), &ordinary(random), motion(random, 5.0));
        let ray = &Ray::new(at * Point::origin(), motion);
        record("raycast", &world.raycast(ray, all, options));
        record("raycast", &world.raycast_any(ray, all, options));
        record("raycast", &listed(|hits| world.raycast_all(ray, all, options, hits)));
        record("shapecast", &world.shapecast(at, motion, shape, all, options));
        record("shapecast", &world.shapecast_any(at, motion, shape, all, options));
        let hits = listed(|hits| world.shapecast_all(at, motion, shape, all, options, hits));
        record("shapecast", &hits);
        record("nearest", &world.closest_point(ray.origin(), all, options));
        record("nearest", &world.distance(at, shape, all, options));
        record("overlap", &world.overlap_any(at, shape, all, options));
        record("overlap", &listed(|hits| world.overlap_all(at, shape, all, options, hits)));
        record("contacts", &world.contact(at, shape, all, options));
        record("contacts", &listed(|hits| world.contacts(at, shape, all, options, hits)));
        record("contacts", &listed(|hits| world.manifolds(at, shape, all, options, hits)));
        record("depenetration", &world.depenetration(at, shape, 1.0, all, options));
    }
}

/// Enough rays to be shared among threads.
fn batch(world: &World, random: &mut Random, record: &mut Record) {
    let ray = |_| Ray::new(random.in_cube(REACH).into(), motion(random, REACH));
    let rays: Vec<_> = (0..300).map(ray).collect();
    let cast = |world: &World, ray: &Ray| world.raycast(ray, Filter::new(), &Options::default());
    for hit in listed(|hits| world.batch(&rays, hits, cast)) {
        record("batches", &hit);
    }
}
