//! Lets a nut spin down a bolt with no friction, and measures how far it sinks in each turn.
//!
//! Run it with `--release`. It makes an M16 pair, or takes the paths of a nut and a bolt of that
//! thread, in meters and with Z up.

mod solver;

use std::error::Error;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use bolt::prelude::*;
use solver::Solver;

/// Lengths are in centimeters.
const PITCH: f32 = 0.2;
const CELL: FieldGrid = FieldGrid::CellSize(PITCH / 8.0);
const SUBSTEPS: usize = 4;

/// It sets in gently. Under all of true gravity, the nut would fall further than its pitch in a step.
const GRAVITY: Vector = Vector::new(0.0, -200.0, 0.0);

/// A nut that takes more steps than this for a turn is stuck.
const MAX_STEPS: u32 = 1200;

/// About the distance from a right-handed thread along Z, whose flanks meet at 60°.
fn thread(at: Point) -> f32 {
    let phase = at.z / PITCH - at.y.atan2(at.x) / TAU;
    let ridge = ((phase.rem_euclid(1.0) - 0.5).abs() - 0.25) * PITCH * 3f32.sqrt();
    at.xy().coords.norm() - (0.735 + ridge.clamp(-0.06, 0.06))
}

fn hexagon(at: Point) -> f32 {
    at.y.abs().max(0.5 * at.y.abs() + 0.866 * at.x.abs()) - 1.2
}

/// A nut and its bolt. The bounds cut off their ends.
fn made() -> Result<[Shape; 2], Box<dyn Error>> {
    let between =
        |bottom, top| Aabb::new(Point::new(-1.5, -1.5, bottom), Point::new(1.5, 1.5, top));
    let nut =
        DistanceField::from_fn(&between(1.6, 2.9), CELL, |at| hexagon(at).max(0.02 - thread(at)))?;
    let bolt = DistanceField::from_fn(&between(0.6, 4.1), CELL, |at| {
        thread(at).min(hexagon(at).max(at.z - 1.6))
    })?;
    Ok([nut.into(), bolt.into()])
}

fn read(path: &str) -> Result<Shape, Box<dyn Error>> {
    let file = bolt::import::import(path, &Default::default())?;
    let model = file.model()?;
    let vertices: Vec<Point> = model.positions().iter().map(|meters| meters * 100.0).collect();
    Ok(DistanceField::new(&vertices, model.triangles(), CELL)?.into())
}

/// One whole turn of the nut.
struct Turn {
    /// How far it sank.
    descent: f32,
    /// How far it has ever been from the height that the thread gives for its angle.
    deviation: f32,
    /// What a step's contacts took.
    colliding: Duration,
}

fn spin([nut, bolt]: [Shape; 2], turns: usize) -> Result<Vec<Turn>, Box<dyn Error>> {
    let (mut solver, upright) = (Solver::new(SUBSTEPS), Pose::rotation(Vector::x() * -FRAC_PI_2));
    solver.gravity = Vector::zeros();
    solver.friction = 0.0;
    solver.options = Options::new().with_prediction(PITCH / 40.0);
    // It starts on the flank, where a drop through its play ends.
    let free = upright * Pose::translation(0.0, 0.0, 5.0 * PITCH);
    let drop =
        query::shapecast(&free, Vector::y() * -PITCH, &nut, &upright, &bolt, &solver.options);
    let mut last =
        Pose::translation(0.0, -drop.ok_or("the nut misses the thread")?.distance, 0.0) * free;
    solver.add_static(&upright, bolt)?;
    solver.add_body(&last, nut)?;

    let (top, mut angle, mut deviation) = (last.translation.y, 0.0, 0f32);
    let turn = |count: usize| {
        let (height, mut colliding) = (last.translation.y, Duration::ZERO);
        for step in 1..=MAX_STEPS {
            solver.gravity = solver.gravity.lerp(&GRAVITY, 0.02);
            colliding += solver.step()?;
            let pose = solver.poses().next().ok_or("there is no nut")?;
            angle -= (pose.rotation * last.rotation.inverse()).scaled_axis().y;
            deviation = deviation.max((top - pose.translation.y - PITCH * angle / TAU).abs());
            last = pose;
            if angle >= TAU * count as f32 {
                return Ok(Turn {
                    descent: height - pose.translation.y,
                    deviation,
                    colliding: colliding / step,
                });
            }
        }
        Err(format!("the nut is stuck after {:.2} turns", angle / TAU).into())
    };
    (1..=turns).map(turn).collect()
}

fn main() -> Result<(), Box<dyn Error>> {
    let shapes = match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => made()?,
        [nut, bolt] => [read(nut)?, read(bolt)?],
        _ => return Err("give the paths of a nut and a bolt, or none".into()),
    };
    for (count, Turn { descent, deviation, colliding }) in (1..).zip(spin(shapes, 2)?) {
        println!(
            "turn {count}: down by {:.1}% of the pitch, never over {:.1}% off the thread; contacts took {colliding:.1?} a step",
            100.0 * descent / PITCH,
            100.0 * deviation / PITCH
        );
    }
    Ok(())
}

#[test]
fn the_nut_sinks_by_its_pitch_and_never_jumps_a_thread() {
    let turns = spin(made().unwrap(), 1).unwrap();
    assert!((turns[0].descent / PITCH - 1.0).abs() < 0.05, "{}", turns[0].descent);
    assert!(turns[0].deviation < 0.05 * PITCH, "{}", turns[0].deviation);
}
