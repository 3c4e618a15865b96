//! Rests a tower of boxes, round shapes and a mesh on a floor, and measures how far each drifts.

mod solver;

use std::error::Error;
use std::f32::consts::FRAC_PI_2;

use bolt::prelude::*;
use solver::{Body, Solver};

const STEPS: usize = 1000;

/// A name, and the bodies that stand on the floor.
type Scene = (&'static str, Vec<Body>);

fn scenes() -> Result<Vec<Scene>, Box<dyn Error>> {
    let body = |shape: Convex, pose| Body::new(shape.clone(), pose, Some(shape.mass_properties()));
    let upright = |height: f32| Pose::new(Vector::y() * height, Vector::z() * FRAC_PI_2);
    let lying = Pose::new(Vector::y() * 0.5, Vector::new(0.3, 0.0, 0.0));

    let cube = Cuboid::new(Vector::repeat(1.0))?;
    let tower = |twist: f32| {
        let level = |index: usize| {
            Pose::new(Vector::y() * (0.5 + index as f32), Vector::y() * twist * index as f32)
        };
        (0..10).map(|index| body(cube.into(), level(index))).collect()
    };
    let bytes = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/arch.blth"))?;
    let arch = Composite::from_hulls(&bolt::hulls::decode(&bytes)?, Vector::new(2.0, 2.0, 0.5))?;
    let arch_mass = Some(arch.mass_properties());
    Ok(vec![
        ("ten flush boxes", tower(0.0)),
        ("ten twisted boxes", tower(0.3)),
        ("a standing cylinder", vec![body(Cylinder::new(0.5, 2.0)?.into(), upright(1.0))]),
        ("a lying cylinder", vec![body(Cylinder::new(0.5, 2.0)?.into(), lying)]),
        ("a standing cone", vec![body(Cone::new(0.5, 1.0)?.into(), upright(0.5))]),
        ("a lying capsule", vec![body(Capsule::new(0.5, 2.0)?.into(), lying)]),
        (
            "an arch of nine hulls",
            vec![Body::new(arch, Pose::translation(0.0, 1.0, 0.0), arch_mass)],
        ),
    ])
}

/// How far any point of any body has moved after all the steps, as a share of that body's size.
fn drift(bodies: Vec<Body>) -> Result<f32, Box<dyn Error>> {
    let starts: Vec<Pose> = bodies.iter().map(|body| body.pose).collect();
    let mut solver = Solver::default();
    solver.bodies.push(Body::new(
        Cuboid::new(Vector::new(20.0, 1.0, 20.0))?,
        Pose::translation(0.0, -0.5, 0.0),
        None,
    ));
    solver.bodies.extend(bodies);
    for _ in 0..STEPS {
        solver.step(1.0 / 60.0);
    }
    let moved = |(body, start): (&Body, &Pose)| {
        let change = start.inv_mul(&body.pose);
        let swing = 2.0 * change.rotation.imag().norm() * body.shape.circumradius();
        (change.translation.vector.norm() + swing)
            / body.shape.bounds(&Pose::identity()).size().max()
    };
    Ok(solver.bodies[1..].iter().zip(&starts).map(moved).fold(0.0, f32::max))
}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, bodies) in scenes()? {
        println!(
            "{name}: after {STEPS} steps, a drift of {:.4}% of its size",
            100.0 * drift(bodies)?
        );
    }
    Ok(())
}

#[test]
fn everything_rests_within_a_hundredth_of_its_size() {
    for (name, bodies) in scenes().unwrap() {
        let drift = drift(bodies).unwrap();
        assert!(drift < 0.01, "{name} drifted by {drift}");
    }
}
