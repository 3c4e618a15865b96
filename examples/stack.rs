//! Rests a tower of boxes, round shapes and a mesh on a floor, and measures how far each drifts.

mod solver;

use std::error::Error;
use std::f32::consts::FRAC_PI_2;

use bolt::prelude::*;
use solver::Solver;

const STEPS: usize = 1000;
const SUBSTEPS: usize = 16;

type Body = (Pose, Shape);

/// A name, and the bodies that stand on the floor.
type Scene = (&'static str, Vec<Body>);

fn scenes() -> Result<Vec<Scene>, Box<dyn Error>> {
    let body = |shape: Convex, pose| (pose, Shape::from(shape));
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
    Ok(vec![
        ("ten flush boxes", tower(0.0)),
        ("ten twisted boxes", tower(0.3)),
        ("a standing cylinder", vec![body(Cylinder::new(0.5, 2.0)?.into(), upright(1.0))]),
        ("a lying cylinder", vec![body(Cylinder::new(0.5, 2.0)?.into(), lying)]),
        ("a standing cone", vec![body(Cone::new(0.5, 1.0)?.into(), upright(0.5))]),
        ("a lying capsule", vec![body(Capsule::new(0.5, 2.0)?.into(), lying)]),
        ("an arch of nine hulls", vec![(Pose::translation(0.0, 1.0, 0.0), arch.into())]),
    ])
}

/// How far any point of any body has moved after all the steps, as a share of that body's size.
fn drift(bodies: Vec<Body>) -> Result<f32, Box<dyn Error>> {
    let (mut solver, floor) = (Solver::new(SUBSTEPS), Cuboid::new(Vector::new(20.0, 1.0, 20.0))?);
    solver.add_static(&Pose::translation(0.0, -0.5, 0.0), floor)?;
    for (pose, shape) in &bodies {
        solver.add_body(pose, shape.clone())?;
    }
    for _ in 0..STEPS {
        solver.step()?;
    }
    let moved = |((start, shape), end): (&Body, Pose)| {
        let change = start.inv_mul(&end);
        let swing = 2.0 * change.rotation.imag().norm() * shape.circumradius();
        (change.translation.vector.norm() + swing) / shape.bounds(&Pose::identity()).size().max()
    };
    Ok(bodies.iter().zip(solver.poses()).map(moved).fold(0.0, f32::max))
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
