//! A real engine as the test: rapier's solver and broad phase, on parry's contacts and on Bolt's.
//!
//! It fails if a body is lost or a pile does not come to rest on Bolt's.

mod dispatcher;
mod manifolds;
mod scenes;
mod simulation;
#[path = "../../../examples/teapots/teapot.rs"]
mod teapot;

use std::time::Duration;

use anyhow::ensure;
use clap::Parser;
use dispatcher::Side;
use scenes::Scene;
use simulation::Simulation;

const STEPS: u32 = 400;

/// A pile rests when its median speed is less than this. Balls roll on in a bowl, on either side,
/// so there it is enough to be no more than twice as fast as on parry's contacts.
const RESTING_SPEED: f32 = 0.05;

/// Runs rapier on Bolt's contacts and on parry's, and prints the milliseconds of a step.
#[derive(Parser)]
struct Arguments {
    /// Run only the scenes whose name contains this.
    filter: Option<String>,
    /// Use few bodies: enough to check stability, but not to measure.
    #[arg(long)]
    brief: bool,
}

fn main() -> anyhow::Result<()> {
    let Arguments { filter, brief } = Arguments::parse();
    let mut scenes = scenes::all(brief)?;
    scenes.retain(|scene| scene.name.contains(filter.as_deref().unwrap_or_default()));
    ensure!(!scenes.is_empty(), "no scene's name contains {filter:?}");

    println!("               narrow phase, ms        step, ms      lost     median speed");
    println!("scene         bolt   parry  ratio    bolt   parry  bolt parry    bolt   parry");
    let unstable: Vec<_> =
        scenes.iter().filter(|scene| !run(scene)).map(|scene| scene.name).collect();
    ensure!(unstable.is_empty(), "unstable on Bolt's contacts: {}", unstable.join(", "));
    Ok(())
}

/// Prints a scene's line, and says whether it was stable.
fn run(scene: &Scene) -> bool {
    let mut sides = [Side::Bolt, Side::Parry].map(|side| Simulation::new(scene, side));
    for _ in 0..STEPS {
        sides.iter_mut().for_each(Simulation::step);
    }
    let milliseconds = |total: Duration| (total / STEPS).as_secs_f64() * 1e3;
    let narrow = sides.each_ref().map(|side| milliseconds(side.narrow_phase_time()));
    let step = sides.each_ref().map(|side| milliseconds(side.time()));
    let lost = sides.each_ref().map(Simulation::lost);
    let speed = sides.each_ref().map(Simulation::median_speed);
    print!("{:<11}{:>7.3}{:>8.3}{:>7.2}", scene.name, narrow[0], narrow[1], narrow[1] / narrow[0]);
    print!("{:>8.2}{:>8.2}{:>6}{:>6}", step[0], step[1], lost[0], lost[1]);
    println!("{:>8.4}{:>8.4}", speed[0], speed[1]);
    lost[0] == 0 && speed[0] <= RESTING_SPEED.max(2.0 * speed[1])
}
