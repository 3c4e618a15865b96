//! Sheets of no thickness, met at any speed.

use fastrand::Rng;

use crate::level::Level;
use crate::run::{MILLIMETER, RADIUS, Run, each_run};

/// Two windings at nine rates and ups make this over 10,000.
const RUNS: usize = 556;

fn both_windings(
    corner: [f32; 3],
    u: [f32; 3],
    v: [f32; 3],
    mut test: impl FnMut(&mut Run, &mut Rng),
) {
    let mut rng = Rng::with_seed(1);
    for (u, v) in [(u, v), (v, u)] {
        each_run(&Level::default().sheet(corner, u, v, 4), |run| {
            (0..RUNS).for_each(|_| test(run, &mut rng));
        });
    }
}

/// A speed from 10 to 1,000, and a share of it from -0.5 to 0.5.
fn speeds(rng: &mut Rng) -> (f32, f32) {
    let speed = 10.0 * 100f32.powf(rng.f32());
    (speed, speed * (rng.f32() - 0.5))
}

#[test]
fn no_speed_passes_through_a_wall() {
    both_windings([0.0, -100.0, -100.0], [0.0, 200.0, 0.0], [0.0, 0.0, 200.0], |run, rng| {
        let (speed, aside) = speeds(rng);
        run.place([-RADIUS - 2.0 * speed * run.seconds * rng.f32(), rng.f32(), rng.f32()]);
        for _ in 0..3 {
            assert!(run.step([speed, 0.0, aside]).position.x < -RADIUS + MILLIMETER);
        }
        assert!(run.position().x > -RADIUS - MILLIMETER);
    });
}

#[test]
fn no_speed_passes_through_a_floor() {
    both_windings([-100.0, 0.0, -100.0], [200.0, 0.0, 0.0], [0.0, 0.0, 200.0], |run, rng| {
        let (speed, aside) = speeds(rng);
        run.place([rng.f32(), 2.0 * speed * run.seconds * rng.f32(), rng.f32()]);
        run.character.jump(-speed).unwrap();
        for _ in 0..3 {
            assert!(run.step([aside, 0.0, 0.0]).position.y > -MILLIMETER);
        }
        assert!(run.character.ground().is_some());
    });
}
