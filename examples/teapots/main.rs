//! Drops 1,000 teapots into a box, and prints the time of a step. Run it with `--release`.

#[path = "../solver/mod.rs"]
mod solver;
mod teapot;

use std::error::Error;
use std::time::{Duration, Instant};

use bolt::prelude::*;
use solver::Solver;

const SPACING: f32 = 1.1;
const SUBSTEPS: usize = 4;
const STEPS_A_SECOND: u32 = 60;

/// A cube of teapots, `side` along each edge, over a box that just holds it.
fn scene(side: usize) -> Result<Solver, Box<dyn Error>> {
    let (mut solver, width) = (Solver::new(SUBSTEPS), side as f32 * SPACING);
    // The floor and the walls are the blocks around an empty one.
    let block = Cuboid::new(Vector::repeat(3.0 * width))?;
    solver.add_static(&(Vector::y() * -1.5 * width).into(), block)?;
    for outward in [Vector::x(), -Vector::x(), Vector::z(), -Vector::z()] {
        solver.add_static(&((outward * 2.0 + Vector::y()) * width).into(), block)?;
    }
    let teapot = teapot::hull()?;
    for index in 0..side.pow(3) {
        let cell = Vector::new(
            (index % side) as f32,
            (index / side / side) as f32,
            (index / side % side) as f32,
        );
        let place = cell.add_scalar(0.5) * SPACING - Vector::new(0.5, 0.0, 0.5) * width;
        let tumble = Vector::new(1.0, 2.3, 3.7).map(|rate| 2.0 * (rate * index as f32).sin());
        solver.add_body(&Pose::new(place, tumble), teapot.clone().into())?;
    }
    Ok(solver)
}

/// Simulates a second. Returns Bolt's share of the time, and how far the median teapot went.
fn run_a_second(solver: &mut Solver) -> Result<(Duration, f32), Box<dyn Error>> {
    let starts: Vec<Pose> = solver.poses().collect();
    let colliding = (0..STEPS_A_SECOND).map(|_| solver.step()).sum::<Result<_, _>>()?;
    let travel = |(start, end): (&Pose, Pose)| start.inv_mul(&end).translation.vector.norm();
    let mut distances: Vec<f32> = starts.iter().zip(solver.poses()).map(travel).collect();
    distances.sort_by(f32::total_cmp);
    Ok((colliding, distances[distances.len() / 2]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = scene(10)?;
    for second in 1..=6 {
        let start = Instant::now();
        let (colliding, distance) = run_a_second(&mut solver)?;
        let [step, colliding] = [start.elapsed(), colliding].map(|time| time / STEPS_A_SECOND);
        println!(
            "second {second}: {step:.2?} a step, {colliding:.2?} of it for contacts; the median teapot moved {distance:.4}"
        );
    }
    Ok(())
}

#[test]
fn a_small_pile_comes_to_rest_in_its_box() {
    let mut solver = scene(3).unwrap();
    let distances = [(); 5].map(|()| run_a_second(&mut solver).unwrap().1);
    assert!(distances[0] > 0.5 && distances[4] < 0.01, "{distances:?}");
    for place in solver.poses().map(|pose| pose.translation.vector) {
        assert!(place.y > 0.2 && place.xz().amax() < 1.5 * SPACING, "{place:?}");
    }
}
