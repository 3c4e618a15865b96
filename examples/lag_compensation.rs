//! A server rewinds a running character to where a lagging player saw it, and checks the shot there.

use bolt::prelude::*;
use bolt::world::{Collider, Filter, World};

const LIMBS: [&str; 4] = ["head", "torso", "left leg", "right leg"];
const TICK: f64 = 1.0 / 30.0;

/// Where the runner is, and where its limbs are within it.
fn animate(time: f64) -> (Pose, [Pose; 4]) {
    let upright = Rotation::from_scaled_axis(Vector::z() * std::f32::consts::FRAC_PI_2);
    let leg = |side: f32| {
        let hip = Pose::new(
            Vector::new(0.0, 0.9, 0.15 * side),
            Vector::z() * 0.7 * side * (10.0 * time as f32).sin(),
        );
        hip * Pose::from_parts(Vector::new(0.0, -0.45, 0.0).into(), upright)
    };
    let limbs =
        [Pose::translation(0.0, 1.65, 0.0), Pose::translation(0.0, 1.2, 0.0), leg(-1.0), leg(1.0)];
    (Pose::translation(6.0 * time as f32, 0.0, 0.0), limbs)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let leg = Capsule::new(0.1, 0.7)?;
    let shapes: [Convex; 4] = [
        Sphere::new(0.15)?.into(),
        Cuboid::new(Vector::new(0.3, 0.6, 0.5))?.into(),
        leg.into(),
        leg.into(),
    ];
    let (pose, limbs) = animate(0.0);
    let mut rig = DynamicComposite::new(limbs.into_iter().zip(shapes))?;

    // The world remembers half a second of the runner, limbs and all.
    let mut world = World::new();
    let runner = world.insert(Collider::new(&pose, rig.clone()))?;
    world.keep_history(runner, 0.5)?;
    for time in (0..=30).map(|tick| tick as f64 * TICK) {
        let (pose, limbs) = animate(time);
        (0..).zip(&limbs).try_for_each(|(index, pose)| rig.set_child_pose(index, pose))?;
        world.edit_shape(runner, |shape| *shape = rig.clone().into())?;
        world.set_pose(runner, &pose)?;
        world.record(time)?;
    }

    // The shot arrives at 1 s. The player aimed at the head as it was 150 ms earlier.
    let shot = Ray::new(Point::new(5.1, 1.65, -20.0), Vector::z() * 100.0);
    for (label, time) in [("as things stand now", 1.0), ("rewound by 150 ms", 0.85)] {
        let hit = world.rewind(time)?.raycast(&shot, Filter::new(), &Options::default());
        match hit.and_then(|hit| Some((hit.child?, hit.distance))) {
            Some((limb, distance)) => {
                println!("{label}: hits the {} at {distance:.2} m", LIMBS[limb.index()])
            }
            None => println!("{label}: misses"),
        }
    }
    Ok(())
}
