//! A server rewinds a running character to where a lagging player saw it, and checks the shot there.

use bolt::bvh::TemporalTree;
use bolt::prelude::*;

const LIMBS: [&str; 4] = ["head", "torso", "left leg", "right leg"];
const RUNNER: u32 = 7;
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
    let mut rig = DynamicComposite::new(limbs.into_iter().zip(shapes.clone()))?;

    // One tree remembers half a second of every character. Each character's own remembers its limbs.
    let (mut characters, mut limb_history) = (TemporalTree::new(0.5)?, TemporalTree::new(0.5)?);
    characters.insert(
        RUNNER,
        &Aabb::new(Point::new(-1.0, 0.0, -0.5), Point::new(1.0, 2.0, 0.5)),
        0.0,
        &pose,
    )?;
    for (id, (shape, pose)) in (0..).zip(shapes.iter().zip(&limbs)) {
        limb_history.insert_shape(id, shape, 0.0, pose)?;
    }
    for time in (1..=30).map(|tick| tick as f64 * TICK) {
        let (pose, limbs) = animate(time);
        characters.record(RUNNER, time, &pose)?;
        (0..).zip(&limbs).try_for_each(|(id, pose)| limb_history.record(id, time, pose))?;
    }

    // The shot arrives at 1 s. The player aimed at the head as it was 150 ms earlier.
    let shot = Ray::new(Point::new(5.1, 1.65, -20.0), Vector::z() * 100.0);
    for (label, time) in [("as things stand now", 1.0), ("rewound by 150 ms", 0.85)] {
        for (index, id) in (0..LIMBS.len()).zip(0..) {
            rig.set_child_pose(index, &limb_history.pose_at(id, time).ok_or("unknown limb")?.pose)?;
        }
        let mut hit = None;
        characters.closest(&shot, 1.0, |id, _| {
            hit = query::raycast(
                &shot,
                &characters.pose_at(id, time)?.pose,
                &rig,
                &Options::default(),
            );
            hit.map(|hit| hit.fraction)
        });
        match hit.and_then(|hit| Some((hit.child?, hit.distance))) {
            Some((limb, distance)) => {
                println!("{label}: hits the {} at {distance:.2} m", LIMBS[limb.index()])
            }
            None => println!("{label}: misses"),
        }
    }
    Ok(())
}
